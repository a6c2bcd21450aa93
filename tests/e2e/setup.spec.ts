import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { installInto } from '../../scripts/scratch-install.mjs';
import { CSS, SITE } from '../support/bakery.js';
import { cli, playwright, REPOSITORY } from '../support/child.js';
import { type Folder, test } from '../support/folder.js';
import { freePort } from '../support/loopback.js';

function contents(folder: Folder): Record<string, string> {
  const names = readdirSync(folder.root, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(folder.path(name)).isFile());
  return Object.fromEntries(files.map((name) => [name.replaceAll('\\', '/'), folder.read(name)]));
}

test('init leaves a Vite project ready to run, and doctor agrees @slow', async ({ folder }) => {
  const dev = `node ${JSON.stringify(join(REPOSITORY, 'node_modules/vite/bin/vite.js'))} --port ${await freePort()}`;
  folder.write({ ...SITE, 'package.json': JSON.stringify({ type: 'module', scripts: { dev } }) });
  installInto(folder.root);
  const init = await cli(folder, ['init', '--implementer', 'tokens', '--editable', 'app.css']);
  expect([init.exitCode, init.stdout]).toEqual([
    0,
    expect.stringMatching(/Kept +DESIGN\.md\nAdded +playwright\.config\.js\nAdded +design-gate\.config\.ts/),
  ]);
  expect(folder.read('design-gate.config.ts')).toMatch(/^ {2}failOn: 'major',\n {2}implementer: 'tokens',$/m);

  const doctor = await cli(folder, ['doctor']);
  expect([doctor.exitCode, doctor.stdout]).toEqual([0, expect.stringMatching(/^(ok .*\n){8}\nReady\.$/)]);

  folder.write({ 'app.css': CSS });
  const run = await playwright(folder, ['test'], { npm_config_update_notifier: 'false' });
  expect([run.exitCode, run.all]).toEqual([0, expect.stringContaining('1 passed')]);
});

const EXISTING = [
  ['module', 'ts', 'export default'],
  ['commonjs', 'js', 'module.exports ='],
  ['module', 'cjs', 'module.exports ='],
];

for (const [type, ending, exporting] of EXISTING) {
  test(`init builds on a playwright.config.${ending} in a ${type} package @slow`, async ({ folder }) => {
    const own = `${exporting} { testDir: 'e2e', metadata: { own: true }, projects: [{ name: 'a' }, { name: 'b' }] };`;
    folder.write({ ...SITE, 'package.json': JSON.stringify({ type }), [`playwright.config.${ending}`]: own });
    const { stdout } = await cli(folder, ['init', '--no-install']);
    const command = `test --config playwright.design.config.${ending}`;
    expect(stdout).toContain(`npx playwright ${command}`);
    expect(folder.read('.github/workflows/design-gate.yml')).toContain(command);
    expect(folder.read(`playwright.config.${ending}`)).toBe(own);

    const runs = type === 'commonjs';
    const report = await playwright(folder, [...command.split(' '), '--reporter=json', ...(runs ? [] : ['--list'])]);
    const { config, suites, errors } = JSON.parse(report.stdout);
    expect([errors, config.metadata.own, suites[0].specs.length]).toEqual([[], true, 1]);
    if (runs) expect(report.stdout).toContain('app.css:5');
  });
}

test('init writes nothing for bad input or a dry run, and nothing over a file', async ({ folder }) => {
  const mine = { 'index.html': '<p>Hello</p>', 'tests/design.spec.mjs': '// mine' };
  folder.write(mine);
  const [unknown, dry] = await Promise.all([
    cli(folder, ['init', '--design', 'ledgre']),
    cli(folder, ['init', '--dry-run']),
  ]);
  expect([unknown.exitCode, unknown.stderr]).toEqual([2, expect.stringContaining('Did you mean "ledger"')]);
  expect(dry.stdout).toMatch(/Would add +DESIGN\.md/);
  expect(contents(folder)).toEqual(mine);

  const { stdout } = await cli(folder, ['init', '--design', 'ledger', '--no-install']);
  expect(stdout).toContain('npm install -D playwright-design-gate @playwright/test');
  const written = contents(folder);
  expect(written).toMatchObject({ ...mine, 'DESIGN.md': expect.stringContaining('Ledger') });
  await cli(folder, ['init', '--design', 'poster', '--no-install']);
  expect(contents(folder)).toEqual(written);
});

test("init names the machine's own browser when Playwright's can't be installed @slow", async ({ folder }) => {
  const npx = "#!/bin/sh\nprintf '\\033[2mno network\\033[22m'; exit 1";
  folder.write({ 'index.html': '<p>Hello</p>', 'bin/chromium': '', 'bin/npx': npx });
  for (const program of ['bin/chromium', 'bin/npx']) chmodSync(folder.path(program), 0o755);
  installInto(folder.root);
  const env = { DESIGN_GATE_BROWSER: '', PATH: folder.path('bin'), PLAYWRIGHT_BROWSERS_PATH: folder.path('none') };
  const { exitCode, stdout } = await cli(folder, ['init'], env);
  expect([exitCode, stdout]).toEqual([3, expect.stringContaining('Could not install Chromium:\n  no network\n')]);
  expect(stdout).toContain(`Set DESIGN_GATE_BROWSER=${folder.path('bin/chromium')}`);
});

test('doctor names each fault with its remedy', async ({ folder }) => {
  folder.write({ 'DESIGN.md': '', 'app.css': '', 'playwright.config.js': '' });
  const flags = ['--json', '--command', 'no-such-agent', '--editable', 'app.css'];
  const { exitCode, stdout } = await cli(folder, ['doctor', ...flags], { DESIGN_GATE_BROWSER: folder.path('none') });
  const fails = (check: string, mend: string): object => ({
    check,
    status: 'fail',
    mend: expect.stringContaining(mend),
  });
  expect(exitCode).toBe(3);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { check: 'Node', status: 'ok' },
    fails('Playwright', 'npm i -D'),
    { check: 'Tests', status: 'skip' },
    { check: 'Config', status: 'ok' },
    fails('Browser', 'playwright install'),
    fails('Design', '--design'),
    fails('Implementer', 'Install it'),
    { check: 'Smoke check', status: 'skip' },
  ]);
});
