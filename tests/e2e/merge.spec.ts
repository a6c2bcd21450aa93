import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli, playwright } from '../support/child.js';
import { type Folder, test } from '../support/folder.js';
import { launchOptions } from '../support/launch.js';

function project(folder: Folder, tests: string): void {
  folder.write({
    ...SITE,
    'good.html': SITE['index.html'].replace('app.css', 'good.css'),
    'good.css': CSS,
    'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
      export default withDesignGate(
        { workers: 1, fullyParallel: true, use: ${JSON.stringify({ launchOptions })} },
        { widths: [1280], implementer: 'tokens', editable: ['app.css'] },
      );`,
    'site.spec.ts': `import { expect, test } from 'playwright-design-gate';
      const visit = (file) => async ({ page }) => {
        await page.goto(require('node:url').pathToFileURL(file).href);
        await expect(page).toMatchDesign('DESIGN.md');
      };
      ${tests}`,
  });
}

async function runShard(folder: Folder, shard: number): Promise<number | undefined> {
  const env = { PLAYWRIGHT_BLOB_OUTPUT_FILE: `blob-report/${shard}.zip` };
  return (await playwright(folder, ['test', `--shard=${shard}/3`, '--reporter=blob'], env)).exitCode;
}

test('three shards merge into one report and one verdict @slow', async ({ folder }) => {
  test.slow();
  project(
    folder,
    `test('home', visit('index.html')); test('shop', visit('index.html')); test('about', visit('good.html'));`,
  );
  for (const [index, code] of [1, 1, 0].entries()) expect(await runShard(folder, index + 1)).toBe(code);

  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: folder.path('summary.md') };
  const { exitCode, all = '' } = await cli(folder, ['merge'], env);
  expect(exitCode, all).toBe(1);
  expect(all).toMatch(/2 of 3 pages fail[\s\S]*Gaps \(1 blocker\)[\s\S]*app\.css:5[\s\S]*on 2 pages/);
  expect(all.match(/^::error .*?,line=\d+/gm)).toEqual(['::error file=app.css,line=5']);
  expect(folder.read('summary.md').match(/^## .*/gm)).toEqual(['## 2 of 3 pages fail the design gate']);
  expect(folder.read('.pdl/report.html')).toMatch(/data:image\/png[\s\S]*On 2 pages: .*home.*, .*shop/);
  expect(JSON.parse(folder.read('.pdl/report.sarif')).runs[0].results).toHaveLength(1);
  expect(folder.read('app.css')).toBe(DRIFTED_CSS);

  // Only the shard that passed is left, and that is no pass.
  for (const shard of [1, 2]) rmSync(folder.path(`blob-report/${shard}.zip`));
  const partial = await cli(folder, ['merge', '--json']);
  expect(partial.exitCode).toBe(2);
  expect(JSON.parse(partial.stdout)).toMatchObject({ pass: false, reason: expect.stringContaining('shard 1/3, 2/3') });
});

test('a merge passes when all is well, and not when a page never loaded @slow', async ({ folder }) => {
  test.slow();
  project(folder, `test('about', visit('good.html')); test('lost', visit('missing.html'));`);
  await playwright(folder, ['test', '--reporter=blob', '--grep=about']);
  const good = await cli(folder, ['merge']);
  expect(good.exitCode, good.all).toBe(0);

  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: folder.path('summary.md'), CI: '1' };
  await playwright(folder, ['test', '--add-reporter=blob'], env);
  expect(folder.read('summary.md')).toMatch(/## The run is not approved[\s\S]*outside a design check.*lost/);
  const broken = await cli(folder, ['merge']);
  expect([broken.exitCode, broken.stdout]).toEqual([1, expect.stringContaining('failed outside a design check: lost')]);
});

test('a folder without whole blob reports is refused', async ({ folder }) => {
  const empty = await cli(folder, ['merge']);
  expect([empty.exitCode, empty.stderr]).toEqual([2, expect.stringContaining('no blob reports in "blob-report"')]);
  folder.write({ 'blob-report/report.zip': 'PK' });
  const cut = await cli(folder, ['merge']);
  expect([cut.exitCode, cut.stderr]).toEqual([2, expect.stringContaining('report.zip" is not a blob report')]);
});
