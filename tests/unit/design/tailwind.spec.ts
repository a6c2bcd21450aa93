import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { loadDesignFrom } from '../../../dist/design/load.js';
import type { Design } from '../../../dist/model/design.js';
import { REPOSITORY } from '../../support/child.js';
import { type Folder, test } from '../../support/folder.js';

const GLOBALS = `@import "tailwindcss";
@import "./dark.css";
@plugin "./plugin.js";
@utility chip { border-radius: 5px; padding: 2px; }
@theme inline {
  --font-sans: var(--font-loaded);
  --spacing: 5px;
  --radius-md: calc(var(--radius) - 2px);
  --color-primary: var(--primary);
  --color-danger: var(--danger);
  --shadow-sm: var(--shadow-sm);
}
:root { --radius: 10px; --primary: #1d4ed8; --danger: #b91c1c; --shadow-sm: 0 1px 2px #0003; }`;
const DOCUMENT = `# Shop
The tokens are in \`globals.css\`.

- Base unit: 4px

## Components
### Button
- Primary: \`hover:bg-primary/50 h-8 bg-primary text-white rounded-md px-4\`
### Badge
- \`chip bg-danger\``;
const PROJECT = {
  'DESIGN.md': DOCUMENT,
  'src/app/globals.css': GLOBALS,
  'src/app/dark.css': '.dark { --primary: #93c5fd; --danger: #fca5a5; }',
  'src/app/plugin.js': 'throw new Error("It was run.");',
};

const load = (folder: Folder): Promise<Design> => loadDesignFrom('DESIGN.md', folder.root);

function restingOf({ components }: Design, name: string): Record<string, string | undefined> {
  const { resting = {} } = components.find((one) => one.name === name) ?? {};
  return Object.fromEntries(Object.entries(resting).map(([property, [first]]) => [property, first?.value]));
}

test("a document gets its stylesheet's tokens in both themes, and classes mean what the project's Tailwind says", async ({
  folder,
}) => {
  folder.write(PROJECT);
  mkdirSync(folder.path('node_modules'));
  symlinkSync(join(REPOSITORY, 'node_modules/tailwindcss'), folder.path('node_modules/tailwindcss'), 'junction');
  const design = await load(folder);
  expect(design.warnings).toEqual([]);
  expect(design.tokens.filter(({ name }) => name === 'danger').map(({ theme, value }) => `${theme} ${value}`)).toEqual([
    'light #b91c1c',
    'dark #fca5a5',
  ]);
  expect(restingOf(design, 'button-primary')).toEqual({
    height: '40px',
    'background-color': '#1d4ed8',
    color: '#fff',
    'border-radius': '8px',
    'padding-inline': '20px',
  });
  expect(restingOf(design, 'badge')).toEqual({ 'border-radius': '5px', padding: '2px', 'background-color': '#b91c1c' });
});

test("with no Tailwind to ask, the project's theme or its Tailwind 3 config says it", async ({ folder }) => {
  folder.write(PROJECT);
  expect(restingOf(await load(folder), 'button-primary')).toMatchObject({
    'border-radius': 'calc(10px - 2px)',
    'padding-inline': '20px',
  });

  folder.write({
    'src/app/globals.css': '@tailwind base;\n:root { --radius: 9px; --brand: 0 100% 20%; }',
    'tailwind.config.js': `module.exports = { theme: { extend: {
      colors: { primary: { DEFAULT: 'hsl(var(--brand))' } }, borderRadius: { md: 'var(--radius)' } } } };`,
  });
  expect(restingOf(await load(folder), 'button-primary')).toMatchObject({
    'border-radius': '9px',
    'background-color': 'hsl(0 100% 20%)',
  });
});

test('the words that ask for tokens, and those that only look like it', async ({ folder }) => {
  const ALL = 'color spacing radius fontSize shadow';
  const cases = {
    'Tokens only, no arbitrary values.': `arbitrary ${ALL}`,
    'Never hard-code colours or spacing.': 'color spacing',
    "Don't use Tailwind's raw palette or hex values.": 'color',
    'Magic numbers are not allowed.': ALL,
    'Every colour must come from a token.': 'color',
    'No raw hex values outside this table.': '',
    'The version is hardcoded in the footer.': '',
    'Charts may use raw hex values.': '',
    'Dark bands add rhythm without introducing arbitrary color.': '',
  };
  for (const [sentence, scopes] of Object.entries(cases)) {
    const { tokensOnly = [] } = await loadDesignFrom(`# Shop\n\n- Primary: #1d4ed8\n\n${sentence}\n`, folder.root);
    expect.soft(tokensOnly.map(({ value }) => value).join(' '), sentence).toBe(scopes);
  }
});
