import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { bans, COMPLETE, frontMatter, read, shown, values } from './read.js';

test('the canonical spelling of every rule is certain', async () => {
  const design = await read(COMPLETE);
  const { roles, layout, motion, responsive, accessibility, typeRatio } = design;
  expect(design).toMatchObject({ name: 'Orchard', themes: ['light', 'dark'], warnings: [] });
  expect([roles.canvas, roles.link].map(shown)).toEqual([['#fbfaf4@light', '#12160f@dark'], ['#2f6b2f']]);
  const stated = [
    typeRatio,
    layout.baseUnit,
    layout.containerWidth,
    layout.gridColumns,
    motion.transition?.duration,
    motion.transition?.easing,
    motion.animates,
    motion.stagger,
    motion.reducedMotion,
    ...Object.values(accessibility),
  ];
  expect(shown(stated.flatMap((one) => one ?? []))).toEqual([
    '1.25',
    '4px',
    '1140px',
    '12',
    '140ms',
    'cubic-bezier(0.2, 0, 0, 1)',
    'opacity',
    'transform',
    'background-color',
    '40ms',
    'reduce',
    '4.5',
    'visible',
    '44px',
  ]);
  expect(responsive.columns).toMatchObject([{ below: 600, columns: 1, certain: true }]);
  expect(values(design, 'breakpoint')).toEqual(['600px', '960px']);
  expect(bans(design)).toEqual(['#000000']);
  expect(design.unenforced.map(({ text }) => text)).toEqual(['Never use stock photographs of fruit.']);
});

test('a component has its references, themes and states', async () => {
  const [button, ...others] = (await read(COMPLETE)).components;
  expect(others).toEqual([]);
  expect(button).toMatchObject({
    name: 'button-primary',
    kind: 'button',
    resting: {
      'background-color': [{ value: '#2f6b2f', name: 'primary', certain: true, source: { line: 18 } }],
      color: [{ theme: 'light' }, { theme: 'dark' }],
      'font-size': [{ value: '17px' }],
      'line-height': [{ value: '26px' }],
      padding: [{ value: '8px 20px' }],
      'border-color': [{ value: '#20261c' }, { value: '#e9eddf' }],
    },
    states: { hover: { 'background-color': [{ value: '#245224' }] } },
  });
});

test('the same rules can be front matter', async () => {
  const { layout, motion, accessibility, tokens } =
    await frontMatter(`layout: { maxWidth: 1100px, columns: 12, baseUnit: 8px }
motion: { transition: 150ms ease-out, stagger: 50ms, reducedMotion: true }
accessibility: { contrast: AAA, touchTarget: 48px }
shadows: { card: "0 1px 2px #00000033" }`);
  const stated = [
    layout.containerWidth,
    layout.gridColumns,
    layout.baseUnit,
    motion.transition?.duration,
    motion.stagger,
    motion.reducedMotion,
    accessibility.contrast,
    accessibility.targetSize,
  ];
  expect(shown(stated.flatMap((one) => one ?? []))).toEqual([
    '1100px',
    '12',
    '8px',
    '150ms',
    '50ms',
    'reduce',
    '7',
    '48px',
  ]);
  expect(tokens).toContainEqual(expect.objectContaining({ group: 'shadow', name: 'card' }));
});

test('the nine sections may be terse', async () => {
  const design = await read(
    '## Colors\nprimary:#0A1F2C bg:#121826\n## Typography\nbody:Inter/400-600/18px/1.6\nH1: 64px / 1.05\n## Layout\n12col/1200max',
  );
  expect([design.roles.primary, design.roles.canvas].map(shown)).toEqual([['#0a1f2c'], ['#121826']]);
  expect(design.textStyles.map(({ role, style }) => [role, ...Object.values(style).flatMap(shown)])).toEqual([
    ['body', 'Inter', '400', '600', '18px', '1.6'],
    ['h1', '64px', '1.05'],
  ]);
  expect(design.layout).toMatchObject({ gridColumns: { value: '12' }, containerWidth: [{ value: '1200px' }] });
});

test('components in lists, one-liners, tables and CSS', async () => {
  const { components } = await read(`## 4. Components
### Buttons
**Primary**
- Background: Moss (\`#336633\`) or \`#224422\`
- Padding: 8px 16px
- Icon: #999999
- Hover: \`#113311\` background

### Badges
- **Quiet**: #eeeeee bg, white text, 4px radius

### Inputs
| State | Border | Radius |
|-|-|-|
| Default | 1px solid #cccccc | 6px |
| Focus | #336633 | |
| Disabled | #f0f0f0 | |

\`\`\`css
.card { border-radius: 10px; padding-top: 3px }
.card:hover { box-shadow: 0 1px 4px #0003 }
\`\`\``);
  const flat = components.map(({ name, kind, resting, states }) => [
    name,
    kind,
    ...Object.values(resting).flatMap(shown),
    ...Object.entries(states).map(([state, style]) => `${state} ${Object.values(style).flatMap(shown)}`),
  ]);
  expect(flat).toEqual([
    ['button-primary', 'button', '#336633', '#224422', '8px 16px', 'hover #113311'],
    ['badge-quiet', 'badge', '#eeeeee', '#ffffff', '4px'],
    ['input', 'input', '1px', '#cccccc', '6px', 'focus #336633'],
    ['card', 'card', '10px', 'hover 0 1px 4px #0003'],
  ]);
});

