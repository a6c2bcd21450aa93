import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli, playwright } from '../support/child.js';
import { test } from '../support/folder.js';
import { launchOptions } from '../support/launch.js';

const WORSE = `${DRIFTED_CSS}\nh1 { margin-top: 131px; color: #0f8a4f }`;

test('--update-snapshots writes a baseline for each assertion, and then only new gaps fail @slow', async ({
  folder,
}) => {
  folder.write({
    ...SITE,
    'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
      export default withDesignGate({ use: ${JSON.stringify({ launchOptions })} }, { widths: [1280], baseline: true });`,
    'home.spec.ts': `import { expect, test } from 'playwright-design-gate';
      test('Home page', async ({ page }) => {
        await page.goto(require('node:url').pathToFileURL('index.html').href);
        await expect(page).toMatchDesign('DESIGN.md');
        await expect(page.locator('main')).toMatchDesign('DESIGN.md');
      });`,
  });
  expect((await playwright(folder, ['test', '--update-snapshots'])).exitCode).toBe(0);
  const names = readdirSync(folder.path('home.spec.ts-snapshots'));
  expect(names).toEqual([
    expect.stringMatching(/^home-page-\w{6}\.design\.json$/),
    expect.stringMatching(/^home-page-locator-main-\w{6}\.design\.json$/),
  ]);
  const written = folder.read(`home.spec.ts-snapshots/${names[0]}`);
  const { schema, gaps } = JSON.parse(written);
  expect([schema, Object.values(gaps)]).toEqual([2, [{ places: ['app.css button'] }]]);

  folder.write({ 'app.css': WORSE });
  const worse = await playwright(folder, ['test']);
  expect([worse.exitCode, folder.read(`home.spec.ts-snapshots/${names[0]}`)]).toEqual([1, written]);
  expect(folder.read('.pdl/round-1/gaps.md')).toContain('#0f8a4f');
  expect(folder.read('.pdl/round-1/gaps.md')).not.toContain('#1d4ed8');
});

test('the command line keeps a baseline too, and overwrites no other file @slow', async ({ folder }) => {
  folder.write({ ...SITE, 'notes.json': '{ "mine": true }' });
  const check = (...flags: string[]): ReturnType<typeof cli> =>
    cli(folder, ['check', 'index.html', '--widths', '1280', ...flags]);
  expect((await check('--update-snapshots')).all).toContain('Wrote design-baseline.json');
  expect((await check('--baseline')).exitCode).toBe(0);
  expect((await check('--update-snapshots', '--baseline', 'notes.json')).exitCode).toBe(2);
  expect(folder.read('notes.json')).toBe('{ "mine": true }');
});
