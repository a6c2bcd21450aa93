import { expect } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { test } from '../support/folder.js';

const LOOP = ['loop', 'index.html', '--widths=1280', '--editable=app.css', '--command=node agent.cjs'];
const BLEMISHED = `${CSS} p { margin-top: 33px; color: #3b5d2a; }`;

test.beforeEach(({ folder }) => folder.write(SITE));

test('--solo makes one edit, --manual pauses after it, and --resume takes up the edit of a person @slow', async ({
  folder,
}) => {
  folder.write({ 'agent.cjs': `require('fs').appendFileSync('calls.log', 'x')` });
  const paused = await cli(folder, [...LOOP, '--solo', '--manual']);
  expect([paused.exitCode, folder.read('calls.log')], paused.all).toEqual([4, 'x']);
  expect(paused.stdout).toMatch(/app\.css:5[\s\S]*PAUSED[\s\S]*Edit the source yourself/);
  folder.write({ 'app.css': CSS, 'hook.cjs': `console.log('heard', JSON.parse(require('fs').readFileSync(0)).state)` });
  const resumed = await cli(folder, [...LOOP, '--resume', '--hooks', 'approved=node hook.cjs']);
  expect([resumed.exitCode, resumed.stdout]).toEqual([0, expect.stringMatching(/Round 3[\s\S]*heard APPROVED/)]);
});

test('--iterate raises the gate of a page that passes, and hands its note on @slow', async ({ folder }) => {
  const early = await cli(folder, [...LOOP, '--iterate']);
  expect([early.exitCode, early.stderr]).toEqual([2, expect.stringContaining('polishes an approved page')]);
  const agent = `require('fs').writeFileSync('app.css', ${JSON.stringify(CSS)})`;
  folder.write({ 'app.css': BLEMISHED, 'agent.cjs': agent });
  const lenient = ['--gate=5', '--fail-on=score', '--json'];
  const { exitCode, stdout, all } = await cli(folder, [...LOOP, ...lenient, '--iterate', 'calmer text']);
  expect(exitCode, all).toBe(0);
  const { gate, loop } = JSON.parse(stdout);
  expect(gate).toBeCloseTo(Math.min(10, loop.rounds[0].score + 0.3));
  expect([folder.read('app.css'), folder.read('.pdl/round-1/prompt.md')]).toEqual([
    CSS,
    expect.stringContaining('calmer text'),
  ]);
});

test("critique ranks the debt, edits nothing, and spares a file of the user's own", async ({ folder }) => {
  const critique = ['critique', 'index.html', '--widths=1280'];
  folder.write({ 'CRITIQUE.md': 'my own' });
  expect([(await cli(folder, critique)).exitCode, folder.read('CRITIQUE.md')]).toEqual([2, 'my own']);
  const css = `${DRIFTED_CSS} p { margin-top: 33px; }`;
  folder.write({ 'app.css': css });
  expect((await cli(folder, [...critique, '--out=debt.md'])).exitCode).toBe(0);
  expect(folder.read('debt.md')).toMatch(/\n1\. .*#1d4ed8[\s\S]*app\.css:5[\s\S]*\n\d\. .*33px/);
  expect([folder.read('app.css'), folder.has('.pdl')]).toEqual([css, false]);
});
