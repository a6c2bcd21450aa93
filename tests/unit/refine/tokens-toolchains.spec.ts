import { expect } from '@playwright/test';
import { compileString } from 'sass';
import type { Location } from '../../../src/model/location.js';
import type { Change, Gap } from '../../../src/model/result.js';
import { tokensImplementer } from '../../../src/refine/implementers/tokens/tokens.js';
import { Project } from '../../../src/refine/project.js';
import { type Folder, test } from '../../support/folder.js';
import { gapOf } from '../../support/results.js';

/** Writes the text without its `^` marks, and returns where they stood. */
function mark(folder: Folder, file: string, marked: string): Location[] {
  folder.write({ [file]: marked.replaceAll('^', '') });
  const parts = marked.split('^');
  return parts.slice(1).map((_, index) => {
    const lines = parts.slice(0, index + 1).join('').split('\n');
    return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  });
}

/** Each change is `property|from|to`. */
function gapAt(source: Location | undefined, wanted: string[], uses?: Location[]): Gap {
  const changes = wanted.map((text) => text.split('|')).map(([property, from, to]) => ({ property, from, to }) as Change);
  return gapOf({ token: 'brand', occurrences: [{ selector: 'a', count: 1, source, changes, uses }] });
}

function mend(folder: Folder, gaps: Gap[], editable = ['**']): Promise<unknown> {
  const project = new Project(folder.root, editable);
  return tokensImplementer.edit({ project, gaps, signal: new AbortController().signal });
}

type Row = [before: string, wanted: string[], after: string];

function table(file: string, around: (text: string) => string, rows: Row[], others: Record<string, string> = {}): void {
  for (const [before, wanted, after] of rows) {
    test(`${file}: ${before} becomes ${after}`, async ({ folder }) => {
      folder.write(others);
      const [source] = mark(folder, file, around(before.includes('^') ? before : `^${before}`));
      await mend(folder, [gapAt(source, wanted)]);
      expect(folder.read(file)).toBe(around(after));
      if (file === 'app.scss') compileString(folder.read(file), { loadPaths: [folder.root] });
    });
  }
}

const RED = 'rgb(255, 0, 0)|#5b21b6';
const STRAY = 'rgb(255, 0, 0)|#123456';
const padding = (sides: string, change: string): string[] => sides.split(' ').map((side) => `padding-${side}|${change}`);
const ALL = 'top right bottom left';

table(
  'app.scss',
  (text) => `@use "sass:color";\r\n@use "theme" as t;\r\n// é\r\n$bad: red;\r\n@mixin pad($x, $y: 0) { padding: $y $x }\r\na { ${text}; &:hover { top: 0 } }\r\n`,
  [
    ['color: red', [`color|${RED}`], 'color: t.$brand'],
    ['border: t.$thin solid $bad', [`border-top-color|${RED}`], 'border: t.$thin solid t.$brand'],
    ['background: color.adjust($bad, $lightness: 1%)', [`background-color|${STRAY}`], 'background: #123456'],
    ['padding: t.$thin * 8 30px', padding('right left', '30px|24px'), 'padding: t.$thin * 8 t.$space-lg'],
    ['padding: t.$thin + 29px', padding(ALL, '30px|20px'), 'padding: 20px'],
    ['--go: #{$bad}', [`color|${RED}`], '--go: #{t.$brand}'],
    ['$local: red !default', [`color|${RED}`], '$local: #5b21b6 !default'],
    ['font: t.$space-lg serif', ['line-height|normal|1.5'], 'font: #{t.$space-lg}/1.5 serif'],
    ['@include pad(^30px, $y: 30px)', padding('right left', '30px|20px'), '@include pad(20px, $y: 30px)'],
    ['@each $c in red, blue { ^color: $c }', [`color|${RED}`], '@each $c in red, blue { color: $c }'],
  ],
  { '_theme.scss': '$thin: 1px;\n$link: #5b21b6;\n$brand: #5b21b6;\n$radius: 24px;\n$space-lg: 24px;' },
);

