import { expect, test } from '@playwright/test';
import type { TokenGroup } from '../../../src/model/design.js';
import { bans, frontMatter, read, shown, values } from './read.js';

test('invalid YAML loses no other block, and warns with the line', async () => {
  const design = await frontMatter('name: A\ndescription: Quiet: mostly blue\ncolors:\n  ink: "#102030"');
  expect(values(design, 'color')).toEqual(['#102030']);
  expect(design.warnings).toMatchObject([{ message: expect.stringContaining('Invalid YAML'), source: { line: 3 } }]);
});

test('an unquoted colour is the colour', async () => {
  const design = await frontMatter(
    'colors:\n  ink: #102030 # navy\n  pair: { light: #fff, dark: #000000 }\n  # old: #999999',
  );
  expect(values(design, 'color')).toEqual(['#102030', '#fff@light', '#000000@dark']);
});

const RULED_OUT: [string, string[], string[]][] = [
  ['Never #010101; use #30343b', ['#30343b'], ['#010101']],
  ['- Accent: #1177ee (replaces #ee7711)', ['#1177ee'], ['#ee7711']],
  ['- Accent: ~~#ee7711~~ #1177ee', ['#1177ee'], ['#ee7711']],
  ['- Accent: #1177ee (was #ee7711)', ['#1177ee'], ['#ee7711?']],
  ['Replace #ee7711 with #1177ee.', ['#1177ee'], ['#ee7711']],
  ['- Ink: #30343b\n\nAvoid #010101, #020202 or #fefefe.', ['#30343b'], ['#010101', '#020202', '#fefefe']],
  ['- Ink: #30343b, never #010101', ['#30343b'], ['#010101']],
  ["Don't use #010101, use #30343b.", ['#30343b'], ['#010101']],
  ['Use #30343b for headings instead of #010101.', ['#30343b'], ['#010101 as heading?']],
  ['- Ink: #30343b\n- No pure black (#000000) for headings', ['#30343b'], ['#000000 as heading?']],
  [
    "- Ink: #30343b\n\n### Don't\n- Pure black (#000000) text\n- Skip the #eeeeee rule",
    ['#30343b'],
    ['#000000 as text'],
  ],
  ['- Ink: #30343b\n\n### Deprecated\n- Orange: #ee7711', ['#30343b'], ['#ee7711']],
  ['| Name | Old | New |\n|-|-|-|\n| Accent | #ee7711 | #1177ee |', ['#1177ee'], ['#ee7711']],
  ['| Name | Hex | Status |\n|-|-|-|\n| A | #ee7711 | Retired |\n| B | #1177ee | Live |', ['#1177ee'], ['#ee7711']],
  ['- Accent: #1177ee\n- Orange: #ee7711 (deprecated)', ['#1177ee'], ['#ee7711']],
  ['- Accent: #1177ee\n- ❌ #ee7711', ['#1177ee'], ['#ee7711']],
  ['- Accent: #1177ee\n\nNever use #ee7711 in charts.', ['#1177ee'], []],
  ['- Paper: #ffffff\n\nNever use #ffffff.', ['#ffffff'], []],
  ['- Gold: #c8a040\n\nNever use #c8a040 for text.', ['#c8a040'], ['#c8a040 as text']],
  ['- Card: no border, background #fafafa', ['#fafafa'], []],
  ['- 文字は `#010101` ではなく `#30343b`', ['#30343b'], ['#010101?']],
  ['- 主色：#1177ee\n- 不要使用纯黑 #000000', ['#1177ee'], ['#000000']],
  ['- 본문: #30343b\n- #000000 사용 금지', ['#30343b'], ['#000000']],
  ['- Tinta: #30343b\n- Nunca usar negro puro (#000000)', ['#30343b'], ['#000000']],
  ['- Ink: #30343b\n- Do **not** use #010101', ['#30343b'], ['#010101']],
  ['- Ink: #30343b\n- Avoid neon (e.g. #39ff14)', ['#30343b'], ['#39ff14']],
  ['- Ink: #30343b\n- No sunsets (#ee7711 → #ee1177)', ['#30343b'], ['#ee7711?', '#ee1177?']],
  ['- Ink: #30343b\n\n#010101 and #020202 do not appear.', ['#30343b'], ['#010101', '#020202']],
  ['- Ink: #30343b, softer than #010101', ['#30343b'], []],
  ['- Link: #1155cc; #77aaff is too pale', ['#1155cc'], []],
  ['- Ink: #30343b\n\n### What not to do\n- Violet #7711ee', ['#30343b'], ['#7711ee']],
  ['- Ink: #30343b\n\n### Nicht verwenden\n- Lila #7711ee', ['#30343b'], ['#7711ee']],
  ['- Ink: #30343b\n\n### First palette (deprecated)\n- Orange: #ee7711', ['#30343b'], ['#ee7711']],
  ['- Ink: #30343b\n\n## Changelog\n- May: tried #ee7711', ['#30343b'], []],
  ['```css\n/* ❌ */\np { color: #010101; }\n/* ✅ */\np { color: #30343b; }\n```', ['#30343b'], []],
  ['- Текст: #30343b\n- #010101 не используем', ['#30343b'], ['#010101']],
  ['- 文字: #30343b\n- #010101 は使いません', ['#30343b'], ['#010101']],
  ['- 文字は #30343b 以外を使わない', ['#30343b'], []],
  ["- Ink: #30343b\n\n### Don't\n- Use grey type. The ink #30343b suits all text.", ['#30343b'], []],
  ['- Text: #30343b\n\nNever use #30343b for text.', ['#30343b'], []],
  ['### Palette (never add to it)\n- Ink: #30343b', ['#30343b'], []],
  ['**The Never-Grey Rule.** Captions are #30343b too.', ['#30343b'], []],
  ['- Rejected: #cc1111\n- Wrong answer: #cc2222', ['#cc1111', '#cc2222'], []],
  ['| Name | Hex | Use |\n|-|-|-|\n| Red | #cc1111 | Removed lines |', ['#cc1111'], []],
  ['- Tinte: #30343b\n- #010101 wird nicht mehr verwendet', ['#30343b'], ['#010101']],
  ['- Text: #30343b\n- Nepoužívejte #010101\n- Älä käytä #020202', ['#30343b'], ['#010101', '#020202']],
  ['- Text: #30343b\n- لا تستخدم #010101\n- از #020202 استفاده نکنید', ['#30343b'], ['#010101', '#020202']],
  ['- Text: #30343b\n- Μην χρησιμοποιείτε #010101\n- #020202 का उपयोग न करें', ['#30343b'], ['#010101', '#020202']],
  ['- Texto no fundo escuro #eeeeee', ['#eeeeee'], []],
];
for (const [text, tokens, forbidden] of RULED_OUT) {
  test(`allowed or ruled out: ${text}`, async () => {
    const design = await read(`## Colors\n\n${text}`);
    expect({ tokens: values(design, 'color'), forbidden: bans(design) }).toEqual({ tokens, forbidden });
  });
}

