import { expect } from '@playwright/test';
import type { Token } from '../../../dist/model/design.js';
import type { Location } from '../../../dist/model/location.js';
import type { Gap } from '../../../dist/model/result.js';
import type { Task } from '../../../dist/refine/implementers/implementer.js';
import { test } from '../../support/folder.js';
import { gapOf } from '../../support/results.js';
import { ALL, gapAt, mark, mend, padding, RED } from './mending.js';

const token = (group: Token['group'], name: string, value: string, rest: Partial<Token> = {}): Token => ({
  group,
  name,
  value,
  certain: true,
  source: { file: 'DESIGN.md', line: 1 },
  ...rest,
});

interface Case {
  /** Each `^` is the place of one gap. */
  before: string;
  wanted: string[] | string[][];
  /** Absent if the file stays as it is. */
  after?: string;
  left?: string;
  gap?: Partial<Gap>;
  facts?(places: Location[]): Partial<Task>;
}

function table(file: string, others: Record<string, string>, facts: Partial<Task>, cases: Case[]): void {
  for (const { before, wanted, after, left, gap, facts: own } of cases) {
    test(`${before} ${after ? `becomes ${after}` : 'is left'} ${JSON.stringify(gap ?? '')}`, async ({ folder }) => {
      folder.write(others);
      const places = mark(folder, file, before);
      const gaps = places.map((place, index) => {
        const changes = places.length > 1 ? wanted[index] : wanted;
        return { ...gapAt(place, changes as string[]), id: String(index), ...gap };
      });
      const reasons = await mend(folder, gaps, undefined, { ...facts, ...own?.(places) });
      expect(folder.read(file)).toBe(after ?? before.replaceAll('^', ''));
      expect(reasons).toEqual(left ? [expect.stringContaining(left)] : []);
    });
  }
}

const hides = (what: 'target' | 'token') => (places: Location[]) => ({
  overrides: places.map((at) => ({ at, hides: what })),
});
const COLOR = [`color|${RED}`];

table('a.css', {}, {}, [
  { before: 'a { ^color: red }', wanted: COLOR, gap: { guessed: true }, left: 'a guess' },
  { before: 'b { ^color: red }', wanted: COLOR, gap: { severity: 'minor' }, left: 'minor' },
  { before: 'a { ^top: 9px }', wanted: ['top|9px|8px'], gap: { severity: 'minor' }, after: 'a { top: 8px }' },
  {
    before: 'i { ^color: red }',
    wanted: COLOR,
    gap: { severity: 'minor' },
    facts: () => ({ failOn: 'minor' }),
    after: 'i { color: #5b21b6 }',
  },
  {
    before: 'h1, h2 { ^color: red }',
    wanted: COLOR,
    facts: ([at]) => ({ shared: at && [{ gap: '0', at, others: 2 }] }),
    left: 'also styles 2 elements',
  },
  { before: 'a {\n  ^color: red;\n  top: 0;\n}', wanted: COLOR, facts: hides('target'), after: 'a {\n  top: 0;\n}' },
  { before: 'a { top: 0 }\n.hero a { ^color: red }\n', wanted: COLOR, facts: hides('target'), after: 'a { top: 0 }\n' },
  {
    before: 'a { ^padding: 9px }',
    wanted: padding('top', '9px|8px'),
    facts: hides('target'),
    after: 'a { padding: 8px 9px 9px }',
  },
]);

table('a.html', {}, {}, [
  { before: '<p style="^color: red" id="a">', wanted: COLOR, facts: hides('target'), after: '<p id="a">' },
]);

const THEMES = `@import "tailwindcss";
@theme inline { --color-brand: var(--brand); --color-card: var(--card); --color-fixed: #5b21b6 }
:root { --brand: #5b21b6; --card: #ffffff }
.dark { --brand: #c4b5fd; --card: #18181b }`;
const IN_THEMES = {
  themes: ['light', 'dark'],
  tokens: [
    token('color', 'brand', '#5b21b6', { theme: 'light' }),
    token('color', 'brand', '#c4b5fd', { theme: 'dark' }),
  ],
};
const DARK = { theme: 'dark', token: 'card' };
const WHITE = ['background-color|#ffffff|#18181b'];

table('themed.css', {}, IN_THEMES, [
  { before: 'a { ^color: red }', wanted: COLOR, left: 'applies in every theme' },
  { before: '.dark a { ^color: red }', wanted: COLOR, gap: { theme: 'dark' }, after: '.dark a { color: #5b21b6 }' },
  { before: `${THEMES} a { ^color: red }`, wanted: COLOR, after: `${THEMES} a { color: var(--brand) }` },
]);

