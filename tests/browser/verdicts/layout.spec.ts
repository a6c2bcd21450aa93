import { testFaults, testSound } from '../../support/library.js';

testFaults({
  'no card with the shadow that is named after it': {
    css: '.tile { box-shadow: none }',
    gap: 'major part-style/card/box-shadow/none',
    at: 'box-shadow: none',
  },
  'a gap off the scale': {
    css: '.shelf { gap: 27px }',
    gap: 'major spacing/gap/27px',
    target: '32px',
    on: '.shelf',
    at: '27px',
  },
  'a margin off the scale, as a logical property': {
    css: '.intro { margin-block-end: 44px }',
    gap: 'major spacing/margin/44px',
    at: '44px',
  },
  'a padding within 2px of the scale': {
    css: '.intro { padding: 12px }',
    gap: 'minor spacing/padding/12px',
    target: '10px',
  },
  'a stray radius': {
    css: '.intro { background: #fff; border-radius: 3px }',
    gap: 'major radius/border-radius/3px',
    at: '3px',
  },
  'a card with another shadow': {
    css: '.tile { box-shadow: 0 12px 32px #0006 }',
    gap: 'major part-style/card/box-shadow/0 12px 32px rgba(0, 0, 0, 0.4)',
    on: '.tile',
  },
  'a stray shadow, where the design has a scale of them': {
    design: '## Shadows\n\n- Small: `0 1px 2px #0002`\n- Large: `0 8px 24px #0003`',
    css: '.intro { box-shadow: 0 12px 32px #0006 }',
    gap: 'major shadow/box-shadow/0 12px 32px rgba(0, 0, 0, 0.4)',
    on: '.intro',
  },
  'a wider container': {
    css: '.wrap { max-width: 1200px }',
    gap: 'blocker container-width/container/max-width/1200px',
    at: '1200px',
  },
  'a wider container that shrinks with the screen': {
    css: '.wrap { width: 1200px;\nmax-width: 100% }',
    gap: 'blocker container-width/container/width/1200px',
    at: '1200px',
  },
  'a narrower container': { css: '.wrap { max-width: 900px }', gap: 'major container-width/container/max-width/900px' },
  'no container': { css: '.wrap { max-width: none }', gap: 'blocker container-width/container/max-width/none' },
  'five columns on a grid of twelve': {
    design: '## Layout\n\n- Grid: 12 columns',
    css: '@media (min-width: 1000px) { .shelf { grid-template-columns: repeat(5, 1fr) } }',
    gap: 'minor grid-columns/grid-template-columns/5 columns',
  },
  'a block nudged out of line': {
    css: '.intro { margin-left: 4px }',
    gap: 'minor alignment/alignment/margin-left/4px',
    on: '.intro',
  },
});

testSound({
  'margins that are the browser’s or auto': {
    html: '<div class="plain"><ul><li>Saws</li></ul><p>Clamps</p></div>',
    css: '.plain * { margin: revert } .intro { margin-left: auto }',
  },
  'padding in percent': { css: '.intro { padding: 0 3.3% }' },
  'fluid padding between two steps': {
    css: '.wrap { padding-block: clamp(20px, 4.1vw, 56px) }',
    options: { widths: [320, 375, 768, 1024, 1440, 1920] },
  },
  'a multiple of the base unit': { design: '## Layout\n\n- Base unit: 4px', css: '.intro { margin-bottom: 88px }' },
  'a round avatar': {
    html: '<div style="width: 48px; height: 48px; border-radius: 9999px; background: #7a3e9d"></div>',
  },
  'a radius that nothing shows': { css: '.intro { border-radius: 3px }' },
  'room for a fixed bar': {
    css: '.bar { position: fixed; top: 0; width: 100%; height: 47px } .wrap { margin-top: 47px }',
  },
  'a narrow column': { css: '.wrap { max-width: 560px }' },
  'a wrapper': {
    swap: [
      ['<main', '<div><div style="display: contents"><main'],
      ['</body>', '</div></div></body>'],
    ],
  },
});