test('a family is ruled out as a colour is', async () => {
  const design = await read('## Typography\n\n- Body: Sora, not Roboto\n\nNever use Inter, Arial or Comic Sans.');
  expect(values(design, 'fontFamily')).toEqual(['Sora']);
  expect(bans(design)).toEqual(['Roboto?', 'Inter', 'Arial', 'Comic Sans']);
});

const THEMES: [string, string][] = [
  ['columns', '## Colors\n\n| Token | Light | Dark |\n|-|-|-|\n| ink | #111111 | #eeeeee |'],
  ['titles', '## Colors\n### Light — Noon\n- ink: #111111\n### Dark — Dusk\n- ink: #eeeeee'],
  ['a second title', '## Colors\n- ink: #111111\n## Dark mode\n- ink: #eeeeee'],
  ['a prefix', '---\ncolors:\n  light-ink: "#111111"\n  ink: "#eeeeee"\n---'],
  ['a suffix', '---\ncolors:\n  ink: "#111111"\n  ink-dark: "#eeeeee"\n---'],
  ['keys', '---\ncolors:\n  ink: { light: "#111111", dark: "#eeeeee" }\n---'],
  ['groups', '---\ncolors:\n  light:\n    ink: "#111111"\n  dark:\n    ink: "#eeeeee"\n---'],
  ['selectors', '## Colors\n```css\n:root { --ink: #111111 }\n.dark { --ink: #eeeeee }\n```'],
  ['light-dark()', '## Colors\n```css\n:root { --ink: light-dark(#111111, #eeeeee); }\n```'],
  ['a shared column', '## Colors\n\n| Token | Light / Dark |\n|-|-|\n| ink | #111111 / #eeeeee |'],
  ['remarks', '## Colors\n- Ink: #111111 (light) / #eeeeee (dark)'],
  ['Chinese columns', '## 色彩\n\n| 名称 | 浅色 | 深色 |\n|-|-|-|\n| 文字 | #111111 | #eeeeee |'],
];
for (const [form, text] of THEMES) {
  test(`themes by ${form}`, async () => {
    expect(shown((await read(text)).roles.text)).toEqual(['#111111@light', '#eeeeee@dark']);
  });
}

