import { expect } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { agentHasStarted, cli, expectAgentGone, HANGING_AGENT } from '../support/child.js';
import { test } from '../support/folder.js';

const PAGE = ['index.html', '--widths', '1280'];
const LOOP = ['loop', ...PAGE, '--editable', 'app.css'];

test.beforeEach(({ folder }) => folder.write(SITE));

test('check fails a drifted page in plain text, and passes a right one', async ({ folder }) => {
  const failed = await cli(folder, ['check', ...PAGE]);
  expect(failed.exitCode).toBe(1);
  expect(failed.stdout).toMatch(/#1d4ed8 → #7c2d12.*\n +app\.css:5/);
  expect(failed.stdout).not.toContain('\u001b');
  expect(folder.has('.pdl/round-1/impl-mobile.png')).toBe(true);

  folder.write({ 'app.css': CSS });
  const passed = await cli(folder, ['check', ...PAGE, '--json', '--gate', '8.5', '--fail-on', 'major']);
  expect(passed.exitCode).toBe(0);
  expect(JSON.parse(passed.stdout)).toMatchObject({ schema: 1, pass: true, gate: 8.5, widths: [1280] });
  expect(folder.has('.pdl/FAILED.md')).toBe(false);
});

test('loop edits nothing on CI, and mends the page with --ci @slow', async ({ folder }) => {
  const held = await cli(folder, [...LOOP, '--implementer', 'tokens'], { CI: 'true' });
  expect([held.exitCode, folder.read('app.css')]).toEqual([1, DRIFTED_CSS]);
  expect(held.stdout).toContain('--ci');

  const mended = await cli(folder, [...LOOP, '--implementer', 'tokens', '--ci', '--json'], { CI: 'true' });
  expect([mended.exitCode, folder.read('app.css')]).toEqual([0, CSS]);
  expect(JSON.parse(mended.stdout)).toMatchObject({ pass: true, loop: { state: 'APPROVED', edited: ['app.css'] } });
});

test('bad input exits 2, and something missing 3 @slow', async ({ folder }) => {
  folder.write({ 'empty.md': '' });
  const cases: [string[], number, RegExp, Record<string, string>?][] = [
    [['check', 'gone.html'], 2, /no file "gone\.html"/],
    [['check', ...PAGE, '--design', 'empty.md'], 2, /empty\.md/],
    [['check', ...PAGE, '--gaet', '9'], 2, /--gate/],
    [['check', ...PAGE, '--fail-on', 'all'], 2, /--fail-on: .*blocker/],
    [['loop', ...PAGE, '--implementer', 'tokens'], 2, /--editable is required/],
    [['check', ...PAGE], 3, /playwright install/, { DESIGN_GATE_BROWSER: folder.path('no-browser') }],
    [[...LOOP, '--command', 'no-such-agent --go'], 3, /"no-such-agent" was not found/],
  ];
  for (const [args, code, cause, env] of cases) {
    const { exitCode, stdout, stderr } = await cli(folder, [...args, '--json'], env);
    expect.soft([exitCode, stderr, JSON.parse(stdout).schema]).toEqual([code, expect.stringMatching(cause), 1]);
  }
});

for (const signal of ['SIGINT', 'SIGKILL'] as const) {
  test(`${signal} ends the agent and its children${signal === 'SIGKILL' ? ' @slow' : ''} @slow`, async ({ folder }) => {
    test.skip(process.platform === 'win32', 'Windows has no signals to send.');
    folder.write({ 'agent.cjs': HANGING_AGENT });
    const child = cli(folder, [...LOOP, '--command', 'node agent.cjs']);
    await agentHasStarted(folder);
    child.kill(signal);
    const { exitCode } = await child;
    await expectAgentGone(folder);
    if (signal === 'SIGINT') return expect([exitCode, folder.read('app.css')]).toEqual([130, DRIFTED_CSS]);
    const next = await cli(folder, [...LOOP, '--implementer', 'tokens']);
    expect([next.exitCode, next.stdout]).toEqual([0, expect.stringContaining('Undid its unchecked edit of app.css')]);
  });
}
