import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { CSS, SITE } from '../support/bakery.js';
import { cli, playwright } from '../support/child.js';
import { test } from '../support/folder.js';
import { launchOptions } from '../support/launch.js';

const APPROVAL = { '.pdl/APPROVED.md': '# APPROVED', '.pdl/report.html': '<h1>The page passes the design gate</h1>' };

const PROJECT = {
  ...SITE,
  'app.css': CSS,
  'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
    export default withDesignGate({ workers: 1, use: ${JSON.stringify({ launchOptions })} }, { widths: [1280] });`,
  'site.spec.ts': `import { expect, test } from 'playwright-design-gate';
    for (const name of ['index', 'lost']) test(name, async ({ page }) => {
      await page.goto(require('node:url').pathToFileURL(name + '.html').href);
      await expect(page).toMatchDesign('DESIGN.md');
    });`,
};

test('a run with a page that never loaded is not approved, and names the test @slow', async ({ folder, page }) => {
  folder.write({ ...PROJECT, ...APPROVAL });
  const { all } = await playwright(folder, ['test']);
  expect(all).toContain('FAILED  1 test failed outside a design check: lost.');
  expect(folder.has('.pdl/APPROVED.md')).toBe(false);
  expect(folder.read('.pdl/FAILED.md')).toMatch(/site\.spec\.ts › lost.*ERR_FILE_NOT_FOUND/);
  await page.goto(pathToFileURL(folder.path('.pdl/report.html')).href);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The run is not approved');
  await expect(page.getByRole('region', { name: /outside a design check/ })).toContainText(/lost.*ERR_FILE_NOT_FOUND/s);
});

test('an approval does not outlive a run whose tests could not be loaded @slow', async ({ folder }) => {
  folder.write({ ...PROJECT, ...APPROVAL, 'site.spec.ts': 'import "./missing";' });
  await playwright(folder, ['test']);
  expect(folder.has('.pdl/APPROVED.md')).toBe(false);
  expect(folder.read('.pdl/FAILED.md')).toContain('before any design was checked');
});

test('a check that ends in an error takes the place of the last verdict', async ({ folder, page }) => {
  folder.write({ ...SITE, ...APPROVAL, 'DESIGN.md': '' });
  expect((await cli(folder, ['check', 'index.html'])).exitCode).toBe(2);
  expect(folder.has('.pdl/APPROVED.md')).toBe(false);
  await page.goto(pathToFileURL(folder.path('.pdl/report.html')).href);
  await expect(page.getByRole('banner')).toContainText(/not approved\s+ERROR.*DESIGN\.md/);
});