test('the default theme comes first', async () => {
  const design = await read(
    '## Colors: dark (default)\n\n| Token | Light | Dark |\n|-|-|-|\n| bg | #ffffff | #000000 |',
  );
  expect(design.themes).toEqual(['dark', 'light']);
});

test('shades are no themes', async () => {
  const design = await frontMatter(
    'colors:\n  primary: { main: "#3355aa", light: "#7799ee", dark: "#112266" }\n  accent: "#aa3355"\n  accent-dark: "#661122"',
  );
  expect(design.themes).toEqual([]);
  expect(design.tokens).toHaveLength(5);
});

test('bare channels are HSL, RGB or OKLCH', async () => {
  const design = await read(
    '## Colors\n- a: 215 30% 20%\n- b: `12 140 99`\n- c: 0.4 0.1 250\n## Spacing\n- Scale: 4 8 12',
  );
  expect(values(design, 'color')).toEqual(['hsl(215 30% 20%)', 'rgb(12 140 99)', 'oklch(0.4 0.1 250)']);
  expect(values(design, 'spacing')).toEqual(['4px', '8px', '12px']);
});

test('anchors, issues, headers and samples are no tokens', async () => {
  const design = await read(`## Colors
The \`#feed\` anchor changed in issue #412 (#1234). See [the top](#facade).

| Name | Hex | Contrast on #fdfcf8 |
|-|-|-|
| ink | #123 | 12:1 |

\`\`\`mermaid
style A fill:#ff99ff
\`\`\`
<!-- - Pink: #ff00aa -->`);
  expect(values(design, 'color')).toEqual(['#123']);
});

test('a token and its state', async () => {
  const { tokens, roles } = await read('## Colors\n- Primary: #556b2f (hover #445522)');
  expect(tokens).toMatchObject([{ name: 'primary' }, { name: 'primary-hover', value: '#445522', state: 'hover' }]);
  expect(shown(roles.primary)).toEqual(['#556b2f']);
});

test('references resolve, or warn where the target is missing', async () => {
  const design = await read(`## Colors
- \`--brand\`: 200 50% 40%
- ink: #102030
- Fill: hsl(var(--brand))
- Faint: \`ink/70\`
- Blend: color-mix(in srgb, #000000, #ffffff 20%)
- Lost: hsl(var(--gone))`);
  expect(design.tokens.map(({ value }) => value)).toEqual(
    expect.arrayContaining(['hsl(200 50% 40%)', 'rgba(16, 32, 48, 0.7)', '#333333']),
  );
  expect(design.warnings).toMatchObject([{ message: expect.stringContaining('--gone'), source: { line: 7 } }]);
});

