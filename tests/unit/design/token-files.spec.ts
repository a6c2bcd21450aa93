import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { defineConfig, parse } from '@terrazzo/parser';
import fc from 'fast-check';
import { toStylesheet } from '../../../src/design/export/css.js';
import { toDesignTokens } from '../../../src/design/export/dtcg.js';
import { defaultValue } from '../../../src/design/interpret/tailwind.js';
import { loadDesign, loadDesignFrom } from '../../../src/design/load.js';
import { SCALES } from '../../../src/design/words/tailwind-theme.js';
import type { Design } from '../../../src/model/design.js';
import { test } from '../../support/folder.js';
import { COMPLETE, frontMatter, named, read, shown, values } from './read.js';

const inPackage = (path: string): string => fileURLToPath(new URL(`../../../node_modules/${path}`, import.meta.url));

test('design tokens of 2025.10 and with string values', async () => {
  const px = (value: number): object => ({ value, unit: 'px' });
  const tokens = {
    color: {
      $type: 'color',
      ink: { $value: { colorSpace: 'oklch', components: [0.2, 0.02, 250] } },
      bg: { $value: '#FAFAFA' },
      link: { $value: '{color.ink}' },
      focus: { $ref: '#/color/bg/$value' },
      orange: { $value: '#ee7711', $deprecated: true },
    },
    space: { md: { $type: 'dimension', $value: px(16) }, lg: { $type: 'dimension', $value: '2rem' } },
    body: {
      $type: 'typography',
      $value: { fontFamily: ['Lora', 'serif'], fontSize: px(18), fontWeight: 'bold', lineHeight: 1.5 },
    },
    lift: {
      $type: 'shadow',
      $value: [{ color: '{color.bg}', offsetX: px(0), offsetY: px(2), blur: px(4), spread: px(0) }],
    },
    quick: { $type: 'duration', $value: { value: 120, unit: 'ms' } },
    snap: { $type: 'cubicBezier', $value: [0.2, 0, 0, 1] },
  };
  const design = await read(JSON.stringify(tokens, null, 2));
  expect(named(design)).toMatchObject({
    'color link': 'oklch(0.2 0.02 250)',
    'color focus': '#fafafa',
    'spacing md': '16px',
    'spacing lg': '2rem',
    'fontFamily body': 'Lora, serif',
    'fontSize body': '18px',
    'fontWeight body': '700',
    'shadow lift': '0px 2px 4px 0px #fafafa',
    'duration quick': '120ms',
    'easing snap': 'cubic-bezier(0.2, 0, 0, 1)',
  });
  expect(design).toMatchObject({ warnings: [], forbidden: [{ value: '#ee7711' }], textStyles: [{ role: 'body' }] });
  expect(design.tokens[0]?.source.line).toBe(4);
});

test('custom properties with themes, channels and an inline theme', async ({ folder }) => {
  folder.write({
    'globals.css': `@layer base {
  :root { --background: 0 0% 100%; --foreground: 220 40% 10%; --radius: 0.5rem }
  .dark { --background: 220 40% 10%; --foreground: 0 0% 98% }
  .card { --local: #ff00ff; color: #00ff00 }
}
@theme inline { --color-background: hsl(var(--background)); --radius-sm: calc(var(--radius) - 4px) }`,
  });
  const design = await loadDesignFrom('globals.css', folder.root);
  expect(shown(design.roles.canvas)).toEqual(['hsl(0 0% 100%)@light', 'hsl(220 40% 10%)@dark']);
  expect(values(design, 'radius')).toEqual(['0.5rem', 'calc(0.5rem - 4px)']);
  expect(values(design, 'color')).toHaveLength(4);
});

test('what :root shares with the light theme holds in the dark one, unless that sets it again', async () => {
  const design = await read(
    ':root, [data-theme=light] { --bg: #ffffff; --radius: 6px }\n[data-theme=dark] { --bg: #000000 }',
  );
  expect(values(design, 'color')).toEqual(['#ffffff@light', '#000000@dark']);
  expect(values(design, 'radius')).toEqual(['6px']);
});

