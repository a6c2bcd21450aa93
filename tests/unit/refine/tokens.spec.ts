import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { Change } from '../../../dist/model/result.js';
import type { LeftGap } from '../../../dist/refine/implementers/implementer.js';
import { repairValues } from '../../../dist/refine/implementers/tokens/tokens.js';
import { Project } from '../../../dist/refine/workspace/project.js';
import { type Folder, test } from '../../support/folder.js';
import { gapOf } from '../../support/results.js';

/** `property from to`, with bars between them. */
type Wanted = string[];

/** Mends the declaration that follows `^` in the text. Each change comes from a gap of its own. */
async function mend(folder: Folder, marked: string, wanted: Wanted, file = 'app.css'): Promise<string> {
  const lines =
    marked
      .replace(/^\uFEFF/, '')
      .split('^')[0]
      ?.split('\n') ?? [];
  const source = { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  if (!folder.has(file)) folder.write({ [file]: marked.replace('^', '') });
  const gaps = wanted.map((text) => {
    const [property, from, to] = text.split('|');
    return gapOf({
      token: 'brand',
      occurrences: [{ selector: 'a', count: 1, source, changes: [{ property, from, to } as Change] }],
    });
  });
  const project = new Project(folder.root, ['app.css', 'page.html']);
  let reasons = '';
  const onLeft = (left: LeftGap[]): void => {
    reasons = left.map(({ reason }) => reason).join();
  };
  await repairValues({ project, gaps, onLeft, signal: new AbortController().signal });
  return reasons;
}

const RED = 'rgb(255, 0, 0)|#5b21b6';
const sides = (names: string, change: string): Wanted => names.split(' ').map((side) => `padding-${side}|${change}`);

const DECLARATIONS: [before: string, wanted: Wanted, after: string][] = [
  ['color: RED !important', [`color|${RED}`], 'color: #5b21b6 !important'],
  ['color : /* old */ hsl(0 100% 50%) /* x */', [`color|${RED}`], 'color : /* old */ #5b21b6 /* x */'],
  ['color: inherit', [`color|${RED}`], 'color: #5b21b6'],
  ['color: color-mix(in srgb, red, red)', [`color|${RED}`], 'color: #5b21b6'],
  [
    'background: url(red.png) #f00 no-repeat',
    [`background-color|${RED}`],
    'background: url(red.png) #5b21b6 no-repeat',
  ],
  [
    'background: linear-gradient(red 10%, blue)',
    [`background-image|${RED}`],
    'background: linear-gradient(#5b21b6 10%, blue)',
  ],
  [
    'border: 3px solid red',
    [`border-top-color|${RED}`, `border-left-color|${RED}`, 'border-top-width|3px|1px'],
    'border: 1px solid #5b21b6',
  ],
  ['border: 1px solid', [`border-top-color|${RED}`, `border-left-color|${RED}`], 'border: 1px solid #5b21b6'],
  ['border-color: red blue', [`border-top-color|${RED}`], 'border-color: #5b21b6 blue red'],
  ['box-shadow: 0 1px red, 0 2px blue', [`box-shadow|${RED}`], 'box-shadow: 0 1px #5b21b6, 0 2px blue'],
  [
    'box-shadow: 0 9px 9px red',
    ['box-shadow|rgb(255, 0, 0) 0px 9px 9px 0px|0 1px 2px #000'],
    'box-shadow: 0 1px 2px #000',
  ],
  ['padding: 30px', sides('top right bottom left', '30px|24px'), 'padding: 24px'],
  ['padding: 30px', sides('right left', '30px|24px'), 'padding: 30px 24px'],
  ['padding: 8px  30px', sides('left', '30px|24px'), 'padding: 8px  30px 8px 24px'],
  ['padding-inline: 1.875rem', sides('right left', '30px|24px'), 'padding-inline: 1.5rem'],
  ['padding-inline-start: 30px', sides('left', '30px|24px'), 'padding-inline-start: 24px'],
  ['padding: 40px', sides('left', '30px|24px'), 'padding: 40px'],
  ['margin: 30px auto', ['margin-top|30px|24px', 'margin-bottom|30px|24px'], 'margin: 24px auto'],
  ['gap: 30px', ['row-gap|30px|24px', 'column-gap|30px|24px'], 'gap: 24px'],
  [
    'border-radius: 9px 9px 0 0',
    ['border-top-left-radius|9px|8px', 'border-top-right-radius|9px|8px'],
    'border-radius: 8px 8px 0 0',
  ],
  [
    'font: italic bold 17px/1.2 Georgia, serif',
    ['font-weight|700|600', 'font-size|17px|18px'],
    'font: italic 600 18px/1.2 Georgia, serif',
  ],
  [
    'font: 17px Old Face, serif',
    ['font-weight|400|600', 'font-size|17px|18px', 'line-height|normal|1.5', 'font-family|Old Face|"New Face", serif'],
    'font: 600 18px/1.5 "New Face", serif',
  ],
  ['font-size: clamp(2rem, 5vw, 40px)', ['font-size|40px|clamp(32px, 5vw, 56px)'], 'font-size: clamp(32px, 5vw, 56px)'],
  ['font-size: clamp(3rem, 7vw, 6.5rem)', ['font-size|104px|92px'], 'font-size: clamp(3rem, 7vw, 5.75rem)'],
  ['font-size: clamp(30px, 3vw, 40px)', ['font-size|40px|64px'], 'font-size: clamp(30px, 5vw, 64px)'],
  ['transition: color .6s .6s, top 1s', ['transition-duration|600ms|150ms'], 'transition: color 0.15s .6s, top 1s'],
  [
    'transition: color 600ms',
    ['transition-duration|0.6s|150ms', 'transition-timing-function|ease|ease-out'],
    'transition: color 150ms ease-out',
  ],
  ['font-family: Old, serif', ['font-family|Old, serif|New'], 'font-family: New, serif'],
  ['--go: red', [`background-color|${RED}`], '--go: #5b21b6'],
  ['--go: 255 0 0', [`color|${RED}`], '--go: 91 33 182'],
  ['--pad: 8px 30px', sides('right left', '30px|24px'), '--pad: 8px 24px'],
  ['color: red', ['color|red|blue}body{display:none'], 'color: red'],
];

for (const [before, wanted, after] of DECLARATIONS) {
  test(`${before} becomes ${after}`, async ({ folder }) => {
    await mend(folder, `a { top: 0; ^${before}; left: 0 }`, wanted);
    expect(folder.read('app.css')).toBe(`a { top: 0; ${after}; left: 0 }`);
  });
}

test("uses the project's own property, and prefers the one named after the token", async ({ folder }) => {
  const root = ':root { --link: #5b21b6; --color-brand: #5B21B6; --bad: red; --w: 1px }\n';
  await mend(folder, `${root}a { ^border: var(--w) solid var(--bad) }`, [`border-top-color|${RED}`]);
  expect(folder.read('app.css')).toBe(`${root}a { border: var(--w) solid var(--color-brand) }`);
});

test('takes a property from a sheet that is known to be loaded, and none meant for something else', async ({
  folder,
}) => {
  folder.write({
    'other.css': ':root { --gap: 24px }',
    'theme.css': ':root { --ink: red; --radius: 24px; --space-6: 1.5rem }',
  });
  await mend(folder, 'a { color: var(--ink); ^padding-top: 30px }', sides('top', '30px|24px'));
  expect(folder.read('app.css')).toBe('a { color: var(--ink); padding-top: var(--space-6) }');
});

test('keeps the byte order mark, line ends and the rest of an HTML file', async ({ folder }) => {
  const page = (color: string): string => `\uFEFF<P>é red</P>\r\n<style>\r\n/* é */ a{${color}}\r\n</style>\r\n`;
  await mend(folder, page('^color:red'), [`color|${RED}`], 'page.html');
  expect(folder.read('page.html')).toBe(page('color:#5b21b6'));
});

test('keeps bytes that are not UTF-8', async ({ folder }) => {
  folder.write({ 'app.css': Buffer.from('/* é */\na{color:red}', 'latin1') });
  await mend(folder, '\na{^', [`color|${RED}`]);
  expect(readFileSync(folder.path('app.css'), 'latin1')).toBe('/* é */\na{color:#5b21b6}');
});

test('names a file that it may not edit, and leaves it', async ({ folder }) => {
  expect(await mend(folder, 'a{^color:red}', [`color|${RED}`], 'vendor.css')).toContain('vendor.css');
  expect(folder.read('vendor.css')).toBe('a{color:red}');
});

test('after a blocker, it leaves the shared property that may have caused it and mends the rest', async ({
  folder,
}) => {
  folder.write({ 'app.css': ':root { --ink: red }\na { color: red }' });
  const changes = [{ property: 'color', from: 'red', to: 'blue' }];
  const places = [
    { line: 1, column: 9 },
    { line: 2, column: 5 },
  ];
  const occurrences = places.map((place) => ({
    selector: 'a',
    count: 1,
    source: { file: 'app.css', ...place },
    changes,
  }));
  await repairValues({
    project: new Project(folder.root, ['app.css']),
    gaps: [gapOf({ occurrences })],
    setback: 'added a blocker',
    backfired: [gapOf({ property: 'color', occurrences: [] })],
    signal: new AbortController().signal,
  });
  expect(folder.read('app.css')).toBe(':root { --ink: red }\na { color: blue }');
});
