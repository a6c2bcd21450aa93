import { expect, test } from '@playwright/test';
import { scoreLibrary, testFaults, testSound } from '../../support/library.js';

const DARK_DESIGN: [string, string][] = [
  ['canvas: "#f6f4f9"', 'canvas: { light: "#f6f4f9", dark: "#17131c" }'],
  ['surface: "#ffffff"', 'surface: { light: "#ffffff", dark: "#241f2e" }'],
  ['ink: "#241f2b"', 'ink: { light: "#241f2b", dark: "#efeaf5" }'],
];
const DARK_CSS = 'body { background: #17131c; color: #efeaf5 } .bar, .tile, .alt, .field { background: #241f2e }';
const STRAY_TEXT = 'major palette/color/#0f8a4f';
const revealer = (keep: boolean): string => `<p class="late">Closed in August</p><script>
  new IntersectionObserver(([{ target, isIntersecting }]) => { if (isIntersecting || ${!keep}) target.style.opacity = +isIntersecting; })
    .observe(document.querySelector('.late'))</script>`;
const LATE =
  '.late { position: absolute; top: 2600px; opacity: 0; transition: opacity 200ms ease-in-out; color: #0f8a4f }';

testFaults({
  'the muted token on all of main': {
    swap: [['</body>', '<footer><p>The library is run by volunteers.</p></footer></body>']],
    css: '.wrap { color: #635b6e } .field { color: #241f2b }',
    gap: 'blocker role-color/body/color/#635b6e',
    at: '.wrap { color',
  },
  'a stray colour on the main button': {
    css: '.go { background: #1d6fd6 }',
    gap: 'blocker component-color/button-primary/background-color/#1d6fd6',
    target: '#7a3e9d',
    on: '.go',
    at: '#1d6fd6',
  },
  'a colour just past the tolerance of a component': {
    css: '.go { background: #8447a8 }',
    gap: 'blocker component-color/button-primary/background-color/#8447a8',
  },
  'a colour just within it': {
    css: '.go { background: #7f43a2 }',
    gap: 'minor component-color/button-primary/background-color/#7f43a2',
  },
  'another token on the only main button': {
    css: '.go { background: #a8430f }',
    gap: 'blocker component-color/button-primary/background-color/#a8430f',
  },
  'a gradient on the main button': {
    css: '.go { background: linear-gradient(#7a3e9d, #5e2c7b) }',
    gap: 'blocker component-color/button-primary/background-color/a gradient',
    at: 'linear-gradient',
  },
  'a wrong hover': {
    swap: [['#5e2c7b; }', '#2c7b5e; }']],
    gap: 'blocker component-color/button-primary/background-color:hover/#2c7b5e',
    at: '.go:hover',
  },
  'no hover at all': {
    swap: [[/\.go:hover.*/, '']],
    gap: 'blocker component-color/button-primary/background-color:hover/#7a3e9d',
    target: '#5e2c7b',
  },
  'a wrong pressed colour': {
    css: '.go:active { background: #205a44 }',
    gap: 'blocker component-color/button-primary/background-color:active/#205a44',
    at: '#205a44',
  },
  'a wrong focus border': {
    css: '.field:focus-visible { border-color: #1d6fd6 }',
    gap: 'blocker component-color/input/border-color:focus/#1d6fd6',
    at: '#1d6fd6',
  },
  'a wrong resting colour under the pointer': {
    swap: [['.go { background: #7a3e9d', '.go { background: #1d6fd6']],
    act: (page) => page.hover('.go'),
    options: { widths: [1280] },
    gap: 'blocker component-color/button-primary/background-color/#1d6fd6',
    at: '#1d6fd6',
  },
  'a stray hover on a card': {
    css: '.tile:hover h2 { color: #0f8a4f }',
    gap: 'major palette/color:hover/#0f8a4f',
    at: '#0f8a4f',
  },
  'a wrong canvas': {
    css: 'body { background: #e3f0e8 }',
    gap: 'blocker canvas-color/canvas/background-color/#e3f0e8',
    at: '#e3f0e8',
  },
  'a wrong canvas on an app shell': {
    swap: [
      ['<body>', '<body><div id="app">'],
      ['</body>', '</div></body>'],
    ],
    css: '#app { min-height: 100vh; background: #e3f0e8 }',
    gap: 'blocker canvas-color/canvas/background-color/#e3f0e8',
    on: '#app',
  },
  'body text in the muted token': {
    css: 'body { color: #635b6e } .field { color: #241f2b }',
    gap: 'blocker role-color/body/color/#635b6e',
    on: 'body',
    at: 'body { color',
  },
  'a heading in a stray colour': {
    css: 'h1 { color: #0f8a4f }',
    gap: 'blocker role-color/heading/color/#0f8a4f',
    on: 'h1',
  },
  'all links in another token': {
    css: 'a { color: #a8430f }',
    gap: 'blocker role-color/link/color/#a8430f',
    at: '#a8430f',
  },
  'a forbidden colour': {
    css: '.intro { color: red }',
    gap: 'blocker forbidden-color/forbidden/color/#ff0000',
    on: '.intro',
  },
  'a near miss on ordinary text': {
    css: '.intro { color: #685f74 }',
    gap: 'minor palette/color/#685f74',
    target: '#635b6e',
  },
  'a stray colour in a shadow root': {
    html: '<div><template shadowrootmode="open"><style>p { color: #0f8a4f }</style><p>Late fees</p></template></div>',
    gap: STRAY_TEXT,
    on: 'p:text("Late fees")',
  },
  'a stray colour that a slot hands down': {
    html: '<div><template shadowrootmode="open"><p style="color: #0f8a4f"><slot></slot></p></template>Late fees</div>',
    gap: STRAY_TEXT,
  },
  'a stray colour on a pseudo-element': {
    css: '.intro::before { content: "New "; color: #0f8a4f }',
    gap: STRAY_TEXT,
    on: '.intro',
    at: '::before',
  },
  'a stray SVG fill': {
    html: '<svg width="40" height="40"><circle cx="20" cy="20" r="16" fill="#0f8a4f"/></svg>',
    gap: 'major palette/fill/#0f8a4f',
    at: '<circle',
  },
  'a stray stop in an SVG gradient': {
    html: '<svg width="40" height="40"><defs><linearGradient id="g"><stop stop-color="#7a3e9d"/><stop offset="1" stop-color="#0f8a4f"/></linearGradient></defs><rect width="40" height="40" fill="url(#g)"/></svg>',
    gap: 'major palette/stop-color/#0f8a4f',
  },
  'a stray stop in a CSS gradient': {
    css: '.intro { background: linear-gradient(#ffffff, #bfe8d2) }',
    gap: 'major palette/background-image/#bfe8d2',
    at: '#bfe8d2',
  },
  'a stray colour at one width only': {
    css: '@media (max-width: 400px) { .intro { color: #0f8a4f } }',
    gap: STRAY_TEXT,
    at: '@media',
  },
  'content that appears on scrolling': { css: LATE, html: revealer(true), gap: STRAY_TEXT, on: '.late' },
  'content that hides again after scrolling': { css: LATE, html: revealer(false), gap: STRAY_TEXT, on: '.late' },
  'content that fades in on load': {
    css: '@keyframes in { from { opacity: 0 } } .intro { color: #0f8a4f; animation: in 200ms ease-in-out 2s both }',
    gap: STRAY_TEXT,
  },
  'a white card left in the dark theme': {
    swap: DARK_DESIGN,
    css: `${DARK_CSS}\n.tile { background: #f9f7fb }`,
    gap: 'blocker component-color/card/background-color/#f9f7fb',
    target: '#241f2e',
  },
  'too little contrast, where the design asks for AA': {
    design: '## Accessibility\n\n- Contrast: WCAG AA',
    css: '.intro { color: rgb(99 91 110 / 0.7) }',
    gap: 'major contrast/contrast/color/rgba(99, 91, 110, 0.7) on #f6f4f9',
    target: '4.5:1',
  },
});

