import { expect } from '@playwright/test';
import { compileString } from 'sass';
import { test } from '../../support/folder.js';
import { gapOf } from '../../support/results.js';
import { ALL, gapAt, mark, mend, padding, RED, STRAY } from './mending.js';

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

table(
  'app.scss',
  (text) =>
    `@use "sass:color";\r\n@use "theme" as t;\r\n// é\r\n$bad: red;\r\n@mixin pad($x, $y: 0) { padding: $y $x }\r\na { ${text}; &:hover { top: 0 } }\r\n`,
  [
    ['color: red', [`color|${RED}`], 'color: t.$brand'],
    ['border: t.$thin solid $bad', [`border-top-color|${RED}`], 'border: t.$thin solid t.$brand'],
    ['background: color.adjust($bad, $lightness: 1%)', [`background-color|${STRAY}`], 'background: #123456'],
    ['padding: t.$thin * 8 30px', padding('right left', '30px|24px'), 'padding: t.$thin * 8 t.$space-lg'],
    ['padding: t.$thin + 29px', padding(ALL, '30px|20px'), 'padding: 20px'],
    [
      'padding: 30px min(t.$thin, 2px) + 2px',
      padding('top bottom', '30px|20px'),
      'padding: 20px min(t.$thin, 2px) + 2px',
    ],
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
    ['leading-7 ^md:text-4xl', ['font-size|36px|30px'], 'leading-7 md:text-3xl'],
    ['md:[color:red]', [`color|${STRAY}`], 'md:[color:#123456]'],
    ['font-bold', ['font-weight|700|600'], 'font-semibold'],
    ['font-mono', ['font-family|monospace|"New Face", serif'], 'font-[New_Face,serif]'],
    [
      'transition',
      ['transition-duration|150ms|0.2s', 'transition-timing-function|ease|linear'],
      'transition duration-200 ease-linear',
    ],
    ['whitespace-nowrap', ['white-space|nowrap|normal'], 'whitespace-normal'],
    ['card', [`color|${RED}`], 'card'],
    ['shadow-lg', ['box-shadow|0 1px red|"+alert(1)+"'], 'shadow-lg'],
  ],
  {
    'app.css': '@import "tailwindcss";\n@theme { --color-link: #5b21b6; --color-brand: #5b21b6; --radius-card: 10px }',
  },
);

table(
  'Three.vue',
  (text) => `<template><a class="${text}" /></template>`,
  [['!p-7', padding(ALL, '28px|24px'), '!p-[24px]']],
  {
    'app.css': '@tailwind utilities;',
  },
);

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

table('show.erb', (text) => `<p style="top: <%= y %>; ${text}">red</p>`, [
  ['color: red', [`color|${RED}`], 'color: #5b21b6'],
]);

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

const ADDITIONS: [file: string, before: string, wanted: string[], after: string][] = [
  [
    'a.css',
    ':root { --brand: #5b21b6 } ^a { top: 0 }',
    [`color|${RED}`],
    ':root { --brand: #5b21b6 } a { top: 0; color: var(--brand) }',
  ],
  ['a.css', '^a {\n  top: 0;\n}', padding(ALL, '0px|8px'), 'a {\n  top: 0;\n  padding: 8px;\n}'],
  ['a.jsx', '<a className="^text-xl" />', [`color|${STRAY}`], '<a className="text-xl text-[#123456]" />'],
  ['a.jsx', '<a className="^flex" />', padding('left right', '0px|8px'), '<a className="flex px-[8px]" />'],
  ['a.jsx', '<p id="a"><^a>Words</a></p>', [`color|${STRAY}`], '<p id="a"><a>Words</a></p>'],
];

for (const [file, before, wanted, after] of ADDITIONS) {
  test(`what nothing sets is added: ${after}`, async ({ folder }) => {
    const gap = gapAt(mark(folder, file, before)[0], wanted);
    const action = { kind: file.endsWith('css') ? 'add-declaration' : 'add-class', property: gap.property } as const;
    await mend(folder, [{ ...gap, occurrences: gap.occurrences.map((one) => ({ ...one, action })) }]);
    expect(folder.read(file)).toBe(after);
  });
}

test('a state with no rule gets one, and the resting value stays', async ({ folder }) => {
  const sources = [
    ...mark(folder, 'a.css', 'a, b {\n  ^background: red;\n}\n'),
    ...mark(folder, 'a.jsx', '<a className="^bg-red-500" />'),
  ];
  const action = { kind: 'add-state-rule', state: 'hover' } as const;
  const occurrences = sources.map((source) => ({ selector: 'a', count: 1, source, action }));
  const gap = gapOf({
    severity: 'blocker',
    property: 'background-color',
    current: 'red',
    target: '#123456',
    occurrences,
  });
  await mend(folder, [{ ...gap, state: 'hover' }]);
  expect(folder.read('a.css')).toBe(
    'a, b {\n  background: red;\n}\na:hover, b:hover {\n  background-color: #123456;\n}\n',
  );
  expect(folder.read('a.jsx')).toBe('<a className="bg-red-500 hover:bg-[#123456]" />');
});