const BUTTON = `const buttonVariants = cva("rounded-md", { variants: { main: "bg-brand hover:bg-brand/90" } });
export function Button() { return <button className={cn(buttonVariants())} />; }`;

table('Page.tsx', { 'app.css': THEMES, 'button.tsx': BUTTON }, IN_THEMES, [
  { before: '<p className="^text-red-500" />', wanted: COLOR, after: '<p className="text-brand" />' },
  { before: '<p style={{ ^color: "red" }} />', wanted: COLOR, after: '<p style={{ color: "var(--brand)" }} />' },
  { before: '<p className="^bg-white" />', wanted: WHITE, gap: DARK, after: '<p className="bg-card" />' },
  {
    before: '<p className="^bg-black" />',
    wanted: ['background-color|#000000|#18181b'],
    gap: DARK,
    left: 'every theme',
  },
  {
    before: '<Button className="^bg-red-500 hover:bg-red-600 mt-2" />',
    wanted: [`background-color|${RED}`],
    after: '<Button className="mt-2" />',
  },
  {
    before: '<Button className="^bg-red-500 ^rounded-full">Go</Button>',
    wanted: [[`background-color|${RED}`], ['border-top-left-radius|9999px|8px']],
    after: '<Button>Go</Button>',
  },
  {
    before: 'const chipVariants = cva("flex ^text-red-500", {});',
    wanted: COLOR,
    gap: { role: 'chip-quiet' },
    left: 'base classes',
  },
  {
    before: 'const chipVariants = cva("^text-red-500", {});',
    wanted: COLOR,
    gap: { role: 'chip' },
    after: 'const chipVariants = cva("text-brand", {});',
  },
]);

const imports = (name: string): Record<string, string> => ({ 'main.tsx': `import { Box } from "${name}";` });
const styled = (entry: string): string => `const A = styled("a")(({ theme }) => ({ ${entry} }));`;
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map((one) => `border-${one}-radius|3px|8px`);
const MUI = [
  token('color', 'brand', '#5b21b6', { key: 'palette.primary.main' }),
  token('color', 'light', '#7c4dc4', { key: 'palette.primary.light', supplied: true }),
  token('spacing', 'unit', '8px', { key: 'spacing' }),
  token('radius', 'radius', '8px', { key: 'shape.borderRadius' }),
];

table('Mui.tsx', imports('@mui/material'), { tokens: MUI }, [
  {
    before: '<Box sx={{ ^color: "#a060ff" }} />',
    wanted: ['color|#a060ff|#7c4dc4'],
    gap: { token: 'light' },
    after: '<Box sx={{ color: "primary.main" }} />',
  },
  {
    before: '<Box sx={{ ^color: "#f00", m: 1 }} />',
    wanted: COLOR,
    after: '<Box sx={{ color: "primary.main", m: 1 }} />',
  },
  {
    before: '<Box sx={{ ^p: "21px" }} />',
    wanted: padding(ALL, '21px|20px'),
    facts: hides('token'),
    after: '<Box sx={{ p: 2.5 }} />',
  },
  {
    before: '<Box sx={{ ^px: 3 }} />',
    wanted: padding('left right', '24px|18px'),
    after: "<Box sx={{ px: '18px' }} />",
  },
  { before: '<Box sx={{ ^p: 3 }} />', wanted: padding('left', '24px|16px'), left: 'not safe to rewrite' },
  {
    before: '<Button sx={{ ^color: "#f00" }} id="a" />',
    wanted: COLOR,
    facts: hides('token'),
    after: '<Button id="a" />',
  },
  {
    before: '<Button sx={{ m: 1, ^color: "#f00" }} />',
    wanted: COLOR,
    facts: hides('target'),
    after: '<Button sx={{ m: 1 }} />',
  },
  { before: styled('^borderRadius: 3'), wanted: CORNERS, after: styled('borderRadius: theme.shape.borderRadius') },
  { before: styled('^color: "#f00"'), wanted: COLOR, after: styled('color: theme.palette.primary.main') },
  {
    before: 'const A = styled("a")({ ^color: "#f00" });',
    wanted: COLOR,
    after: 'const A = styled("a")({ color: "#5b21b6" });',
  },
  {
    before: 'const A = styled.a`^color: red;`;',
    wanted: COLOR,
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the source of a template.
    after: 'const A = styled.a`color: ${({ theme }) => theme.palette.primary.main};`;',
  },
]);

table(
  'Mantine.tsx',
  imports('@mantine/core'),
  { tokens: [token('color', 'brand', '#5b21b6', { key: 'colors.grape.6' })] },
  [
    { before: '<Text c="^#f00" />', wanted: COLOR, after: '<Text c="grape.6" />' },
    {
      before: '<Text style={{ ^color: "#f00" }} />',
      wanted: COLOR,
      after: '<Text style={{ color: "var(--mantine-color-grape-6)" }} />',
    },
  ],
);

