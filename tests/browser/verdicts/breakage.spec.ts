import { testFaults, testSound } from '../../support/library.js';

const SCROLL = 'blocker broken-layout/sideways-scroll';
const LONG = 'A sentence that is a good deal too long to fit on one line of a phone';
const FIXED_BAR = '.bar { position: fixed; top: 0; left: 0; width: 100%; flex-wrap: wrap }';
const BADGE = 'position: absolute; top: -6px; right: 0; font-size: 15px; background: #a8430f; color: #fff';

testFaults({
  'a share of more than the whole': {
    css: '.shelf { width: 120% }',
    gap: `${SCROLL}/width/120%`,
    on: '.shelf',
    at: '120%',
  },
  'a width that follows the content, on something that has faded in': {
    css: '@keyframes in { from { opacity: 0 } }\n.intro { width: max-content; animation: in 200ms ease-in-out }',
    gap: `${SCROLL}/width/max-content`,
    at: 'max-content',
  },
  'a margin that leaves no room for the text': {
    css: '.intro { margin-left: 340px }',
    gap: `${SCROLL}/margin-left/340px`,
    at: '340px',
  },
  'padding that leaves no room for the text': {
    css: '.intro { padding: 0 240px }',
    gap: `${SCROLL}/padding-left/240px`,
    at: '240px',
  },
  'a wide item, not the one that it squeezes to nothing': {
    html: '<div style="display: flex"><p id="wide">Hours</p><div style="flex: 1; min-width: 0"><p>Saturdays</p></div></div>',
    css: '#wide { flex: none; width: 335px }',
    gap: `${SCROLL}/width/335px`,
    on: '#wide',
  },
  'a grid whose least column is too wide, not the sentence that fills it': {
    css: '.shelf { grid-template-columns: repeat(auto-fit, minmax(560px, 1fr)) }',
    gap: `${SCROLL}/grid-template-columns/repeat(auto-fit, minmax(560px, 1fr))`,
    at: '560px',
  },
  'a card that cuts off all of its paragraph': {
    css: '.tile { height: 48px; overflow: hidden }',
    gap: 'major broken-layout/clipped-text/height/48px',
    at: '48px',
  },
  'a relative offset': {
    css: '.intro { position: relative; left: 60px }',
    gap: `${SCROLL}/left/moved`,
    at: 'left: 60px',
  },
  'text over the left edge of the screen': {
    css: '.intro { margin-left: -56px }',
    gap: 'major broken-layout/cut-off/margin-left/-56px',
    at: '-56px',
  },
  'a fixed bar that is wider than the screen': {
    css: '.bar { position: fixed; top: 0; width: 410px; justify-content: end }',
    gap: 'major broken-layout/cut-off/width/410px',
    on: '.bar',
  },
  'a fixed bar that wraps and covers the heading': {
    css: `${FIXED_BAR}\n.bar a { width: 300px }`,
    gap: 'major broken-layout/collision/position/fixed',
    on: '.bar',
  },
  'a label that runs out of its button': {
    css: '.go { width: 50px }',
    gap: 'major broken-layout/protrusion/width/50px',
    on: '.go',
  },
  'text that runs out of a card with a greatest height': {
    html: `<div class="tile" id="low" style="margin-bottom: 56px"><p>${LONG}, or on two, or even on three</p></div>`,
    css: '#low { max-height: 70px }',
    gap: 'major broken-layout/protrusion/max-height/70px',
    on: '#low',
  },
  'a float that hangs out of its card': {
    html: '<div><div class="tile"><canvas width="60" height="90" style="float: left"></canvas><p>Saws</p></div></div>',
    gap: 'major broken-layout/protrusion/float/left',
    on: 'canvas',
  },
  'two filled links that meet on a phone': {
    html: '<div style="position: relative; height: 50px"><a class="chip" href="#">Map</a><a class="chip" href="#" style="right: 0; text-align: right">Bus</a></div>',
    css: '.chip { position: absolute; width: 200px; background: #fff }',
    gap: 'major broken-layout/collision/position/absolute',
  },
  'one link that wraps out of a row with separators': {
    html: `<p id="legal">${'<a href="#" style="display: inline-block; width: 90px">Terms</a> | '.repeat(4)}</p>`,
    gap: 'minor broken-layout/lone-wrap/display/one item alone',
    on: '#legal',
  },
  'capitals that a narrow screen hands down to a box of fixed size': {
    html: '<div id="loud"><div><p style="width: 110px; overflow: hidden; white-space: nowrap">little till list</p></div></div>',
    css: '@media (max-width: 500px) { #loud { text-transform: uppercase; word-spacing: 20px } }',
    gap: 'major broken-layout/clipped-text/white-space/nowrap',
  },
});

testSound({
  'a button whose label has two parts': { swap: [['>Reserve<', '>Reserve <span>now</span><']] },
  'a count on the corner of a button': {
    html: `<div><span style="position: relative; display: inline-block"><button class="alt">Loans</button><span style="${BADGE}">12</span></span></div>`,
  },
  'a tooltip over the text': {
    html: '<div style="position: relative"><p>Late fees apply</p><p role="tooltip" style="position: absolute; top: 0; left: 20px; background: #241f2b; color: #fff">After a week</p></div>',
  },
  'a closed panel of an accordion': {
    html: '<div class="tile" style="height: 48px; overflow: hidden"><p style="cursor: pointer">Fees</p><p style="margin-top: 10px">None</p></div>',
  },
  'a carousel at its first slide': {
    html: `<div style="overflow: hidden"><div style="display: flex; transform: translate3d(0, 0, 0)">${`<p style="flex: 0 0 80%">${LONG}</p>`.repeat(3)}</div></div>`,
  },
  'a fixed bar over scrolled text': {
    css: `${FIXED_BAR}\n.wrap { min-height: 2000px; align-content: start }`,
    act: (page) => page.evaluate(() => scrollTo(0, 70)),
  },
  'a menu that is clipped away': { html: '<p style="clip-path: inset(0 0 100% 0); color: lime">Menu</p>' },
  'a stylesheet with a bracket too many': { css: '.tile:nth-child(2)) a:hover, .intro { color: lime }' },
});
