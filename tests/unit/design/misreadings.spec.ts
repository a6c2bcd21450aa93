import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { loadDesign } from '../../../src/design/load.js';
import type { Design } from '../../../src/model/design.js';
import { frontMatter, read, shown, values } from './read.js';

const COLORS = ['#fbf7ef', '#2b2118', '#b4532a', '#e4dac8', '#6e6253'];
const PALETTE = `## Colors\n\n${['Background', 'Text', 'Accent', 'Border', 'Muted'].map((name, index) => `- ${name}: ${COLORS[index]}`).join('\n')}\n\n`;

async function withTokenFile(markdown: string, colors: string[]): Promise<Design> {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  const declarations = colors.map((color, index) => `--color-c${index}: ${color};`).join('\n');
  const steps = '--space-1: 5px;\n--space-2: 15px;\n--space-3: 25px;\n--space-4: 45px;';
  writeFileSync(join(folder, 'tokens.css'), `:root {\n${declarations}\n${steps}\n}`);
  writeFileSync(join(folder, 'DESIGN.md'), `${PALETTE}${markdown}\n`);
  return loadDesign(join(folder, 'DESIGN.md'));
}

test.describe('a token stylesheet', () => {
  test("that has the document's palette gives its scales", async () => {
    const { scales, warnings } = await withTokenFile('See `tokens.css`.', COLORS);
    expect([scales.spacing, warnings]).toEqual(['whole', []]);
  });

  test('that has another palette gets a warning', async () => {
    const earlier = ['#0b1530', '#dfe8ff', '#3fa9f5', '#22345e', '#8fa3cf'];
    const { warnings } = await withTokenFile('See `tokens.css`.', earlier);
    expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('may be out of date')]);
  });

  for (const sentence of ['`tokens.css` is no longer used.', 'Leave the legacy `css/tokens.css` alone.'])
    test(`is not read after: ${sentence}`, async () => {
      expect(values(await withTokenFile(sentence, COLORS), 'spacing')).toEqual([]);
    });
});

test('the type of some content or of some data is no font', async () => {
  const table = '| Page | Content type |\n|---|---|\n| About | Essay + two photos |';
  const data = '## Data\n\n```json\n{\n  "type": "Recipe"\n}\n```';
  expect(values(await read(`${PALETTE}## Pages\n\n${table}\n\n${data}`), 'fontFamily')).toEqual([]);
});

test("a font's licence and source are no fonts", async () => {
  const design = await frontMatter(
    'typography:\n  body:\n    family: Karla\n    license: OFL\n    source: fonts.test/Karla+Sans',
  );
  expect(values(design, 'fontFamily')).toEqual(['Karla']);
});

test('a column of sizes with line heights gives both', async () => {
  const { textStyles } = await read(
    `${PALETTE}## Typography\n\n| Style | px / line-height |\n|---|---|\n| H2 | 30px / 1.2 |`,
  );
  expect([shown(textStyles[0]?.style['font-size']), shown(textStyles[0]?.style['line-height'])]).toEqual([
    ['30px'],
    ['1.2'],
  ]);
});

test('rems with their pixels on a larger root are one size', async () => {
  const design = await read(`${PALETTE}## Typography\n\n- H2: 2rem / 36px\n- Body: 1rem / 26px`);
  expect(values(design, 'lineHeight')).toEqual(['26px']);
});

test('a remark in brackets is no second padding', async () => {
  const { parts } = await read(`${PALETTE}## Buttons\n\n- Padding: 8px 16px (2rem vertical in the old kit)`);
  expect(parts.flatMap(({ resting }) => shown(resting['padding-block']))).toEqual([]);
});

test('white that a sentence gives to text is in the palette', async () => {
  expect(values(await read(`${PALETTE}Use white for large text.`), 'color')).toContain('#ffffff');
});

test("one variant's hit area is not every control's", async () => {
  const { accessibility } = await read(`${PALETTE}## Components\n\n### Primary button\n\n- Min hit area: 48px`);
  expect(accessibility.targetSize).toBeUndefined();
});

test("a section's heading that is listed among the components is a text style", async () => {
  const { textStyles } = await read(
    `${PALETTE}## Components\n\n### Section headers\n\n#### Heading (h2)\n\n- Font size: 38px`,
  );
  expect(textStyles).toMatchObject([{ role: 'h2', style: { 'font-size': [{ value: '38px' }] } }]);
});

test.describe('what a title gives to one thing', () => {
  for (const title of ['Hero', '4. Logo usage', 'Icons & imagery'])
    test(`is no ban for the page: ${title}`, async () => {
      const { effectBans, unenforced } = await read(`${PALETTE}## ${title}\n\n- No gradients or shadows.`);
      expect([effectBans.length, unenforced.length]).toEqual([0, 1]);
    });

  test('is a ban where it says so, or where the title has a wider topic too', async () => {
    const text = '## Hero\n\n- No gradients anywhere.\n\n## Depth and imagery\n\n- No shadows.';
    expect((await read(PALETTE + text)).effectBans.map(({ value }) => value)).toEqual(['gradient', 'shadow']);
  });

  test("is neither the page's width nor its type", async () => {
    const { layout, textStyles } = await read(`${PALETTE}## Charts\n\n- Max width: 640px\n- Body: 12px`);
    expect([layout.containerWidth, textStyles]).toEqual([undefined, []]);
  });
});

test('the room between paragraphs is no font size', async () => {
  const design = await read(`${PALETTE}## Typography\n\n- Body: 17px, with 24px between paragraphs`);
  expect(values(design, 'fontSize')).toEqual(['17px']);
});

test('a list that says it has only some values is no scale', async () => {
  const { scales } = await read(
    `${PALETTE}## Type\n\n- Weights: mostly 400 and 600\n\n## Radius\n\n- Scale: 2px, 6px, 12px, etc.`,
  );
  expect([scales.fontWeight, scales.radius]).toEqual(['partial', 'partial']);
});

test('a quoted word that describes a font is no font', async () => {
  const design = await read(
    `${PALETTE}## Typography\n\n- **Display (Space Grotesk):** Wide and calm. It lends a "Nordic" air to titles.`,
  );
  expect(values(design, 'fontFamily')).toEqual(['Space Grotesk']);
});

test("a row's number is no value", async () => {
  const table = '| # | Issue | Fix |\n|---|---|---|\n| 2 | Parcel tracking | Move it up |';
  expect(values(await read(`${PALETTE}## Review\n\n${table}`), 'letterSpacing')).toEqual([]);
});