table(
  'Chakra.tsx',
  imports('@chakra-ui/react'),
  { tokens: [token('color', 'brand', '#5b21b6', { key: 'colors.brand.500' })] },
  [{ before: '<Heading color="^#f00" />', wanted: COLOR, after: '<Heading color="brand.500" />' }],
);

const inAnt = (entry: string): string =>
  `function A() { const { token } = theme.useToken(); return <a style={{ ${entry} }} />; }`;
table('Ant.tsx', imports('antd'), { tokens: [token('color', 'brand', '#5b21b6', { key: 'token.colorPrimary' })] }, [
  { before: inAnt('^color: "#f00"'), wanted: COLOR, after: inAnt('color: token.colorPrimary') },
]);

test('a remedy waits for a round in which the loop can see what it moves', async ({ folder }) => {
  const [size, source] = mark(folder, 'a.css', 'h1 { ^top: 9px } a { ^flex-wrap: nowrap }');
  const occurrences = [{ selector: 'a', count: 1, source }];
  const wrap = gapOf({
    id: 'wrap',
    criterion: 'responsive',
    property: 'flex-wrap',
    current: 'nowrap',
    target: 'wrap',
    widths: [320],
    occurrences,
  });
  const facts = { widths: [320, 1280], roundsLeft: 1 };
  const gaps = [{ ...gapAt(size, ['top|9px|8px']), criterion: 'layout' as const }, wrap];
  expect(await mend(folder, gaps, undefined, facts)).toEqual([expect.stringContaining('waits')]);
  await mend(folder, [wrap], undefined, facts);
  expect(folder.read('a.css')).toBe('h1 { top: 8px } a { flex-wrap: wrap }');
});

test("a variable that holds one token is not given another's value", async ({ folder }) => {
  const sheet = (label: string): string =>
    `:root { ^--paper: #f6f2ea } a { ^color: ${label} } body { background: var(--paper) }`;
  const [definition, ...uses] = mark(folder, 'a.css', sheet('var(--paper)'));
  const tokens = [token('color', 'paper', '#f6f2ea')];
  await mend(folder, [gapAt(definition, ['color|#f6f2ea|#ffffff'], uses)], undefined, { tokens });
  expect(folder.read('a.css')).toBe(sheet('#ffffff').replaceAll('^', ''));
});

test('a theme in which the same class has another gap need not keep its colour', async ({ folder }) => {
  folder.write({ 'app.css': THEMES });
  const [source] = mark(folder, 'a.tsx', '<p className="^bg-red-500" />');
  const contrast = gapOf({
    id: 'faint',
    rule: 'contrast',
    theme: 'dark',
    occurrences: [{ selector: 'p', count: 1, source }],
  });
  await mend(
    folder,
    [{ ...gapAt(source, [`background-color|${RED}`]), theme: 'light' }, contrast],
    undefined,
    IN_THEMES,
  );
  expect(folder.read('a.tsx')).toBe('<p className="bg-brand" />');
});

const WRAPS: [file: string, before: string, widths: number[], after: string][] = [
  [
    'a.css',
    '^nav {\n  top: 0;\n}\n',
    [320],
    'nav {\n  top: 0;\n}\n@media (max-width: 767px) {\n  nav {\n    flex-wrap: wrap;\n  }\n}\n',
  ],
  [
    'a.css',
    'a { ^flex-wrap: nowrap }',
    [768],
    'a { flex-wrap: nowrap }\n@media (min-width: 321px) and (max-width: 1279px) { a { flex-wrap: wrap; } }',
  ],
  [
    'a.css',
    '@media (max-width: 600px) { a { ^flex-wrap: nowrap } }',
    [320],
    '@media (max-width: 600px) { a { flex-wrap: wrap } }',
  ],
  ['a.jsx', '<nav className="^flex" />', [320], '<nav className="flex max-[767px]:flex-wrap" />'],
];

for (const [file, before, widths, after] of WRAPS) {
  test(`a remedy keeps off the widths that were sound: ${after}`, async ({ folder }) => {
    const occurrences = [{ selector: 'a', count: 1, source: mark(folder, file, before)[0] }];
    const gap = gapOf({
      criterion: 'responsive',
      property: 'flex-wrap',
      current: 'nowrap',
      target: 'wrap',
      widths,
      occurrences,
    });
    await mend(folder, [gap], undefined, { widths: [320, 768, 1280] });
    expect(folder.read(file)).toBe(after);
  });
}
