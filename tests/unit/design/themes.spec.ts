import { expect } from '@playwright/test';
import { loadDesign, loadDesignFrom } from '../../../src/design/load.js';
import type { Design } from '../../../src/model/design.js';
import { configure } from '../../../src/run/config.js';
import { readCall } from '../../../src/run/score.js';
import { type Folder, test } from '../../support/folder.js';
import { named, shown, values, warned } from './read.js';

function script(folder: Folder, text: string, name = 'theme.ts'): Promise<Design> {
  folder.write({ [name]: text });
  return loadDesignFrom(name, folder.root);
}

const MUI = `import { createTheme } from '@mui/material/styles';
import { brand } from './brand.js';

export const theme = createTheme({
  palette: {
    primary: { main: brand[500], light: '#7fb2e5', dark: '#05305c' },
    background: { default: '#f6f6f1' },
    text: { primary: '#20242c' },
  },
  spacing: 6,
  shape: { borderRadius: 10 },
  typography: { fontFamily: ['Lora', 'serif'].join(','), h1: { fontSize: 40, lineHeight: 1.2 } },
  components: { MuiChip: { styleOverrides: { root: { borderRadius: 99 } } } },
});`;
const BRAND = "export const brand = {\n  500: '#1166bb',\n} as const;";

test("MUI's groups keep their names and their meaning", async ({ folder }) => {
  folder.write({ 'brand.ts': BRAND });
  const design = await script(folder, MUI);
  expect(named(design)).toMatchObject({
    'color primary-main': '#1166bb',
    'color primary-dark': '#05305c',
    'radius border-radius': '10px',
    'fontFamily font-family': 'Lora, serif',
    'fontSize h1': '40px',
    'lineHeight h1': '1.2',
  });
  expect(design).toMatchObject({ library: 'mui', themes: [], warnings: [], components: [] });
  expect(design.layout.baseUnit).toMatchObject({ value: '6px', source: { file: 'theme.ts', line: 10 } });
  expect(values(design, 'spacing')).toContain('9px');
  expect([design.roles.canvas, design.roles.text].map(shown)).toEqual([['#f6f6f1'], ['#20242c']]);
  expect(design.tokens.find(({ value }) => value === '#20242c')?.key).toBe('palette.text.primary');
  expect(design.tokens.find(({ value }) => value === '99px')?.subject).toBe('MuiChip');
  expect(design.files).toEqual([folder.path('theme.ts'), folder.path('brand.ts')]);

  folder.write({ 'brand.ts': BRAND.replace('#1166bb', '#aa2200') });
  expect(shown((await loadDesignFrom('theme.ts', folder.root)).roles.primary)).toEqual(['#aa2200']);
});

test("a value that the theme doesn't have is quoted as a default or as a multiple", async ({ folder }) => {
  folder.write({
    'brand.ts': BRAND,
    'node_modules/@mui/material/styles.js': `exports.createTheme = (theme) =>
      ({ ...theme, palette: { secondary: { main: '#9c27b0' }, ...theme.palette } });`,
  });
  const { tokens } = await script(folder, MUI);
  const quoteOf = (value: string): string | undefined => tokens.find((one) => one.value === value)?.quote;
  expect(['#f6f6f1', '#9c27b0', '9px', '20px'].map(quoteOf)).toEqual([
    'palette.background.default: #f6f6f1',
    "MUI's default for palette.secondary.main is #9c27b0",
    '9px is 1.5 times the spacing unit of 6px',
    '20px is 2 times the base radius of 10px',
  ]);
});