table(
  'Card.jsx',
  (text) => `\uFEFF// p-7 é\r\nconst a = <a className="flex ${text} block">p-7</a>;\r\n`,
  [
    ['md:hover:bg-red-500!', [`background-color|${RED}`], 'md:hover:bg-brand!'],
    ['text-[#f00]', [`color|${STRAY}`], 'text-[#123456]'],
    ['bg-red-500/50', ['background-color|rgba(255, 0, 0, 0.5)|rgba(91, 33, 182, 0.5)'], 'bg-brand/50'],
    ['border', [`border-top-color|${RED}`], 'border border-brand'],
    ['p-7', padding(ALL, '28px|24px'), 'p-6'],
    ['p-7', padding('right left', '28px|25px'), 'px-[25px] py-7'],
    ['p-7', padding('top', '28px|24px'), 'p-7 pt-6'],
    ['p-7 pt-2', padding('right bottom left', '28px|24px'), 'p-6 pt-2'],
    ['-mt-7', ['margin-top|-28px|-24px'], '-mt-6'],
    ['gap-7', ['row-gap|28px|24px', 'column-gap|28px|24px'], 'gap-6'],
    ['rounded-t-sm', ['border-top-left-radius|4px|10px', 'border-top-right-radius|4px|10px'], 'rounded-t-card'],
    ['text-4xl', ['font-size|36px|30px', 'line-height|40px|1.2'], 'text-3xl'],
    ['text-base', ['font-size|16px|17px'], 'text-[17px]/normal'],
    ['text-base leading-7', ['font-size|16px|18px'], 'text-lg leading-7'],
    ['font-bold', ['font-weight|700|600'], 'font-semibold'],
    ['font-mono', ['font-family|monospace|"New Face", serif'], 'font-[New_Face,serif]'],
    ['transition', ['transition-duration|150ms|0.2s', 'transition-timing-function|ease|linear'], 'transition duration-200 ease-linear'],
    ['whitespace-nowrap', ['white-space|nowrap|normal'], 'whitespace-normal'],
    ['card', [`color|${RED}`], 'card'],
    ['shadow-lg', ['box-shadow|0 1px red|"+alert(1)+"'], 'shadow-lg'],
  ],
  { 'app.css': '@import "tailwindcss";\n@theme { --color-link: #5b21b6; --color-brand: #5b21b6; --radius-card: 10px }' },
);

table('Three.vue', (text) => `<template><a class="${text}" /></template>`, [['!p-7', padding(ALL, '28px|24px'), '!p-[24px]']], {
  'app.css': '@tailwind utilities;',
});

table('Card.tsx', (text) => `const a = <a style={{ top: 0, ${text} }} />;`, [
  ['padding: 30', padding(ALL, '30px|24px'), 'padding: 24'],
  ['padding: 30', padding('right left', '30px|24px'), "padding: '30px 24px'"],
  ['lineHeight: 2', ['line-height|32px|1.5'], 'lineHeight: 1.5'],
  ['lineHeight: 3', ['line-height|48px|24px'], "lineHeight: '24px'"],
  ['"backgroundColor": "red"', [`background-color|${RED}`], '"backgroundColor": "#5b21b6"'],
  ['fontFamily: "Old"', ['font-family|Old|"New Face", serif'], `fontFamily: "'New Face', serif"`],
  ['color: tint', [`color|${RED}`], 'color: tint'],
]);

table('page.html', (text) => `<p ${text}>red</p>`, [
  ['style="top: 0; ^font-family: Old"', ['font-family|Old|"New Face"'], `style="top: 0; font-family: 'New Face'"`],
  ['fill="^red"', [`fill|${RED}`], 'fill="#5b21b6"'],
]);

table('show.erb', (text) => `<p style="top: <%= y %>; ${text}">red</p>`, [['color: red', [`color|${RED}`], 'color: #5b21b6']]);