test("Tailwind names take the design's theme, else the default one", async () => {
  const design = await read(
    '## Type\n- Title: `text-2xl font-semibold text-stone-300`\n- Lead: text-xl\n## Shapes\n- Cards: `rounded-lg`\n```css\n@theme { --text-xl: 21px; }\n```',
  );
  expect(values(design, 'fontSize').sort()).toEqual(['1.5rem', '21px']);
  expect(values(design, 'fontWeight')).toEqual(['600']);
  expect(values(design, 'radius')).toEqual(['0.5rem']);
  expect(values(design, 'color')).toEqual(['oklch(86.9% 0.005 56.366)']);
});

const SIZE_AND_LINE = { 'font-size': [{ value: '16px' }], 'line-height': [{ value: '1.5' }] };
const SIZES: [string, object][] = [
  ['| Role | Size / Line height |\n|-|-|\n| Body | 16 / 1.5 |', SIZE_AND_LINE],
  ['- Body: 16px / 1.5 line height', SIZE_AND_LINE],
  ['- 正文：16px / 1.5 行高', SIZE_AND_LINE],
  ['- **Body** (400, 16px, 1.5, -0.01em): all that is read at length.', SIZE_AND_LINE],
  ['- Body: 16px | bold\n- Note: 12px | italic', { 'font-size': [{ value: '16px' }] }],
  ['- Body: 15–17px', { 'font-size': [{ value: '15px', range: ['15px', '17px'] }, { value: '17px' }] }],
  ['- Body: 13 → 15px', { 'font-size': [{ value: '13px' }, { value: '15px' }] }],
  ['- Body: clamp(2rem, 5vw, 4rem)', { 'font-size': [{ value: 'clamp(2rem, 5vw, 4rem)' }] }],
  ['- Body: 19px / 1.4', { 'font-size': [{ value: '19px' }], 'line-height': [{ value: '1.4' }] }],
  [
    '- Body: 16/24, bold',
    { 'font-size': [{ value: '16px' }], 'line-height': [{ value: '24px' }], 'font-weight': [{ value: '700' }] },
  ],
  [
    '| Role | Size (px) | LH |\n|-|-|-|\n| Body | 18 | 150% |',
    { 'font-size': [{ value: '18px' }], 'line-height': [{ value: '1.5' }] },
  ],
  [
    '| Role | Size (rem) | Interlineado |\n|-|-|-|\n| Body | 1.125 | 1,5 |',
    { 'font-size': [{ value: '1.125rem' }], 'line-height': [{ value: '1.5' }] },
  ],
  [
    '- **Body**\n  - Size: 16px\n  - Weight: Medium',
    { 'font-size': [{ value: '16px' }], 'font-weight': [{ value: '500' }] },
  ],
];
for (const [text, style] of SIZES) {
  test(`sizes: ${text}`, async () => {
    expect((await read(`## Typography\n\n${text}`)).textStyles[0]).toMatchObject({ role: 'body', style });
  });
}

const SHAPES: [string, string][] = [
  ['Chinese', '## 配色\n\n- 背景：＃ｆａｆａｆ５（页面）\n\n## 字体\n\n- 正文：Lora，16px\n\n## 圆角\n\n- 卡片：12px'],
  [
    'Spanish',
    '## Colores\n\n- Fondo: #fafaf5\n\n## Tipografía\n\n- Cuerpo: Lora 16 px\n\n## Bordes\n\n- Radio de tarjetas: 12 px',
  ],
  [
    'Russian',
    '## Цвета\n\n- Фон — #fafaf5\n\n## Типографика\n\n- Основной текст — Lora, 16px\n\n## Скругления\n\n- Карточки — 12px',
  ],
  [
    'titles with no #',
    'Our look\n\n3. Colours\nBackground: #fafaf5\n\n4. Typography\nBody: Lora 16px\n\n5. Corners\nCards: 12px',
  ],
  [
    'tabs',
    'COLOURS\nName\tValue\nBackground\t#fafaf5\n\nTYPOGRAPHY\nRole\tFont\tSize\nBody\tLora\t16px\n\nRADIUS\nCards\t12px',
  ],
  [
    'a script',
    "## Tokens\n```js\nexport const theme = {\n  colors: {\n    background: '#fafaf5',\n  },\n  fontFamily: {\n    body: ['Lora'],\n  },\n  fontSize: {\n    body: '16px',\n  },\n  borderRadius: { card: '12px' },\n}\n```",
  ],
];
for (const [shape, text] of SHAPES) {
  test(`sections and tables: ${shape}`, async () => {
    const design = await read(text);
    expect(shown(design.roles.canvas)).toEqual(['#fafaf5']);
    expect([values(design, 'fontFamily'), values(design, 'fontSize'), values(design, 'radius')]).toEqual([
      ['Lora'],
      ['16px'],
      ['12px'],
    ]);
  });
}

