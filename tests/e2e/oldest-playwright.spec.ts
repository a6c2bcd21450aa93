import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { installBeside } from '../../scripts/scratch-install.mjs';
import { DRIFTED_CSS, SITE } from '../support/bakery.js';
import { node, REPOSITORY } from '../support/child.js';
import { test } from '../support/folder.js';

/** "npm run test:slow" installs it. */
const OLDEST = join(REPOSITORY, 'tests/oldest-playwright');
const RUNNER = 'node_modules/@playwright/test/cli.js';
const GATE = 'node_modules/playwright-design-gate/dist/cli/main.js';

const PROJECT = {
  ...SITE,
  'package.json': '{ "private": true }',
  'crash.html': '<!doctype html><p>Loading</p><script>throw new TypeError("no loaves")</script>',
  'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
    export default withDesignGate(
      { workers: 1, reporter: [['line'], ['blob']], use: { launchOptions: { executablePath: process.env.DESIGN_GATE_BROWSER } } },
      { widths: [1280], implementer: 'tokens', editable: ['app.css'] },
    );`,
  'other.spec.ts': `import { test } from '@playwright/test'; test('other', () => {});`,
  'home.spec.ts': `import { pathToFileURL } from 'node:url';
    import { expect, test } from 'playwright-design-gate';
    test('home', async ({ page }) => {
      await page.goto(pathToFileURL('crash.html').href);
      await expect.soft(page).toMatchDesign();
      await page.goto(pathToFileURL('index.html').href);
      await expect(page).toMatchDesign();
    });`,
};

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

test('the Playwright that is tested as the oldest starts the peer range', () => {
  const version = manifestIn(OLDEST).dependencies['@playwright/test'];
  expect(manifestIn(REPOSITORY).peerDependencies['@playwright/test']).toBe(`>=${version}`);
});

test('the oldest Playwright scores and reports, and the loop says what it needs @slow', async ({ folder }) => {
  test.slow();
  folder.write(PROJECT);
  installBeside(folder.root, OLDEST);
  const needs = /The loop inside a test run needs Playwright 1\.66\.0 or later, and this is 1\.50/;

  const run = await node([RUNNER, 'test'], folder.root);
  expect(run.all).toContain('after the uncaught error "no loaves"');
  expect(run.all).toContain('app.css:5');
  expect(run.all).toMatch(needs);
  expect([run.exitCode, folder.read('app.css'), folder.has('.pdl/report.html')]).toEqual([1, DRIFTED_CSS, true]);
  expect(folder.read('.pdl/FAILED.md')).toMatch(needs);

  const merged = await node([GATE, 'merge', 'blob-report'], folder.root);
  expect([merged.exitCode, merged.all]).toEqual([1, expect.stringContaining('app.css:5')]);

  const { findings } = JSON.parse((await node([GATE, 'doctor', '--json'], folder.root)).stdout);
  expect(findings.filter(({ status }: { status: string }) => status === 'fail')).toEqual([]);
  expect(findings).toContainEqual(expect.objectContaining({ message: '1 design test in playwright.config.ts' }));
  expect(findings).toContainEqual(
    expect.objectContaining({ check: 'Implementer', status: 'warn', message: expect.stringMatching(needs) }),
  );

  const init = await node([GATE, 'init', '--dry-run', '--implementer', 'tokens', '--editable', '*.css'], folder.root);
  expect(init.all).toMatch(needs);
});