test('a script is never run, and what only running it would give is a warning with its line', async ({ folder }) => {
  const design = await script(
    folder,
    `import { writeFileSync } from 'node:fs';
import { createTheme } from '@mui/material';
writeFileSync(${JSON.stringify(folder.path('ran'))}, '');
export default createTheme({ palette: {
  primary: { main: '#1166bb' }, error: { main: '#cc2222' },
  secondary: { main: process.env.ACCENT },
} });`,
  );
  expect(folder.has('ran')).toBe(false);
  expect(warned(design)).toEqual([expect.stringMatching(/^theme.ts:6 `process.env.ACCENT` can't be worked out/)]);
  expect(design.scales.color).toBe('partial');
  await expect(script(folder, 'export const a = {\n  b: ,\n};')).rejects.toThrow('theme.ts:2: invalid script');
  await expect(script(folder, 'const f = () => f();\nexport const colors = f();')).rejects.toThrow('`f()`');
});

test('two exports, colour schemes and a function of the mode are all themes', async ({ folder }) => {
  const palette = (ground: string): string => `{ background: { default: ${ground} }, primary: { main: '#1166bb' } }`;
  const [light, dark] = [palette("'#ffffff'"), palette("'#111111'")];
  for (const text of [
    `export const day = createTheme({ palette: ${light} });\nexport const darkTheme = createTheme({ palette: ${dark} });`,
    `export default createTheme({ colorSchemes: { dark: { palette: ${dark} }, light: { palette: ${light} } } });`,
    `export function themeFor(mode: string) { return createTheme({ palette: ${palette("mode === 'dark' ? '#111111' : '#ffffff'")} }); }`,
  ]) {
    const design = await script(folder, `import { createTheme } from '@mui/material';\n${text}`);
    expect(design.themes, text).toEqual(['light', 'dark']);
    expect(shown(design.roles.canvas), text).toEqual(['#ffffff@light', '#111111@dark']);
  }
});

test("Mantine's shades, sizes and headings", async ({ folder }) => {
  const shades = Array.from({ length: 10 }, (_, index) => `#1166b${index}`);
  const design = await script(
    folder,
    `import { createTheme, rem } from '@mantine/core';
export const theme = createTheme({ colors: { sea: ${JSON.stringify(shades)} }, primaryColor: 'sea', primaryShade: 4,
  radius: { md: rem(10) }, spacing: { lg: 'calc(1.5rem * var(--mantine-scale))' }, headings: { sizes: { h1: { fontSize: rem('36px') } } } });`,
  );
  expect(named(design)).toMatchObject({ 'color sea-9': '#1166b9', 'radius md': '0.625rem', 'spacing lg': '1.5rem' });
  expect(shown(design.roles.primary)).toEqual(['#1166b4']);
  expect(design.textStyles).toMatchObject([{ role: 'h1', style: { 'font-size': [{ value: '2.25rem' }] } }]);
});

test("Chakra's tokens and semantic tokens, in versions 2 and 3", async () => {
  const two = {
    colors: { gray: { 50: '#fafafa', 900: '#18181b' } },
    semanticTokens: { colors: { bg: { default: 'gray.50', _dark: 'gray.900' } } },
    space: { 4: '1rem' },
  };
  const three = {
    theme: {
      tokens: {
        colors: { gray: { 50: { value: '#fafafa' }, 900: { value: '#18181b' } } },
        spacing: { 4: { value: '1rem' } },
      },
      semanticTokens: {
        colors: { bg: { DEFAULT: { value: { base: '{colors.gray.50}', _dark: '{colors.gray.900}' } } } },
      },
    },
  };
  for (const design of [await loadDesign(two), await loadDesign(three)]) {
    expect(shown(design.roles.canvas)).toEqual(['#fafafa@light', '#18181b@dark']);
    expect(named(design)).toMatchObject({ 'color gray-50': '#fafafa', 'spacing 4': '1rem' });
    expect(design).toMatchObject({ library: 'chakra', warnings: [] });
  }
});

test("Ant Design's numbers are pixels, and a seed has no role", async () => {
  const design = await loadDesign({
    token: {
      colorPrimary: '#00875a',
      colorTextBase: '#101010',
      borderRadius: 2,
      fontSize: 15,
      controlHeight: 40,
      sizeUnit: 5,
    },
  });
  expect(named(design)).toEqual({
    'color primary': '#00875a',
    'color text-base': '#101010',
    'radius border-radius': '2px',
    'fontSize font-size': '15px',
    'spacing size-unit': '5px',
  });
  expect(Object.keys(design.roles)).toEqual(['primary']);
});

const TAILWIND = `module.exports = { theme: {
  borderRadius: { DEFAULT: '6px' },
  extend: {
    colors: { sea: { 100: '#dbe8fa', DEFAULT: 'hsl(var(--sea) / <alpha-value>)' } },
    fontSize: { huge: ['5rem', { lineHeight: '1.1' }] },
  },
} };`;

test("Tailwind 3's config with its stylesheet, where `extend` lists no whole scale", async ({ folder }) => {
  folder.write({ 'tailwind.config.js': TAILWIND, 'app.css': ':root { --sea: 210 60% 40% }' });
  const design = await loadDesignFrom(['tailwind.config.js', 'app.css'], folder.root);
  expect(named(design)).toMatchObject({ 'color sea-100': '#dbe8fa', 'fontSize huge': '5rem', 'radius default': '6px' });
  expect(design.tokens.find(({ key }) => key === 'colors.sea.DEFAULT')?.value).toBe('hsl(210 60% 40%)');
  expect(design).toMatchObject({ scales: { color: 'partial', radius: 'whole' }, warnings: [] });
});

test("the project's own library fills in the defaults, which are allowed and not stated", async ({ folder }) => {
  folder.write({
    'node_modules/tailwindcss/resolveConfig.js': `module.exports = ({ theme }) =>
      ({ theme: { ...theme, extend: undefined, colors: { red: { 500: '#ef4444' }, ...theme.extend.colors } } });`,
  });
  const design = await script(folder, TAILWIND, 'tailwind.config.js');
  const colors = design.tokens.filter(({ group }) => group === 'color');
  expect(colors.map(({ name, supplied }) => [name, supplied])).toEqual([
    ['sea-100', undefined],
    ['red-500', true],
  ]);
});

test("a config's theme has the lines and the files of the script that it imports", async ({ folder }) => {
  folder.write({
    'theme.ts': "export const theme = {\n  palette: {\n    primary: { main: '#1166bb' },\n  },\n  spacing: 4,\n};",
    'app/DESIGN.md': '## Colors\n- Warning: #cc8800',
    'design-gate.config.ts': "import { theme } from './theme';\nexport default { design: [theme, 'app/DESIGN.md'] };",
  });
  const root = folder.path('app');
  const design = await loadDesignFrom(configure(root).design ?? '', root);
  expect(design.tokens.filter(({ group }) => group === 'color').map(({ source }) => source)).toEqual([
    { file: 'DESIGN.md', line: 2 },
    { file: '../theme.ts', line: 3 },
  ]);
  expect(design.files).toEqual(['app/DESIGN.md', 'design-gate.config.ts', 'theme.ts'].map((name) => folder.path(name)));
});

test('a theme in the place of the design is not taken for options', async ({ folder }) => {
  const theme = { colors: { primary: '#1166bb' }, space: [0, 4, 8] };
  expect(readCall(folder.root, theme, undefined).source).toBe(theme);
  expect(values(await loadDesign(theme), 'color')).toEqual(['#1166bb']);
  await expect(loadDesign([])).rejects.toThrow('The list of design files is empty.');
});