test('a stylesheet with only local properties says where they belong', async ({ folder }) => {
  folder.write({ 'app.css': '.shop { --ink: #111111 }' });
  await expect(loadDesignFrom('app.css', folder.root)).rejects.toThrow('app.css:1: Custom properties on ".shop"');
});

test('the sets and sums of Tokens Studio', async () => {
  const step = (value: string): object => ({ value, type: 'spacing' });
  const core = {
    gap: { s: step('4'), m: step('{gap.s} * 3'), l: step('({gap.m} + 2px)*2') },
    sea: { value: '#2244cc', type: 'color' },
  };
  const design = await read(JSON.stringify({ core, app: { veil: { value: 'rgba({sea}, 0.5)', type: 'color' } } }));
  expect(values(design, 'spacing')).toEqual(['4px', '12px', '28px']);
  expect(values(design, 'color')).toEqual(['#2244cc', 'rgba(34, 68, 204, 0.5)']);
  expect(design.warnings).toEqual([]);
});

test('listed tokens give their values, and not their ids, slugs or types', async () => {
  const variables = [{ name: 'color/sea', type: 'COLOR', valuesByMode: { '1:0': { r: 0, g: 0.2, b: 1, a: 1 } } }];
  const { tokens } = await read(JSON.stringify({ variables, spacing: [{ name: 'Tight', slug: '20', size: '6px' }] }));
  expect(tokens.map(({ value }) => value).sort()).toEqual(['6px', 'rgb(0 51 255)']);
});

test("Tailwind's pairs of size and line height", async () => {
  const design = await read(
    JSON.stringify({ fontSize: { sm: ['14px', { lineHeight: '20px' }], lg: ['18px', '28px'] } }),
  );
  expect(values(design, 'fontSize')).toEqual(['14px', '18px']);
  expect(values(design, 'lineHeight')).toEqual(['20px', '28px']);
});

test('a script is read as text, key by key', async ({ folder }) => {
  folder.write({
    'theme.ts':
      "export const colors = {\n  primary: '#117755',\n  text: '#111827',\n};\nexport const spacing = {\n  sm: 8,\n};",
  });
  expect(named(await loadDesignFrom('theme.ts', folder.root))).toEqual({
    'color primary': '#117755',
    'color text': '#111827',
    'spacing sm': '8px',
  });
});

test('a token file beside the document fills in what the document leaves out, and overrules nothing', async ({
  folder,
}) => {
  folder.write({
    'a/DESIGN.md': '## Colors\n- Accent: #112233\n- Rule: var(--rule)',
    'a/tokens.css': ':root {\n--accent: #445566;\n--rule: #dddddd }',
  });
  const design = await loadDesignFrom('a/DESIGN.md', folder.root);
  expect(values(design, 'color')).toEqual(['#112233', '#dddddd']);
  expect(design.files).toEqual([folder.path('a/DESIGN.md'), folder.path('a/tokens.css')]);
  expect(design.warnings).toMatchObject([
    { message: expect.stringContaining('a/DESIGN.md:2'), source: { file: 'a/tokens.css', line: 2 } },
  ]);
});

test('a link to a stylesheet is followed, but not out of the project', async ({ folder }) => {
  folder.write({
    'app/DESIGN.md': 'See [the styles](src/site.css).',
    'app/src/site.css': ':root { --ink: #112233 }',
    'app/out.md': 'See ../tokens.css',
    'tokens.css': ':root { --ink: #445566 }',
  });
  expect(values(await loadDesignFrom('DESIGN.md', folder.path('app')), 'color')).toEqual(['#112233']);
  await expect(loadDesignFrom('out.md', folder.path('app'))).rejects.toThrow('nothing to check');
});

test("Tailwind names take the project's theme, which adds no tokens", async ({ folder }) => {
  folder.write({
    'DESIGN.md': '## Shapes\n- Cards: `rounded-lg bg-brand`',
    'src/app.css': '@theme { --radius-lg: 14px; --color-brand: #336699; --color-other: #ff0000 }',
  });
  const { tokens } = await loadDesignFrom('DESIGN.md', folder.root);
  expect(tokens.map(({ value }) => value).sort()).toEqual(['#336699', '14px']);
});

