import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { installInto } from '../../scripts/scratch-install.mjs';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { agentHasStarted, cli, expectAgentGone, node, REPOSITORY } from '../support/child.js';
import { type Folder, test } from '../support/folder.js';

const SPEC = `import { expect, test } from 'playwright-design-gate';
test('home', async ({ page }) => {
  await page.goto(new URL('index.html', import.meta.url).href);
  await expect(page).toMatchDesign('DESIGN.md');
});`;

function writeProject(folder: Folder, settings = ''): void {
  folder.write({
    ...SITE,
    'package.json': '{ "type": "module" }',
    'playwright.config.js': `import { withDesignGate } from 'playwright-design-gate';
export default withDesignGate(
  { ${settings} reporter: 'html', use: { launchOptions: { executablePath: process.env.DESIGN_GATE_BROWSER } } },
  { widths: [1280], implementer: 'tokens', editable: ['app.css'] },
);`,
    'home.spec.js': SPEC,
    'login.spec.js': `import { test } from '@playwright/test'; test('login', () => { throw new Error('ran login'); });`,
  });
  installInto(folder.root);
}

test('through a pipe it prints plain lines for the design tests alone, and edits nothing @slow', async ({ folder }) => {
  writeProject(folder);
  const child = cli(folder, ['watch']);
  let printed = '';
  child.stdout?.on('data', (chunk) => {
    printed += chunk;
  });
  const sees = (line: RegExp): Promise<void> => expect.poll(() => printed, { timeout: 60_000 }).toMatch(line);

  await sees(/^[\d:]+ {2}ITERATE .*\n +open +blocker .*#1d4ed8 → #7c2d12.*app\.css:5/);
  expect(folder.read('app.css')).toBe(DRIFTED_CSS);
  folder.write({ 'home.spec.js': `${SPEC} }` });
  await sees(/ERROR {2}home\.spec\.js\n.*SyntaxError/);
  folder.write({ 'home.spec.js': SPEC, 'app.css': CSS });
  await sees(/PASS {2}10\.0 \+[\d.]+ .*\n +- closed .*#1d4ed8/);

  child.kill('SIGINT');
  await child;
  expect(printed.replaceAll('\n', '')).not.toMatch(/\p{Cc}|ran login/u);
  expect(['playwright-report', 'test-results'].filter((name) => folder.has(name))).toEqual([]);
});

test("a round uses the config's implementer, and is undone if it breaks a test @slow", async ({ folder }) => {
  writeProject(folder);
  const engine = (name: string): string => JSON.stringify(pathToFileURL(join(REPOSITORY, `dist/watch/${name}.js`)));
  folder.write({
    'home.spec.js': `${SPEC}\nimport { readFileSync } from 'node:fs';
test('stays blue', () => expect(readFileSync('app.css', 'utf8')).toContain('#1d4ed8'));`,
    'round.mjs': `import { watchedTests } from ${engine('watched-tests')};
import { Watch } from ${engine('watch')};
const watch = new Watch(watchedTests({ folder: process.cwd(), selection: [], loop: {} }), (event) => {
  if (event.type !== 'refined') return;
  console.log(JSON.stringify(event.outcome));
  watch.close();
});
await watch.start();
await watch.refine(1);`,
  });
  const { stdout } = await node(['round.mjs'], folder.root);
  expect(JSON.parse(stdout)).toMatchObject({ state: 'STAGNATED', reason: expect.stringMatching(/broke .*stays blue/) });
  expect(folder.read('.pdl/round-1/changes.diff')).toContain('+button { background: #7c2d12; }');
  expect(folder.read('app.css')).toBe(DRIFTED_CSS);
});

for (const signal of ['SIGINT', 'SIGKILL'] as const) {
  test(`${signal} leaves no web server behind @slow`, async ({ folder }) => {
    test.skip(process.platform === 'win32', 'Windows has no signals to send.');
    writeProject(folder, "webServer: { command: 'node server.cjs', wait: { stdout: /ready/ } },");
    folder.write({ 'server.cjs': "setInterval(() => require('fs').appendFileSync('beat.log', '.'), 20);" });
    const child = cli(folder, ['watch']);
    await agentHasStarted(folder);
    child.kill(signal);
    const { exitCode } = await child;
    await expectAgentGone(folder);
    expect(exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
  });
}