test('all that shows only while in sight is judged, in whichever order its observers are called', async ({ page }) => {
  const notices = Array.from(
    { length: 16 },
    (_, at) => `<p class="late" style="top: ${2000 + at * 1000}px">Closed</p>`,
  );
  const script = `<script>for (const notice of document.querySelectorAll('.late'))
    new IntersectionObserver(([{ isIntersecting }]) => { notice.style.opacity = +isIntersecting; }).observe(notice)</script>`;
  const { gaps } = await scoreLibrary(page, { css: LATE, html: notices.join('') + script });
  expect(gaps.find(({ id }) => id === 'palette/color/#0f8a4f')?.occurrences[0]?.count).toBe(notices.length);
});

testSound({
  'the browser’s own rule': { html: '<hr>' },
  'an outline on a button whose border is to be transparent': {
    swap: [['  button-primary:\n', '  button-primary:\n    borderColor: transparent\n']],
    css: '.go { outline: 2px solid #7a3e9d }',
  },
  'the page as it is': {},
  'the same colours in other notations': {
    css: '.go { background: oklch(0.478 0.154 309.5) } .intro { color: color-mix(in srgb, #535b7e, #735b5e) }',
  },
  'a token at lower opacity': {
    css: '.intro { background: rgb(122 62 157 / 0.1) } .bar { background: rgb(255 255 255 / 0.85) }',
  },
  'a canvas on the pane beside a sidebar': {
    css: 'body { display: flex; background: #fff } .bar { flex-direction: column } .wrap { flex: 1; max-width: none; min-width: 0; margin: 0; background: #f6f4f9 }',
    options: { widths: [1024] },
  },
  'one muted paragraph': { css: '#join { color: #635b6e }' },
  'a heading in the brand colour': { css: 'h1 { color: #7a3e9d }' },
  'menu links in the colour of the text': { css: '.bar a { color: #241f2b }' },
  'a dark band with white text': {
    html: '<div style="background: #241f2b; color: #fff"><h2>Volunteer</h2><a href="#" style="color: #fff">Sign up</a></div>',
  },
  'hidden swatches': {
    html: [
      'display: none',
      'visibility: hidden',
      'opacity: 0',
      'position: absolute; left: -9999px',
      'height: 0; overflow: hidden',
      'position: absolute; clip: rect(0 0 0 0)',
    ]
      .map((hidden) => `<div style="${hidden}"><p style="color: lime; background: navy">Hidden</p></div>`)
      .join(''),
  },
  'the content of a closed details': {
    html: '<details><summary>More</summary><p style="color: lime">Hidden</p></details>',
  },
  'native checkboxes and emoji': {
    html: '<label><input type="checkbox" checked> Remind me <span style="color: lime">🔧</span></label>',
  },
  'the dark theme': {
    swap: DARK_DESIGN,
    css: `@media (prefers-color-scheme: dark) { ${DARK_CSS} }`,
    context: { colorScheme: 'dark' },
  },
  'the light theme under a dark preference': { swap: DARK_DESIGN, context: { colorScheme: 'dark' } },
  'the pointer on the main button': { act: (page) => page.hover('.go') },
  'a field that is being filled in': { act: (page) => page.fill('.field', 'ladder') },
  'a transition under way': {
    css: '.go.busy { background: #1d6fd6; transition: none }',
    act: (page) =>
      page.$eval('.go', (button) => {
        button.classList.add('busy');
        button.getBoundingClientRect();
        button.classList.remove('busy');
      }),
  },
  'white text on a picture, where the design asks for AA': {
    design: '## Accessibility\n\n- Contrast: WCAG AA',
    html: '<div style="position: relative"><canvas width="280" height="90"></canvas><p style="position: absolute; top: 0; color: #fff">Our workshop</p></div>',
  },
});

test('a ban for body text leaves a heading alone', async ({ page }) => {
  const design = '## Rules\n\nNever use #000000 for body text.';
  const html =
    '<h2 id="title" style="color: #000000">Due soon</h2><p id="copy" style="color: #000000">A saw is due.</p>';
  const { gaps } = await scoreLibrary(page, { design, html }, { widths: [1280] });
  const banned = gaps.filter(({ rule }) => rule === 'forbidden-color').flatMap(({ occurrences }) => occurrences);
  expect(banned.map(({ selector }) => selector)).toEqual(['#copy']);
});
