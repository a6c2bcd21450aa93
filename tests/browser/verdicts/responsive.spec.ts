import { expect, test } from '@playwright/test';
import { scoreLibrary, testFaults, testSound } from '../../support/library.js';

const PHONE = { isMobile: true, hasTouch: true, viewport: { width: 390, height: 800 } };
const SCROLL = 'blocker broken-layout/sideways-scroll';
const LONG = 'A sentence that is a good deal too long to fit on one line of a phone';

testFaults({
  'cards too wide for a phone': {
    css: '.tile { min-width: 420px }',
    gap: `${SCROLL}/min-width/420px`,
    on: '.tile',
    at: '420px',
  },
  'the same under mobile emulation': {
    css: '.tile { min-width: 420px }',
    context: PHONE,
    gap: `${SCROLL}/min-width/420px`,
    on: '.tile',
  },
  'a wide child, not the cards that it stretches': {
    css: '.shelf { grid-template-columns: 1fr }\n#hours { width: 500px }',
    gap: `${SCROLL}/width/500px`,
    on: '#hours',
    at: '500px',
  },
  'a wide item, not the one that it pushes': {
    html: '<div style="display: flex"><p id="wide">Opening hours</p><p>Saturdays</p></div>',
    css: '#wide { flex: none; width: 330px }',
    gap: `${SCROLL}/width/330px`,
    on: '#wide',
  },
  'fixed grid columns': {
    css: '.shelf { grid-template-columns: 240px 240px }',
    gap: `${SCROLL}/grid-template-columns/240px 240px`,
    at: '240px 240px',
  },
  'text that may not wrap': {
    css: '.intro { white-space: nowrap }',
    gap: `${SCROLL}/white-space/nowrap`,
    on: '.intro',
    at: 'nowrap',
  },
  'one long word': {
    swap: [['Drills,', 'x'.repeat(70)]],
    gap: `${SCROLL}/overflow-wrap/normal`,
    on: '.intro',
    at: '.intro {',
  },
  'a row that may not wrap': {
    css: '.row { flex-wrap: nowrap }',
    gap: `${SCROLL}/flex-wrap/nowrap`,
    on: '.row',
    at: 'nowrap',
  },
  'a row that may not wrap, in one that may': {
    html: `<div style="display: flex; flex-wrap: wrap"><div id="tabs" style="display: flex">${'<span>Catalogues</span>'.repeat(7)}</div></div>`,
    gap: `${SCROLL}/flex-wrap/nowrap`,
    on: '#tabs',
  },
  'a wide picture': {
    html: '<div><canvas width="600" height="40"></canvas></div>',
    gap: `${SCROLL}/max-width/none`,
    on: 'canvas',
  },
  'a decoration that sticks out': {
    css: '.intro::after { content: ""; position: absolute; left: 300px; width: 200px; height: 10px; background: #7a3e9d }',
    gap: `${SCROLL}/position/absolute`,
    on: '.intro',
  },
  'an overflow that the body hides': {
    css: 'body { overflow-x: hidden }\n.intro { width: 600px }',
    gap: 'blocker broken-layout/cut-off/width/600px',
    at: '600px',
  },
  'an overflow to the left of a right-to-left page': {
    swap: [['lang="en"', 'lang="en" dir="rtl"']],
    css: '.intro { width: 600px }',
    gap: `${SCROLL}/width/600px`,
  },
  'no viewport tag on a phone': {
    swap: [[/<meta name="viewport".*/, '']],
    context: PHONE,
    gap: 'blocker broken-layout/viewport/width/980px',
  },
  'text cut off at the side': {
    css: '.intro { white-space: nowrap; overflow: hidden }',
    gap: 'major broken-layout/clipped-text/white-space/nowrap',
    on: '.intro',
  },
  'text cut off at the bottom': {
    css: '.tile { height: 84px; overflow: hidden }',
    gap: 'major broken-layout/clipped-text/height/84px',
    at: '84px',
  },
  'text that runs out of its card': {
    html: `<div class="tile" id="low" style="margin-bottom: 56px"><p>${LONG}, or on two, or even on three of them at a stretch</p></div>`,
    css: '#low { height: 70px }',
    gap: 'major broken-layout/protrusion/height/70px',
    on: '#low',
  },
  'a child wider than its card': {
    css: '.tile p { width: 330px; background: #f6f4f9 }',
    gap: 'major broken-layout/protrusion/width/330px',
    at: '330px',
  },
  'a chart wider than its card': {
    html: '<div class="tile" style="width: 240px"><canvas width="280" height="40"></canvas></div>',
    gap: 'major broken-layout/protrusion/max-width/none',
    on: 'canvas',
  },
  'a label that runs into a heading': {
    html: '<div style="position: relative"><h2>Tools that are new this month</h2><span id="tag">Updated today</span></div>',
    css: '#tag { position: absolute; top: 0; right: 0 }',
    gap: 'major broken-layout/collision/position/absolute',
    on: '#tag',
  },
  'text that runs into the next paragraph': {
    html: `<div><p id="low">${LONG}</p><p>And the one after it</p></div>`,
    css: '#low { height: 28px }',
    gap: 'major broken-layout/collision/height/28px',
    at: '28px',
  },
  'one link that wraps out of its row': {
    css: '.bar { flex-wrap: wrap } .bar a { width: 110px }',
    gap: 'minor broken-layout/lone-wrap/flex-wrap/one item alone',
    on: '.bar',
  },
  'a small target, where the design gives a size': {
    design: '## Accessibility\n\n- Touch targets: 44px',
    html: '<div><button aria-label="Close" style="padding: 0; width: 24px; height: 24px; background: none; color: inherit">✕</button></div>',
    gap: 'major touch-target/button target/height/small',
  },
  'two columns on a phone, where the design wants one': {
    design: '## Responsive\n\n- Single column below 640px',
    css: '.shelf { grid-template-columns: 1fr 1fr }',
    gap: 'major columns/grid-template-columns/2 columns',
    at: '1fr 1fr',
  },
  'a breakpoint of the page’s own': {
    design: '## Responsive\n\n- Breakpoints: 640px, 1024px',
    css: '@media (max-width: 639px) { .intro { color: #241f2b } }\n@media (min-width: 850px) { .intro { color: #241f2b } }',
    gap: 'minor breakpoint/breakpoint/850px',
    at: '850px',
  },
});

