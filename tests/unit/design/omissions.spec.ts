import { expect } from '@playwright/test';
import { test } from '../../support/folder.js';
import { frontMatter, named, values, warned } from './read.js';
import { color, json, project, size } from './token-project.js';

const PALETTE = { ink: color('#112233'), paper: color('#fafafa') };

test("Style Dictionary's colours may be objects of channels", async () => {
  const design = await json({
    color: {
      sea: { value: { h: 200, s: 50, l: 40 } },
      mist: { value: { h: 200, s: 0.5, l: '40%', a: 0.5 } },
      leaf: { value: { h: 120, s: 100, v: 40 } },
      rust: { value: { r: '60%', g: '20%', b: '0%' } },
      night: { value: { r: 10, g: 20, b: 90 } },
      print: { value: { c: 10, m: 20, y: 30, k: 0 } },
    },
  });
  expect(values(design, 'color')).toEqual([
    '#337799',
    'rgba(51, 119, 153, 0.5)',
    '#006600',
    '#993300',
    'rgb(10 20 90)',
  ]);
  expect(warned(design)).toEqual([expect.stringContaining('"color.print" can\'t be read')]);
});

test("a shadow's colour may be a token with an opacity, and a clear shadow is no fault", async () => {
  const shadow = (value: unknown): object => ({ type: 'boxShadow', value });
  const design = await json({
    brand: { type: 'color', value: '#3366cc' },
    low: shadow({ x: 0, y: 2, blur: 4, color: 'rgba({brand},0.3)' }),
    high: shadow('0 8px 16px rgba({brand}, 20%)'),
    flat: shadow({ x: 0, y: 0, blur: 0, color: '#00000000' }),
  });
  expect(values(design, 'shadow')).toEqual([
    '0px 2px 4px rgba(51, 102, 204, 0.3)',
    '0 8px 16px rgba(51, 102, 204, 0.2)',
  ]);
  expect(design).toMatchObject({ warnings: [], scales: { shadow: 'whole' } });
});

test('the lengths whose purpose is not said get one warning for each file', async ({ folder }) => {
  const design = await json({
    thing: size('13px'),
    numbers: Object.fromEntries([2, 4, 6, 8, 12].map((step) => [step, { $type: 'number', $value: step }])),
    radius: { s: size('{numbers.4}') },
    border: { thin: size('1px') },
    icon: { size: size('20px') },
    spinner: { size: size('24px') },
  });
  expect(warned(design)).toEqual([
    expect.stringMatching(/:2 "thing", "numbers.2", "numbers.6" and 2 more are left out.*"spacing"/),
  ]);
  const files = {
    'a.scss': '$step: 4px;\n$radius: $step;\n$whatsit: 13px;\n$border-width: 1px;',
    'b.json': { radius: '4px', whatsit: '13px' },
  };
  expect(warned(await project(folder, files, Object.keys(files)))).toEqual([
    expect.stringContaining('a.scss:3 "$whatsit" is left out'),
    expect.stringContaining('b.json:3 "whatsit" is left out'),
  ]);
});

const SASS = '$ink: #112233;\n$paper: #fafafa;\n$radius: 4px;\n';
const CSS = '--ink: #112233; --paper: #fafafa; --radius: 4px;';
const LOST_COLORS: [string, string, object | string][] = [
  ['an invalid value', 'a.json', { accent: color('#12') }],
  ['a missing alias', 'a.json', { accent: color('{nowhere}') }],
  ['a cycle', 'a.json', { one: color('{two}'), two: color('{one}') }],
  ['an alias with no type', 'a.json', { hues: { sea: { value: '#336699' }, sky: { value: '{nowhere}' } } }],
  ["an error of Sass's", 'a.scss', `${SASS}$link-color: $nowhere;`],
  ['a function that Sass lacks', 'a.scss', `${SASS}$hover: shade($ink, 10%);`],
  ['a missing variable', 'a.css', `:root { ${CSS} --accent: var(--blue-9); }`],
  ['a call', 'a.ts', "export default { radius: '4px', colors: { ink: '#123', paper: '#fff', sea: pick() } };"],
];
for (const [cause, name, content] of LOST_COLORS) {
  test(`a scale that loses a token to ${cause} is partial, and the others stay whole`, async ({ folder }) => {
    const file = typeof content === 'string' ? content : { ...PALETTE, radius: size('4px'), ...content };
    expect((await project(folder, { [name]: file }, name)).scales).toEqual({ color: 'partial', radius: 'whole' });
  });
}

test('a scale stays whole if the document says so, or if no value was lost', async ({ folder }) => {
  const files = {
    'DESIGN.md': '---\nscales: { color: whole }\n---\n',
    'tokens.json': { ...PALETTE, accent: color('#12') },
    'a.css': `:root { ${CSS} }\n@theme inline { --color-ring: var(--ring); }`,
    'a.scss': `${SASS}$all: (text: rgba(1, 2, 3, var(--text-opacity)), radius: var(--r));\n:root { --r: 4px }`,
  };
  for (const name of ['DESIGN.md', 'a.css', 'a.scss'])
    expect((await project(folder, files, name)).scales, name).toMatchObject({ color: 'whole' });
});

test("a shadow's colour alone is no whole palette", async () => {
  expect((await frontMatter('shadows: { sm: "0 1px 2px #00000033" }')).scales.color).toBe('partial');
});

test('a small line height in front matter is read as it stands', async () => {
  const design = await frontMatter('typography:\n  h1: { fontSize: 56px, lineHeight: 0.47 }');
  expect(named(design)).toMatchObject({ 'lineHeight h1': '0.47' });
});