table('wide.css', (text) => `a { ${text} }`, [
  ['min-width: 40rem', ['min-width|640px|min(640px, 100%)'], 'min-width: min(40rem, 100%)'],
  ['width: 100vw', ['width|375px|min(375px, 100%)'], 'width: 100%'],
]);

const OVERFLOWS: [file: string, before: string, remedy: string, after: string][] = [
  ['a.css', '^a {\r\n\ttop: 0;\r\n}', 'overflow-wrap|anywhere', 'a {\r\n\ttop: 0;\r\n\toverflow-wrap: anywhere;\r\n}'],
  ['a.css', '^img{top:0}', 'max-width|100%', 'img{top:0;max-width: 100%}'],
  ['a.css', 'a { ^flex-wrap: nowrap }', 'flex-wrap|wrap', 'a { flex-wrap: wrap }'],
  ['a.jsx', '<nav className="^flex gap-2" />', 'flex-wrap|wrap', '<nav className="flex flex-wrap gap-2" />'],
  [
    'a.css',
    'a { ^grid-template-columns: 300px repeat(2, 1fr) }',
    'grid-template-columns|columns that fit',
    'a { grid-template-columns: minmax(0, 300px) repeat(2, minmax(0, 1fr)) }',
  ],
  [
    'a.css',
    'a { ^grid-template-columns: repeat(auto-fit, minmax(25rem, 1fr)) }',
    'grid-template-columns|columns that fit',
    'a { grid-template-columns: repeat(auto-fit, minmax(min(25rem, 100%), 1fr)) }',
  ],
];

for (const [file, before, remedy, after] of OVERFLOWS) {
  test(`an overflow is mended with ${after}`, async ({ folder }) => {
    const [source] = mark(folder, file, before);
    const [property, target] = remedy.split('|');
    const occurrences = [{ selector: 'a', count: 1, source }];
    await mend(folder, [gapOf({ criterion: 'responsive', property, current: 'normal', target, occurrences })]);
    expect(folder.read(file)).toBe(after);
  });
}

test('gaps that need different values of one variable do not share it any more', async ({ folder }) => {
  const [definition, first, second] = mark(folder, 'a.css', ':root { ^--go: red } a { ^color: var(--go) } b { ^color: var(--go) }');
  await mend(folder, [gapAt(definition, [`color|${RED}`], [first as Location]), gapAt(definition, [`color|${STRAY}`], [second as Location])]);
  expect(folder.read('a.css')).toBe(':root { --go: #5b21b6 } a { color: var(--go) } b { color: #123456 }');
});

for (const [other, isKept] of [
  ['b { font-size: $size }', true],
  ['b { margin: $size * 2 }', true],
  ['$icon: $size; b { width: $icon }', true],
  ['b { gap: $size; width: $size-lg }', false],
] as const) {
  test(`a variable is ${isKept ? 'kept' : 'changed'} beside ${other}`, async ({ folder }) => {
    folder.write({ 'other.scss': other });
    const [definition, ...uses] = mark(folder, 'a.scss', '^$size: 18px; a { ^padding: $size }');
    await mend(folder, [gapAt(definition, padding(ALL, '18px|16px'), uses)]);
    expect(folder.read('a.scss')).toBe(isKept ? '$size: 18px; a { padding: 16px }' : '$size: 16px; a { padding: $size }');
  });
}

test('a variable in a file that may not be edited is replaced where it is used', async ({ folder }) => {
  const [definition] = mark(folder, 'vendor.css', ':root { ^--go: red }');
  const uses = mark(folder, 'a.css', 'a { ^color: var(--go) }');
  await mend(folder, [gapAt(definition, [`color|${RED}`], uses)], ['a.css']);
  expect([folder.read('vendor.css'), folder.read('a.css')]).toEqual([':root { --go: red }', 'a { color: #5b21b6 }']);
});