test('roles come from names and descriptions, and never from lesser colours', async () => {
  const { roles } = await read(`## Colors
- **Snow** (#fcfcfc): Page background
- **Mist** (#f0f0f0): Secondary page background
- **Coal** (#181818): Primary text, headings
- Text muted: #666666
- On primary: #ffffff
- Link hover: #0000aa`);
  expect(Object.fromEntries(Object.entries(roles).map(([role, allowed]) => [role, shown(allowed)]))).toEqual({
    canvas: ['#fcfcfc'],
    text: ['#181818'],
    heading: ['#181818?'],
  });
});

test('running prose gives guesses, each on its own line', async () => {
  const { tokens } = await read(
    'The site sits on a warm cream canvas (#faf5ea), and all of its text is set in\na deep brown (#2a1f14) with cards that have a radius of 14px.',
  );
  expect(tokens.map(({ value, certain, source }) => [value, certain, source.line])).toEqual([
    ['#faf5ea', false, 1],
    ['#2a1f14', false, 2],
    ['14px', false, 2],
  ]);
});

test('front matter holds where its prose disagrees', async () => {
  const design = await frontMatter('colors:\n  ink: "#111111"', '## Colors\n- Ink: #333333');
  expect(values(design, 'color')).toEqual(['#111111']);
  expect(design.warnings).toMatchObject([
    { message: expect.stringContaining('front matter holds'), source: { line: 6 } },
  ]);
});

test("a region's colours and a gradient's are not the page's, and a lesser name may still be", async () => {
  const { roles } = await read(`## Colors
- Background: #ffffff → #eeeeff gradient
- Text: #111111
- Text secondary: #555555, body text
### Sidebar
- Background: #202030
- Text: #ccccdd`);
  expect([roles.canvas, roles.text].map(shown)).toEqual([['#ffffff?'], ['#111111', '#555555?']]);
});

test("a card's contents and a control's states are no variants, and an outline button is one", async () => {
  const { components, warnings } = await read(`## Components
### Buttons
- **Outline**: transparent bg, text #336633
- Deshabilitado: fondo #dddddd
### Card
- Radius: 8px
- Price: weight 700
- Action: see \`{component.button-outline}\``);
  expect(components.map(({ name, resting }) => [name, Object.keys(resting)])).toEqual([
    ['button-outline', ['background-color', 'color']],
    ['card', ['border-radius']],
  ]);
  expect(warnings).toEqual([]);
});

test('a place named in brackets leaves a control its kind', async () => {
  const { components } = await read(`## Components
### Buttons
**Large Pill (Navigation)**
- Radius: 64px

**Top Nav**
- Background: #111111
### Inputs
**Country (footer)**
- Radius: 4px`);
  expect(components.map(({ name, kind }) => [name, kind])).toEqual([
    ['button-large-pill', 'button'],
    ['top-nav', 'nav'],
    ['input-country', 'input'],
  ]);
});

const FAMILIES: [string, string[]][] = [
  ['- 标题：思源宋体 / 霞鹜文楷', ['思源宋体', '霞鹜文楷']],
  ['- 本文: M PLUS Rounded 1c、メイリオ', ['"M PLUS Rounded 1c"', 'メイリオ']],
  ['- Body: Ondina → PingFang SC', ['Ondina', 'PingFang SC']],
  ['- **Display:** *Ondina* (serif)', ['Ondina']],
  ['We chose Krub for the body, in place of Geist.', ['Krub']],
  ['Titles are set in Ondina Display, and captions in Brisa at 12px.', ['Ondina Display', 'Brisa']],
  ['| Token | Hex | Usage |\n|-|-|-|\n| `--font-muted` | #667788 | Helper |', []],
  ['- **Primary**: `acme-var`, with fallback: `Helvetica Neue`', ['acme-var, Helvetica Neue']],
  ['- Headings: Gambetta or Zodiak (serif)', ['Gambetta', 'Zodiak']],
  ['- Families: primary=Plus Jakarta Sans, mono=Fragment Mono', ['Plus Jakarta Sans', 'Fragment Mono']],
  ['- **Display — Gambetta.** Chapter titles.', ['Gambetta']],
  ['- **Gambetta** for titles, in weight 600', ['Gambetta']],
  ['We set everything in **Gambetta**, which is warm.', ['Gambetta']],
  ['| Role | Face | Notes |\n|-|-|-|\n| Body | **Jost** variable | Metadata |', ['Jost']],
  ['- Stack: "Source Serif 4", Georgia, serif', ['"Source Serif 4", Georgia, serif']],
  ['- Body: Work Sans\n- Headings: Bold weights guide the eye.\n- Features: `"ss01"`', ['Work Sans']],
];
for (const [text, families] of FAMILIES) {
  test(`families: ${text}`, async () => {
    expect(values(await read(`## Typography\n\n${text}`), 'fontFamily')).toEqual(families);
  });
}

test("the manual's example is read without a guess or a warning", async () => {
  const manual = readFileSync(new URL('../../../docs/reference/designs.md', import.meta.url), 'utf8');
  const design = await read(/```markdown\r?\n([\s\S]*?)```/.exec(manual)?.[1] ?? '');
  expect(design).toMatchObject({ warnings: [], components: [{ name: 'button-primary' }] });
  expect(JSON.stringify(design)).not.toContain('"certain":false');
  expect(values(design, 'lineHeight')).toEqual(['1.1', '1.5']);
});
