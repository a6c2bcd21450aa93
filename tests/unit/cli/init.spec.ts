import { runInNewContext } from 'node:vm';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { parse } from 'yaml';
import { quote } from '../../../dist/cli/init/code.js';
import { detect } from '../../../dist/cli/init/detect.js';
import { workflowFor } from '../../../dist/cli/init/workflow.js';
import { test } from '../../support/folder.js';

const manifest = (dev: string, ...packages: string[]): string =>
  JSON.stringify({ scripts: { dev }, devDependencies: Object.fromEntries(packages.map((name) => [name, '*'])) });

const PROJECTS: [string, Record<string, string>, object][] = [
  ['Vite', { 'package.json': manifest('vite', 'vite') }, { page: 'http://localhost:5173', server: 'npm run dev' }],
  [
    'Vite on a port of its own, with pnpm and Vitest',
    {
      'package.json': `\ufeff${manifest('vite', 'vite', 'vitest')}`,
      'pnpm-lock.yaml': '',
      'vite.config.ts': 'export default { preview: { port: 1 }, server: { open: true, port: 8080 } }',
    },
    { page: 'http://localhost:8080', server: 'pnpm run dev', hasUnitRunner: true },
  ],
  ['Next', { 'package.json': manifest('next dev -p 4000', 'next') }, { page: 'http://localhost:4000' }],
  ['a static site', { 'index.html': '' }, { page: 'index.html', server: undefined, ending: '.mjs' }],
  [
    'a config whose server is commented out',
    {
      'package.json': manifest('vite', 'vite'),
      'playwright.config.ts': `export default { testMatch: '**/*.ts', /* x */ testDir: './e2e',
        // webServer: { url: 'http://localhost:3000' }, use: { baseURL: 'http://localhost:3000' }
      }`,
    },
    { page: 'http://localhost:5173', config: { testDir: './e2e', hasServer: false, hasBaseUrl: false } },
  ],
];

for (const [name, files, facts] of PROJECTS) {
  test(`init recognises ${name}`, ({ folder }) => {
    folder.write(files);
    expect(detect(folder.root)).toMatchObject(facts);
  });
}

test('the workflow fits a pnpm package below the top of its repository', ({ folder }) => {
  folder.write({ '.git/HEAD': '', 'pnpm-lock.yaml': '', 'apps/web/package.json': '{}' });
  const text = workflowFor(detect(folder.path('apps/web')), ' --config other.ts');
  expect(parse(text).jobs.design.defaults.run['working-directory']).toBe('apps/web');
  expect(text).toMatch(/pnpm install --frozen-lockfile.*playwright test --config other\.ts.*path: apps\/web\//s);
  expect(text).not.toContain('npm ci');
});

test("users' text stays a string in the code that init writes", () => {
  const text = fc.string({ unit: fc.constantFrom("'", '"', '\\', '\n', '`', '\u001b', '$', 'é') });
  const survives = fc.property(text, (given) => expect(runInNewContext(quote(given))).toBe(given));
  fc.assert(survives, { seed: 1, numRuns: 100 });
});
