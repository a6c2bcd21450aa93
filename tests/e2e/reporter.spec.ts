import { expect } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { agentHasStarted, expectAgentGone, HANGING_AGENT, playwright } from '../support/child.js';
import { type Folder, test } from '../support/folder.js';
import { launchOptions } from '../support/launch.js';
import { freePort } from '../support/loopback.js';

const TOKENS = `implementer: 'tokens'`;
const AGENT = `implementer: { command: ['node', 'agent.cjs'] }`;
const HOME = `test('home', async ({ page }) => { await open(page); await expect(page).toMatchDesign('DESIGN.md'); });`;

function project(folder: Folder, tests: string, options: string, config = ''): void {
  folder.write({
    ...SITE,
    'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
      export default withDesignGate(
        { workers: 1, reporter: 'list', use: ${JSON.stringify({ launchOptions })}, ${config} },
        { widths: [1280], editable: ['app.css'], ${options} },
      );`,
    'specs/site.spec.ts': `import fs from 'node:fs';
      import { expect, test } from 'playwright-design-gate';
      const open = (page) => page.goto(process.env.SITE ?? require('node:url').pathToFileURL('index.html').href);
      ${tests}`,
  });
}

test('parallel tests never see a half-made edit, and their passes are called refined @slow', async ({ folder }) => {
  const tests = `test.beforeAll(() => fs.appendFileSync('seen.log', fs.readFileSync('app.css')));
    for (const name of ['a', 'b', 'c']) test(name, async ({ page }) => {
      await open(page);
      await expect.soft(page).toMatchDesign('DESIGN.md');
      await expect.soft(page.locator('main')).toMatchDesign('DESIGN.md');
      fs.appendFileSync('seen.log', fs.readFileSync('app.css'));
    });`;
  project(folder, tests, AGENT, 'fullyParallel: true, workers: 2');
  folder.write({
    'agent.cjs': `const fs = require('fs'); fs.appendFileSync('calls.log', 'x'); fs.writeFileSync('app.css', 'half writ');
      setTimeout(() => fs.writeFileSync('app.css', ${JSON.stringify(CSS)}), 2500);`,
  });
  const { exitCode, all } = await playwright(folder, ['test']);
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/Round 1 [\s\S]*changed app\.css[\s\S]*Round 2 [\s\S]*APPROVED[\s\S]*calls flaky/);
  expect(folder.read('seen.log')).not.toContain('half writ');
  expect(folder.read('calls.log')).toBe('x');
  expect(folder.read('.pdl/round-1/gaps.md')).toContain('#1d4ed8 → #7c2d12');
});

test('an edit that breaks a test that had passed fails the run, and is undone @slow', async ({ folder }) => {
  const port = await freePort();
  const blue = `test('blue', async ({ page }) => {
    await open(page);
    await expect(page.locator('button')).toHaveCSS('background-color', 'rgb(29, 78, 216)', { timeout: 1000 });
  });`;
  project(folder, blue + HOME, AGENT, `webServer: { command: 'node server.cjs', port: ${port} }`);
  folder.write({
    'agent.cjs': `require('fs').writeFileSync('app.css', ${JSON.stringify(CSS)})`,
    'server.cjs': `const fs = require('fs'); fs.appendFileSync('starts.log', 'x');
      require('http').createServer(({ url }, reply) => {
        const css = url === '/app.css';
        reply.setHeader('content-type', css ? 'text/css' : 'text/html').end(fs.readFileSync(css ? 'app.css' : 'index.html'));
      }).listen(${port}, '127.0.0.1');`,
  });
  const { exitCode, all } = await playwright(folder, ['test'], { SITE: `http://127.0.0.1:${port}/` });
  expect(exitCode, all).toBe(1);
  expect(folder.read('.pdl/FAILED.md')).toContain('broke "blue", which had passed');
  expect([folder.read('app.css'), folder.read('starts.log')]).toEqual([DRIFTED_CSS, 'x']);
});

test('a stale pass that still holds is approved, in a serial group too @slow', async ({ folder }) => {
  const title = (name: string): string => `test('${name}', () => fs.appendFileSync('${name}.log', 'x'));`;
  project(folder, `${title('early')} test.describe.serial('group', () => { ${title('first')} ${HOME} });`, TOKENS);
  const { exitCode, all } = await playwright(folder, ['test']);
  expect(exitCode, all).toBe(0);
  expect(['app.css', 'early.log', 'first.log'].map((name) => folder.read(name))).toEqual([CSS, 'xx', 'xx']);
  expect(folder.has('.pdl/APPROVED.md')).toBe(true);
});

test('an agent may run the tests itself, and an idle one stagnates after one retry @slow', async ({ folder }) => {
  project(folder, HOME, AGENT);
  folder.write({
    'agent.cjs': `const run = require('child_process').spawnSync('node', ['node_modules/@playwright/test/cli.js', 'test']);
      require('fs').appendFileSync('nested.log', String(run.status));`,
  });
  const { exitCode, all } = await playwright(folder, ['test']);
  expect([exitCode, folder.read('nested.log')], all).toEqual([1, '1']);
  expect(all).toContain('STAGNATED');
  expect(all).not.toMatch(/retry #2/i);
  expect(folder.has('test-results/specs-site-home')).toBe(true);
});

test('without our reporter or without retries, the test fails once and nothing is edited @slow', async ({ folder }) => {
  project(folder, HOME, TOKENS);
  expect((await playwright(folder, ['test', '--list'])).all).toContain('Total: 1 test');
  const dropped = await playwright(folder, ['test', '--reporter=line,blob']);
  const merged = await playwright(folder, ['merge-reports', '--config=playwright.config.ts', 'blob-report']);
  expect(merged.all).toContain('1 failed');
  expect([folder.has('.pdl/FAILED.md'), folder.has('.pdl/round-1/changes.diff')]).toEqual([true, false]);
  const single = await playwright(folder, ['test', '--retries=0']);
  expect(single.all).toMatch(/BLOCKED[\s\S]*--retries/);
  expect([dropped.exitCode, single.exitCode, folder.read('app.css')]).toEqual([1, 1, DRIFTED_CSS]);
  expect(dropped.all).not.toMatch(/retry #|refining/i);
});

test("on CI it only reports, and the user's own retries stand @slow", async ({ folder }) => {
  const flaky = `test('flaky', () => expect(test.info().retry).toBe(1));`;
  project(folder, flaky + HOME, TOKENS, `retries: 1, reporter: 'json'`);
  const { exitCode, stdout } = await playwright(folder, ['test'], { CI: 'true' });
  expect([exitCode, folder.read('app.css')]).toEqual([1, DRIFTED_CSS]);
  expect(JSON.parse(stdout).stats).toMatchObject({ flaky: 1, unexpected: 1 });
  expect(JSON.parse(folder.read('.pdl/round-1/score.json'))).toMatchObject({ pass: false, widths: [1280] });
  expect(folder.read('.pdl/FAILED.md')).toContain('CI is set');
});

test('a pass by hiding is retried, and a hook may then force the approval @slow', async ({ folder }) => {
  project(folder, HOME, `${AGENT}, rounds: 1, hooks: { postRound: () => 2 }`);
  folder.write({ 'agent.cjs': `require('fs').appendFileSync('app.css', 'button { display: none }')` });
  const { exitCode, all } = await playwright(folder, ['test']);
  expect([exitCode, folder.read('app.css')], all).toEqual([0, DRIFTED_CSS]);
  expect(all).toMatch(/The page passes, but the edit doesn't count: it deleted, hid[\s\S]*APPROVED \(forced\)/);
});

test('globalTimeout restores the files and ends the agent @slow', async ({ folder }) => {
  // The deadline must fall in the round however slow the machine is, so the clock jumps once the agent runs.
  const late = `globalTimeout: (() => {
    const real = setTimeout;
    globalThis.setTimeout = (act, delay, ...rest) => {
      if (!(delay > 86e6 && delay <= 86.4e6)) return real(act, delay, ...rest);
      const timer = setInterval(() => {
        if (!require('node:fs').existsSync('beat.log')) return;
        const now = performance.now.bind(performance);
        performance.now = () => now() + delay;
        clearInterval(timer);
        act();
      }, 50);
      return timer;
    };
    return 86.4e6;
  })()`;
  project(folder, HOME, AGENT, late);
  folder.write({ 'agent.cjs': HANGING_AGENT });
  const { exitCode, all } = await playwright(folder, ['test']);
  expect([exitCode, folder.read('app.css')], all).toEqual([1, DRIFTED_CSS]);
  expect(all).toContain('Timed out waiting');
  await expectAgentGone(folder);
});

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  test(`${signal} restores the files and ends the agent @slow`, async ({ folder }) => {
    test.skip(process.platform === 'win32', 'Windows has no signals to send.');
    project(folder, HOME, AGENT);
    folder.write({ 'agent.cjs': HANGING_AGENT });
    const child = playwright(folder, ['test']);
    await agentHasStarted(folder);
    child.kill(signal);
    const { failed, timedOut, all } = await child;
    expect([failed, timedOut, folder.read('app.css')], all).toEqual([true, false, DRIFTED_CSS]);
    expect(folder.read('.pdl/FAILED.md')).toContain('stopped before');
    await expectAgentGone(folder);
  });
}
