import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { type DesignResult, type MatchOptions, scoreDesign } from 'playwright-design-gate';
import { compile } from 'tailwindcss';
import { type Folder, test } from '../support/folder.js';

const TOKENS = '# Shop\n\nThe tokens are in `app.css`.\n\n- Base unit: 4px\n\n';

async function check(page: Page, folder: Folder, options: MatchOptions = {}): Promise<DesignResult> {
  await page.goto(pathToFileURL(folder.path('index.html')).href);
  process.env.DESIGN_GATE_ROOT = folder.root;
  return scoreDesign(page, 'DESIGN.md', { widths: [1280], ...options }).finally(() => {
    delete process.env.DESIGN_GATE_ROOT;
  });
}

const linesOf = ({ gaps }: DesignResult): string[] =>
  gaps
    .map(({ severity, id, occurrences: [first] }) => `${severity} ${id} ${first?.source?.file}:${first?.source?.line}`)
    .sort();

test('a literal is a gap where the design or the option asks for tokens, and one off the unit always is', async ({
  page,
  folder,
}) => {
  folder.write({
    'DESIGN.md': `${TOKENS}Never hard-code colours.`,
    'app.css': `:root { --paper: #ffffff; --ink: #111111; --brand: #1d4ed8; --space: 8px }
      body { margin: 0; color: var(--ink, #111111); padding: var(--space) }
      .a { color: #1d4ed8 }
      .b { padding: 8px }
      .c { padding: 14px }`,
    'index.html':
      '<!doctype html><link rel="stylesheet" href="app.css"><div class="a">One</div><div class="b">Two</div><div class="c">Three</div>',
  });
  const [color, offUnit] = ['major token-use/color/#1d4ed8 app.css:3', 'major spacing/padding/14px app.css:5'];
  const result = await check(page, folder);
  expect(linesOf(result)).toEqual([offUnit, color]);
  expect(result.gaps.find(({ rule }) => rule === 'token-use')).toMatchObject({
    token: 'brand',
    quote: 'Never hard-code colours.',
  });
  expect(result.tokenUse).toEqual({ painted: 5, fromTokens: 2 });

  const off = await check(page, folder, { rules: { 'token-use': 'off' } });
  expect([linesOf(off), off.tokenUse, off.score]).toEqual([[offUnit], undefined, result.score]);
  expect(linesOf(await check(page, folder, { rules: { 'token-use': 'minor' } }))).toContain(
    'minor token-use/padding/8px app.css:4',
  );
});

test("Tailwind's raw palette and arbitrary values are gaps; its half steps and what shadcn ships with fail nothing", async ({
  page,
  folder,
}) => {
  const css =
    '@import "tailwindcss";\n@theme { --color-paper: #ffffff; --color-ink: #111111; --color-primary: #1d4ed8; --color-brand-500: #0f766e; }';
  const page1 = [
    '<p class="py-1.5 text-brand-500">One</p>',
    '<p class="p-[16px]">Two</p>',
    '<p class="bg-white">Three</p>',
  ];
  const ui = [
    '<div class="m-[13px] p-[3px]">Four</div>',
    '<button data-slot="button" data-variant="default" class="bg-primary px-4 text-paper has-[>b]:px-3"><b>Five</b></button>',
  ];
  const html = `<body class="text-ink">${[...page1, ...ui].join('')}`;
  const content = readFileSync(createRequire(import.meta.url).resolve('tailwindcss/index.css'), 'utf8');
  const tailwind = await compile(css, { loadStylesheet: async (path, base) => ({ path, base, content }) });
  folder.write({
    'DESIGN.md': `${TOKENS}Tokens only.\n\n## Components\n\n### Button\n\n- Primary: \`bg-primary px-4\``,
    'app.css': css,
    'src/page.jsx': `<>${page1.join('\n')}</>`,
    'src/components/ui/kit.jsx': `<>${ui.join('\n')}</>`,
    'dist/app.css': tailwind.build(html.split(/[\s"]/)),
    'index.html': `<!doctype html><link rel="stylesheet" href="dist/app.css"><body class="text-ink"><script src="dist/app.js"></script>`,
    'dist/app.js': `document.body.innerHTML = ${JSON.stringify(html)}`,
  });
  expect(linesOf(await check(page, folder))).toEqual([
    'major spacing/margin/13px src/components/ui/kit.jsx:1',
    'major token-use/background-color/#ffffff src/page.jsx:3',
    'major token-use/padding/16px src/page.jsx:2',
    'minor spacing/padding/3px src/components/ui/kit.jsx:1',
  ]);
});
