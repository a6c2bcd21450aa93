import { expect, test } from '@playwright/test';
import { loadDesign } from '../../../dist/design/load.js';
import { artifactOf } from '../../../dist/review/artifact.js';
import { designFor } from '../../../dist/review/examine.js';
import { lint } from '../../../dist/review/lint/lint.js';
import { DEFAULT_FONT_HOSTS } from '../../../dist/review/options.js';

const css = (text: string): string => `<style>${text}</style>`;
const FONTS = 'https://fonts.googleapis.com/css2?family=Sora';

const ACCEPTED = [
  css(':root { --a: #123; --b: red } @media (prefers-color-scheme: dark) { :root { --a: oklch(0.9 0 0) } }'),
  css(':root:not([data-mode="light one"]), .x { --a: #123 } [data-theme="dark"] { --a: #000 }'),
  css(':root { &.dark { --a: #000 } @media print { --a: #111 } } @property --b { initial-value: #123 }'),
  css('a { color: var(--red); background: transparent; border-color: currentColor; outline-color: Highlight }'),
  css(
    'a { color: rgb(var(--a) / 50%); fill: oklch(from var(--a) l c 90); stroke: color-mix(in srgb, var(--a), var(--b)) }',
  ),
  css('#fed { content: "#fff url(a.png)"; animation: tan 1s; grid-area: navy; fill: url(#bad) } /* color: red */'),
  css(
    'a { mask: linear-gradient(#000, transparent); font: 1rem Sora, Inter, Arial } @font-face { font-family: Inter }',
  ),
  css(
    `@import "${FONTS}"; @font-face { src: url(//fonts.gstatic.com/a.woff2) format("woff2"), url(data:font/woff2;base64,AA) }`,
  ),
  `<link rel=preconnect href=https://fonts.gstatic.com><link rel=stylesheet href="${FONTS}">`,
  '<link rel=canonical href=https://example.org><a href=https://example.org title="javascript: a guide">#fff</a>',
  '<img src="data:image/png;base64,AA" srcset="data:image/png;base64,AA 1x, data:image/png;base64,BB 2x">',
  '<!-- <script></script> --><pre>&lt;script&gt;</pre><textarea><script></script></textarea><details open></details>',
  '<meta name=theme-color content=#fff><svg fill=none><use href="#a" stroke="var(--a)"/><a href="/b"></a></svg>',
];

const REJECTED: [string, ...string[]][] = [
  [css('a { color: #F00; border: 1px solid red; fill: rgb(255 0 0) }'), 'color/#ff0000'],
  [css(':root { color: #123 }'), 'color/#112233'],
  [css(':root a { --a: #123 } .card { --b: teal }'), 'color/#112233', 'color/#008080'],
  [css(':root { a { --a: #123 } }'), 'color/#112233'],
  [css('@media print { a { b:hover { color: var(--a, #123) } } }'), 'color/#112233'],
  [css('a { color: rgba(0, 0, 0, var(--a)) }'), 'color/rgba(0, 0, 0, var(--a))'],
  [
    css('a { COLOR: r\\65 d; background: linear-gradient(light-dark(#123, var(--a)), transparent'),
    'color/r\\65 d',
    'color/#112233',
  ],
  [
    '<p style="color:#123"><svg><path fill="red"/></svg><table bgcolor=teal>',
    'color/#112233',
    'color/#ff0000',
    'color/#008080',
  ],
  ['<template><SCRIPT type=module src=a.js></SCRIPT></template>', 'script/element'],
  ['<svg onload=a()><script></script></svg>', 'script/onload', 'script/element'],
  ['<a href=" Java&#9;Script:a()">a</a>', 'script/url'],
  ['<iframe srcdoc="<script></script>"></iframe>', 'resource/embedded-document'],
  [css('@import "data:text/css,a{color:red}";'), 'resource/embedded-stylesheet'],
  [
    '<noscript><img src=a.png srcset="b.png, c.png 2x"></noscript>',
    'resource/a.png',
    'resource/b.png',
    'resource/c.png',
  ],
  [
    '<link rel=stylesheet href=a.css><video poster=b.png></video><object data=c.pdf>',
    'resource/a.css',
    'resource/b.png',
    'resource/c.pdf',
  ],
  [
    '<meta http-equiv=refresh content="0; URL=\'a.html\'"><svg><image xlink:href="b.png"/></svg>',
    'resource/a.html',
    'resource/b.png',
  ],
  [
    css('@import url(a.css); :root { --a: url("b.png") } a { background: image-set("c.png" 1x) }'),
    'resource/a.css',
    'resource/b.png',
    'resource/c.png',
  ],
  ['<img src=https://fonts.gstatic.com/a.png>', 'resource/https://fonts.gstatic.com/a.png'],
  [
    '<link rel=stylesheet href=https://fonts.googleapis.com.example.org/>',
    'resource/https://fonts.googleapis.com.example.org/',
  ],
  [
    css('a { font-family: "Inter Variable", serif } b { font: bold 1rem/1.5 Open Sans, serif }'),
    'stock-font/inter',
    'stock-font/opensans',
  ],
  [
    css(':root { --a: var(--b); --b: Roboto; --c: var(--c) } a { font: 1rem var(--a) } b { font-family: var(--c) }'),
    'stock-font/roboto',
  ],
  [css('a { font-family: var(--missing, -apple-system), serif }'), 'stock-font/systemui'],
];

test('the lint tells what is self-contained from what is not', async () => {
  const design = await designFor(undefined, '.');
  for (const [html, ...ids] of [...ACCEPTED.map((one) => [one] as const), ...REJECTED]) {
    const found = lint(html, design, DEFAULT_FONT_HOSTS).findings.map(({ id }) => id);
    expect.soft(found.sort(), html).toEqual(ids.sort());
  }
});

test('a finding has its line and its remedy, and a cause is given once', async () => {
  const design = await loadDesign('---\ntypography:\n  body:\n    fontFamily: Inter, Roboto\n---\n');
  const html = `<link rel=stylesheet href="${FONTS}">\n<style>\n:root { --ink: #112233 }\na { font-family: Inter; color: #123 }\nb { font-family: Roboto }\n</style>\n<p\n style="color: #112233">`;
  expect(lint(html, design, []).findings).toMatchObject([
    { severity: 'high', line: 1, message: expect.stringContaining('declare its host') },
    { severity: 'high', source: 'lint', line: 4, message: expect.stringContaining('Use var(--ink). Also on line 8.') },
    { severity: 'medium', line: 5, message: expect.stringMatching(/^Roboto .* The design has Inter\./) },
  ]);
  const many = Array.from({ length: 5000 }, (_, index) => `a { color: #${100000 + index} }`).join('\n');
  expect(lint(css(many), design, []).findings.at(-1)).toMatchObject({ id: 'color/more', line: 13 });
});

test('a token follows the content, and not how the file was saved', () => {
  const { token } = artifactOf('<p>\nä', 'a');
  expect(artifactOf('\ufeff<p>\r\nä', 'b').token).toBe(token);
  expect(artifactOf('<p>\na', 'a').token).not.toBe(token);
  const faults = {
    empty: ' \n',
    'UTF-8': '<\0p\0>\0',
    fence: '```html\n<p>',
    'no HTML': '# Hi',
    '10 MB': '<p>'.repeat(4e6),
  };
  for (const [cause, text] of Object.entries(faults)) expect(() => artifactOf(text, 'a.html')).toThrow(cause);
});
