import { test } from '@playwright/test';
import { PNG } from 'pngjs';
import { testFaults, testSound } from '../../support/library.js';

const PHOTO = `data:image/png;base64,${PNG.sync.write(new PNG({ width: 600, height: 400 })).toString('base64')}`;
const FACE = (name: string): string =>
  `@font-face { font-family: "${name}"; src: local("Liberation Serif"), local("Times New Roman") }`;
const CRASH = '<script>throw new Error("no such shelf")</script>';

test.describe('a page that is missing its content', () => {
  testFaults({
    'blank on phones': {
      css: '@media (max-width: 600px) { .bar, .wrap { display: none } }',
      gap: 'blocker missing-content/page/blank',
      on: '.wrap',
      at: 'display: none',
    },
    'an app that crashed between its bar and its footer': {
      swap: [[/<h1>.*(?=<\/main>)/s, `<p>Sorry.</p>${CRASH}`]],
      gap: 'blocker missing-content/page/crashed',
    },
    "a framework's page for errors": {
      swap: [[/<h1>.*(?=<\/main>)/s, `<h1>This page could not load</h1><p>Try again.</p>${CRASH}`]],
      gap: 'blocker missing-content/page/crashed',
    },
    'content that nothing fades in': {
      css: '.wrap { opacity: 0 }',
      gap: 'blocker missing-content/page/opacity/0',
      at: 'opacity: 0',
    },
  });
  testSound({
    'a whole page after an error': { html: CRASH },
    'a short page without an error': { swap: [[/<h1>.*(?=<\/main>)/s, '<p>You are signed out.</p><script></script>']] },
    'a holding page after an error': {
      swap: [[/<h1>.*(?=<\/main>)/s, `<h1>Opening in May</h1><p>Come by then.</p>${CRASH}`]],
    },
    'a small form after an error': {
      swap: [[/<h1>.*(?=<\/main>)/s, `<div><input class="field" aria-label="Card"></div>${CRASH}`]],
    },
  });
});

test.describe('styles that never took effect', () => {
  testFaults({
    'a second stylesheet that is gone': {
      swap: [['</head>', '<link rel="stylesheet" href="forms.css"></head>']],
      gap: 'blocker stylesheet/forms.css',
    },
    'an import that is gone': {
      swap: [['</head>', '<style>@import "parts.css";</style></head>']],
      gap: 'blocker stylesheet/parts.css',
    },
    'a misspelt variable': {
      css: ':root { --surface: #ffffff }\n#join { background: var(--surfce) }',
      gap: 'blocker undefined-variable/background/--surfce',
      target: 'a defined variable, such as var(--surface)',
      at: '--surfce',
    },
    'a variable that passes an undefined one on': {
      css: ':root { --gap: var(--space-2) }\n#join { padding: var(--gap) }',
      gap: 'blocker undefined-variable/padding/--space-2',
    },
    'a variable that only the dark theme defines': {
      css: '.dark { --well: #241f2b }\n#join { background: var(--well) }',
      gap: 'blocker undefined-variable/background/--well',
    },
    'a face that is declared under another name': {
      css: FACE('Shelf Serif Variable'),
      gap: 'blocker font-name/font-face/font-family/Shelf Serif',
      at: 'h1, h2',
    },
  });
  testSound({
    'a stylesheet for print that is gone': {
      swap: [['</head>', '<link rel="stylesheet" media="print" href="p.css"></head>']],
    },
    'an undefined variable with a fallback': { css: '#join { padding: var(--pad, 10px) }' },
    'an undefined variable in a rule that lost': { css: 'p { padding: var(--pad) }\nmain p { padding: 10px }' },
    'a variable that a style attribute gives': {
      css: '.tag { padding: var(--pad) }',
      html: '<p class="tag" style="--pad: 0px">New</p>',
    },
    'a variable that a modifier class gives': { css: '#join { padding: var(--pad) }\n.roomy { --pad: 20px }' },
    'a variable with an empty value': { css: ':root { --tint: ; }\n#join { background: var(--tint) }' },
    "a library's hook": { css: '#join { font-size: var(--bs-nav-link-font-size) }' },
    'an unused face of a related typeface': { css: FACE('Shelf Sans Condensed') },
    'a face that is second in the stack': {
      css: `${FACE('Shelf Serif Web')}\nh1, h2 { font-family: "Shelf Serif", "Shelf Serif Web", serif }`,
    },
  });
});