const VALUES: [string, TokenGroup, string[]][] = [
  ['## Spacing\n| xs | sm |\n|-|-|\n| 3 | 6 |', 'spacing', ['3px', '6px']],
  [
    '## Spacing\nWe keep every gap to one short ladder (6, 12, 18, 30) on all screens.',
    'spacing',
    ['6px', '12px', '18px', '30px'],
  ],
  ['## Відступи\n- 20px', 'spacing', ['20px']],
  ['## ระยะห่าง\n- 20px', 'spacing', ['20px']],
  ['## Form\nEckenradius 6 px (Felder), Chips 4 px.', 'radius', ['6px', '4px']],
  ['```css\n:root { --r-sm: 5px; --s-1: 6px; }\n```', 'radius', ['5px']],
  ['```\nFont sizes\nsmall 11px\nRadius\nsmall 3px\n```', 'radius', ['3px']],
  ['## Components\n### Buttons\n- Shape: 4px, 40px tall, Karla 15px 600', 'radius', ['4px']],
  ['## Colors\n- Veil: rgb(from #102030 r g b / 50%)', 'color', ['rgba(16, 32, 48, 0.5)']],
  ['## Components\n### Badge\n- Grey, 11/600', 'fontSize', ['11px']],
  [
    '## Colors\n| Name | Hex |\n|-|-|\n| Navy | 1A2B3C |\n| Sea | RGB 12, 140, 99 |',
    'color',
    ['#1a2b3c', 'rgb(12 140 99)'],
  ],
  ['```dart\nconst navy = Color(0xFF1A2B3C);\n```', 'color', ['#1a2b3c']],
  ['## Colors\n```python\nNAVY = "#1a2b3c"\n```', 'color', ['#1a2b3c']],
  ['---\ncolors:\n  ink: "#30343b"\navoid: ["#010101"]\n---', 'color', ['#30343b']],
];
for (const [text, group, expected] of VALUES) {
  test(`${group}: ${text}`, async () => {
    expect(values(await read(text), group)).toEqual(expected);
  });
}

test('an architecture document has nothing to check', async () => {
  const steps = Array.from(
    { length: 20 },
    (_, step) => `- Step ${step}: retry after 200ms with a 512 byte margin (#10${step}).`,
  );
  await expect(
    read(`# Queue design\n\n## Components\n\n${steps.join('\n')}\n\nErrors print in #ff0000.`),
  ).rejects.toThrow('nothing to check');
});

test('a section for the dark theme completes the front matter, unless that is dark itself', async () => {
  const dark = '## Dark theme\n\n| Token | Value |\n|---|---|\n| canvas | #111111 |\n| ink | #eeeeee |';
  const both = await frontMatter('colors: { canvas: "#fffbeb", ink: "#292524" }', dark);
  expect(both).toMatchObject({ themes: ['light', 'dark'], warnings: [] });
  expect(values(both, 'color')).toEqual(['#fffbeb@light', '#292524@light', '#111111@dark', '#eeeeee@dark']);
  expect((await frontMatter('colors: { canvas: "#111111", ink: "#e5e5e5" }', dark)).themes).toEqual([]);
});