testSound({
  'all eight widths': { options: { widths: undefined } },
  'a phone': { context: PHONE },
  'one column in another order than the markup': {
    design: '## Responsive\n\n- Single column below 640px',
    css: '@media (max-width: 639px) { .shelf { grid-template-columns: 1fr } .shelf > :first-child { order: 1 } }',
  },
  'a closed drawer': {
    html: '<aside style="position: fixed; inset: 0 0 0 auto; width: 280px; transform: translateX(100%); color: lime">Menu</aside>',
  },
  'a table that scrolls in its box': {
    html: `<div style="overflow-x: auto"><table style="width: 800px"><tr><td>${LONG}</td></tr></table></div>`,
  },
  'an ellipsis and a line clamp': {
    html: `<p style="white-space: nowrap; overflow: hidden; text-overflow: ellipsis">${LONG}</p><p style="display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden">${LONG}</p>`,
  },
  'a carousel': {
    html: `<div style="overflow: hidden"><div style="display: flex; transform: translateX(-20px)">${`<p style="flex: 0 0 80%">${LONG}</p>`.repeat(3)}</div></div>`,
  },
  'a badge on the corner of a card': {
    html: '<div class="tile" style="position: relative"><span style="position: absolute; top: -14px; right: 0">New</span><p>Tents</p></div>',
  },
  'an open menu over the text': {
    html: '<ul style="position: absolute; top: 40px; left: 0; width: 200px; height: 160px; background: #fff"><li>One</li><li>Two</li><li>Three</li></ul>',
  },
  'a sticky bar over scrolled text': {
    css: '.bar { position: sticky; top: 0 } .wrap { min-height: 2000px; align-content: start }',
    act: (page) => page.evaluate(() => scrollTo(0, 110)),
  },
  'a tilted card': { css: '.tile { rotate: -3deg }' },
  'a chart that redraws a moment after a resize': {
    html: `<div><canvas height="40"></canvas></div><script>const chart = document.querySelector('canvas'); let timer;
      const draw = () => { chart.width = chart.parentElement.clientWidth; }; draw();
      addEventListener('resize', () => { clearTimeout(timer); timer = setTimeout(draw, 150); });</script>`,
  },
});

test.describe('sweep', () => {
  const options = { widths: [768, 1024], sweep: true };

  test('finds what lies between two media query edges, and its range', async ({ page }) => {
    const css = '@media (min-width: 811px) and (max-width: 823px) { .intro { width: 950px } }';
    expect((await scoreLibrary(page, { css }, { ...options, sweep: false })).gaps).toEqual([]);
    const { pass, gaps, widths } = await scoreLibrary(page, { css }, options);
    expect({ pass, widths }).toEqual({ pass: false, widths: [768, 1024] });
    expect(gaps).toMatchObject([
      { property: 'width', ranges: [[811, 823]], occurrences: [{ source: { line: expect.any(Number) } }] },
    ]);
  });

  test('finds the pixel at which a fault ends with no query', async ({ page }) => {
    const { gaps } = await scoreLibrary(
      page,
      { css: '@media (min-width: 800px) { .intro { width: 875px } }' },
      options,
    );
    expect(gaps.map(({ ranges }) => ranges)).toEqual([[[800, 893]]]);
  });

  test('finds what lies between two container query edges', async ({ page }) => {
    const css =
      '.wrap { container-type: inline-size } @container (min-width: 815px) and (max-width: 822px) { .intro { width: 950px } }';
    const { gaps } = await scoreLibrary(page, { css }, options);
    expect(gaps.map(({ ranges }) => ranges)).toEqual([[[855, 862]]]);
  });
});