test.describe('text that cannot be read, where the design states no contrast', () => {
  testFaults({
    'white on the canvas': {
      css: '#join { color: #ffffff }',
      gap: 'blocker unreadable-text/contrast/color/#ffffff',
      at: '#join',
    },
    'a faded block': {
      css: '.shelf { opacity: 0.15 }',
      gap: 'blocker unreadable-text/contrast/opacity/0.15',
      at: 'opacity',
    },
    'a fill that outlived its gradient': {
      css: '#join { -webkit-text-fill-color: transparent }',
      gap: 'blocker unreadable-text/contrast/color/transparent',
      at: 'text-fill',
    },
    'a placeholder': {
      css: '.field::placeholder { color: #d6d0df }',
      swap: [['aria-label="Search"', 'aria-label="Search" placeholder="Find a tool"']],
      gap: 'blocker unreadable-text/contrast/color/#d6d0df',
    },
    'a row that hover fills with the colour of its text': {
      css: '#join:hover { background: #241f2b }',
      gap: 'blocker unreadable-text/contrast/color:hover/#241f2b',
      at: '#join:hover',
    },
    'a link that vanishes in focus': {
      css: '#join a:focus { color: #f6f4f9 }',
      gap: 'blocker unreadable-text/contrast/color:focus/#f6f4f9',
    },
  });
  testSound({
    'white letters with an outline': { css: '#join { color: #ffffff; -webkit-text-stroke: 1px #241f2b }' },
    'white letters with a shadow': { css: '#join { color: #ffffff; text-shadow: 0 0 2px #241f2b }' },
    'letters that are filled with a gradient': {
      css: '.intro { background: linear-gradient(#7a3e9d, #241f2b); background-clip: text; -webkit-text-fill-color: transparent }',
    },
    'a disabled button': { html: '<div><button class="go" disabled style="opacity: 0.2">Renew</button></div>' },
    'a large numeral behind a card': { html: '<div style="font-size: 44px; opacity: 0.1">2024</div>' },
    'a label on a layer that hover slides in': {
      css: `#join a { position: relative; z-index: 0 } #join a:hover { color: #ffffff }
        #join a::before { content: ""; position: absolute; inset: 0 auto 0 0; width: 0; z-index: -1; background: #7a3e9d }
        #join a:hover::before { width: 100% }`,
    },
    'white text on a picture beside it': {
      html: `<div style="position: relative"><img src="${PHOTO}" alt="" width="300"><p style="position: absolute; top: 0; color: #ffffff">The workshop</p></div>`,
    },
    'a block that brightens when it is scrolled to': {
      html: `<p id="late" style="position: relative; top: 1500px; opacity: 0.1">Opening hours</p>
        <script>new IntersectionObserver(([{ isIntersecting }]) => { late.style.opacity = isIntersecting ? 1 : 0.1 }).observe(late)</script>`,
    },
  });
});

test.describe('pictures', () => {
  const html = `<img src="${PHOTO}" alt="The workshop" width="600" height="400">`;
  testFaults({
    'one that keeps its height as it narrows': {
      html,
      css: 'img { max-width: 100% }',
      gap: 'blocker broken-layout/squashed-picture/height/400px',
    },
  });
  testSound({
    'one that keeps its shape': { html, css: 'img { max-width: 100%; height: auto }' },
    'one that is cropped': { html, css: 'img { max-width: 100%; object-fit: cover }' },
  });
});
