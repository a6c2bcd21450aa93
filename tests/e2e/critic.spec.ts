import { readdirSync } from 'node:fs';
import { expect, mergeTests } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli, playwright } from '../support/child.js';
import { sheet } from '../support/critic.js';
import { test as withFolder } from '../support/folder.js';
import { launchOptions } from '../support/launch.js';
import { imagesIn, textIn, test as withApi } from '../support/messages-server.js';

const test = mergeTests(withApi, withFolder);

const OBJECTION = sheet(4, ['high', 'hierarchy', 'The title crowds the text.']);
const ROOMIER = `${CSS}h1 { margin-bottom: 20px; }\n`;

/** It mends the gap first, and makes room only when it is told of the finding. */
const AGENT = `const fs = require('fs');
const isTold = fs.readFileSync(0, 'utf8').includes('The title crowds the text.');
fs.writeFileSync('app.css', isTold ? ${JSON.stringify(ROOMIER)} : ${JSON.stringify(CSS)});`;

test.beforeEach(({ folder }) => folder.write({ ...SITE, 'agent.cjs': AGENT }));

test('the loop is blocked without its critic, and approved only with its review of the end @slow', async ({
  folder,
  api,
}) => {
  const loop = ['loop', 'index.html', '--widths', '1280', '--editable', 'app.css', '--command', 'node agent.cjs'];
  const keyless = await cli(folder, [...loop, '--critic', 'review']);
  expect([keyless.exitCode, folder.read('app.css')], keyless.all).toEqual([3, DRIFTED_CSS]);

  api.reply(OBJECTION, OBJECTION, OBJECTION, sheet(7), sheet(8), sheet(7.5));
  const { exitCode, stdout, stderr, all } = await cli(folder, [...loop, '--critic', 'review', '--json'], api.env);
  expect([exitCode, folder.read('app.css')], all).toEqual([0, ROOMIER]);
  expect(stderr).toMatch(/takes 3 calls.*Round 2.*objected.*Round 3.*approved.*APPROVED/s);
  const { critic } = JSON.parse(stdout);
  expect(folder.read(critic.record)).toMatch(
    /\| index\.html \| 1 \|.*objected.*\n\| index\.html \| 2 \|.*7\.5 \| 1\.0/,
  );
  expect(folder.read('.pdl/round-2/gaps.md')).toContain('The title crowds');
  expect(folder.read('.pdl/economy.jsonl').match(/"critic"/g)).toHaveLength(2);
  expect(new Set(api.requests.map(textIn)).size).toBe(1);
});

test('check exits with 3 when the critic refuses a page that meets its gate @slow', async ({ folder, api }) => {
  folder.write({ 'app.css': CSS });
  api.always({ stop: 'refusal' });
  const { exitCode, stdout } = await cli(folder, ['check', 'index.html', '--widths', '1280', '--critic'], api.env);
  expect([exitCode, api.requests.length]).toEqual([3, 1]);
  expect(stdout).toMatch(/Critic \(spot.*unavailable\. Claude declined/);
  expect(folder.read('.pdl/FAILED.md')).toMatch(/^# BLOCKED/);
});

test("a test that passed before an edit gets the critic's review of the final files @slow", async ({ folder, api }) => {
  folder.write({
    'app.css': CSS,
    'other.html': `${SITE['index.html']}<p>Closed on Sundays.</p>`,
    'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
      export default withDesignGate(
        { workers: 1, timeout: 60000, reporter: 'list', use: ${JSON.stringify({ launchOptions })} },
        { widths: [1280], critic: 'review', editable: ['app.css'], implementer: { command: ['node', 'agent.cjs'] } },
      );`,
    'site.spec.ts': `import { expect, test } from 'playwright-design-gate';
      for (const name of ['other', 'index']) test(name, async ({ page }) => {
        await page.goto(require('node:url').pathToFileURL(name + '.html').href);
        await expect(page).toMatchDesign('DESIGN.md');
        expect(test.info().timeout).toBeGreaterThan(60000);
      });`,
  });
  api.reply(sheet(7), sheet(7), sheet(7), OBJECTION, OBJECTION, OBJECTION);
  api.always(sheet(8));
  const { exitCode, all } = await playwright(folder, ['test'], api.env);
  expect([exitCode, folder.read('app.css')], all).toEqual([0, ROOMIER]);
  expect(new Set(api.requests.map((request) => imagesIn(request)[0]?.toString('base64'))).size).toBe(4);
  const record = readdirSync(folder.path('design-record')).find((name) => name.endsWith('.md'));
  expect(folder.read(`design-record/${record}`)).toMatch(/site\.spec\.ts › other \| 2 \|.*\| 8\.0 \|/);
});