test("Tailwind's theme file is a design, and agrees with our copy of its values", async () => {
  const file = inPackage('tailwindcss/theme.css');
  expect(named(await loadDesign(file))).toMatchObject({
    'fontSize 2xl': '1.5rem',
    'radius lg': '0.5rem',
    'breakpoint md': '48rem',
    'fontWeight bold': '700',
    'lineHeight snug': '1.375',
  });
  for (const [, name = '', value = ''] of readFileSync(file, 'utf8').matchAll(/^ {2}--([\w-]+): (.+);/gm)) {
    if (/^color-\w+-/.test(name) || (name in SCALES && !name.startsWith('color')))
      expect(defaultValue(name), name).toBe(value.replace('none', '0'));
  }
});

test('the token files of open-props and Primer', async () => {
  expect(named(await loadDesign(inPackage('open-props/open-props.min.css')))).toMatchObject({
    'color gray-0': '#f8f9fa',
    'radius 2': '5px',
    'spacing size-3': '1rem',
    'fontSize font-size-1': '1rem',
  });
  expect(values(await loadDesign(inPackage('open-props/open-props.tokens.json')), 'color')).toContain('#f8f9fa');
  const primer = await loadDesign(inPackage('@primer/primitives/dist/css/functional/themes/light.css'));
  expect([primer.roles.canvas, primer.roles.text].map(shown)).toEqual([['#ffffff'], ['#1f2328']]);
});

test('the DTCG export is valid to Terrazzo', async () => {
  const design = await read(COMPLETE);
  const source = { filename: new URL('file:///tokens.json'), src: JSON.stringify(toDesignTokens(design)) };
  const { tokens } = await parse([source], { config: defineConfig({}, { cwd: new URL('file:///') }) });
  expect(Object.keys(tokens)).toHaveLength(design.tokens.length);
});

test('an export reads back the same @slow', async () => {
  const name = fc.constantFrom(
    'sm',
    'card',
    'text-muted',
    'border',
    'icon',
    'display',
    '2xl',
    'hover',
    'value',
    'old',
    '見出し',
  );
  const hex = fc.nat(0xffffff).map((number) => `#${number.toString(16).padStart(6, '0')}`);
  const color = fc.oneof(
    hex,
    fc.constantFrom('oklch(0.6 0.1 200)', 'rgba(10, 20, 30, 0.5)'),
    fc.record({ light: hex, dark: hex }),
  );
  const length = fc.oneof(
    fc.nat(400).map((size) => `${size}px`),
    fc.constantFrom('1.25rem', 'clamp(1rem, 2vw, 3rem)'),
  );
  const style = fc.record({
    fontFamily: fc.constantFrom('Lora', '"Source Sans 3", sans-serif'),
    fontSize: length,
    fontWeight: fc.constantFrom(400, 650),
    lineHeight: fc.constantFrom(1.5, '24px', 'normal'),
    letterSpacing: fc.constantFrom('-0.02em', '0.5px', 'normal'),
  });
  const group = <T>(value: fc.Arbitrary<T>): fc.Arbitrary<object> =>
    fc.dictionary(name, value, { minKeys: 1, maxKeys: 4 });
  const designs = fc.record({
    colors: group(color),
    rounded: group(length),
    spacing: group(length),
    typography: group(style),
  });
  const body = COMPLETE.slice(COMPLETE.indexOf('## Layout')).concat(
    '\nSome headings are in a pale blue (#aabbcc) as well.',
  );
  const essence = ({ tokens }: Design): string[] =>
    [...new Set(tokens.map((token) => `${token.group} ${shown([token])}`))].sort();

  await fc.assert(
    fc.asyncProperty(designs, async (groups) => {
      const design = await frontMatter(
        Object.entries(groups)
          .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
          .join('\n'),
        body,
      );
      expect(essence(await read(toStylesheet(design)))).toEqual(essence(design));
      expect(essence(await read(JSON.stringify(toDesignTokens(design), null, 2)))).toEqual(essence(design));
    }),
    { seed: 11, numRuns: 60 },
  );
});
