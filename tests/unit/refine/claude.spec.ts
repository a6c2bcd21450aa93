import { symlinkSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { MODELS } from '../../../dist/claude/models.js';
import type { Check } from '../../../dist/refine/assertion.js';
import { appendUsage } from '../../../dist/refine/budget/ledger.js';
import { driveLoop } from '../../../dist/refine/drive.js';
import { Loop } from '../../../dist/refine/loop.js';
import type { LoopOptions } from '../../../dist/refine/options.js';
import type { Outcome } from '../../../dist/refine/outcome.js';
import type { Folder } from '../../support/folder.js';
import { imagesIn, type Reply, test, textIn } from '../../support/messages-server.js';
import { checkOf, gapOf } from '../../support/results.js';

const PICTURE = PNG.sync.write(new PNG({ width: 375, height: 200 }));
const DONE: Reply = { text: 'Done.' };
const call = (name: string, input: object) => ({ name, input });
const edit = (old: string, to: string): Reply => ({
  tools: [call('edit_file', { path: 'src/score', old, new: to })],
});

// The "page" is one file that holds its own score.
test.beforeEach(({ folder }) => folder.write({ 'src/score': '5', 'DESIGN.md': 'the design' }));

function look(folder: Folder, isValue: boolean): Check {
  const changes = isValue ? [{ property: 'color', from: 'red', to: 'blue' }] : undefined;
  const occurrences = [{ selector: '.buy', count: 1, changes }];
  const gaps = ['h1', 'h2', 'h3'].map((role) => gapOf({ role, severity: 'major', occurrences }));
  const boxes = Object.fromEntries(gaps.map(({ id }) => [id, [{ x: 50, y: 50, width: 20, height: 10 }]]));
  const shots = [{ width: 375, image: 'impl-mobile.png', size: { width: 375, height: 200 }, boxes }];
  return { ...checkOf(Number(folder.read('src/score')), gaps), shots, screenshots: { 'impl-mobile.png': PICTURE } };
}

function refine(folder: Folder, given: LoopOptions = {}, isValue = true): Promise<Outcome | undefined> {
  const options: LoopOptions = { implementer: 'claude', editable: ['src'], ci: true, ...given };
  return driveLoop(new Loop({ root: folder.root, options, onProgress() {} }), async () => look(folder, isValue));
}

test('each round starts afresh, with a crop, and with the phone only under 8', async ({ api, folder }) => {
  api.reply(edit('5', '8'), DONE, edit('8', '10'), DONE);
  expect((await refine(folder))?.state).toBe('APPROVED');
  expect(api.requests.map(({ messages }) => messages.length)).toEqual([1, 3, 1, 3]);
  const widths = api.requests.map((request) => imagesIn(request).map((png) => PNG.sync.read(png).width));
  expect([widths[0], widths[2]]).toEqual([[52, 375], [52]]);
  const ledger = folder.read('.pdl/economy.jsonl').trim().split('\n');
  expect(ledger).toHaveLength(4);
  expect(JSON.parse(ledger[1] ?? '')).toMatchObject({ schema: 1, by: 'claude', model: MODELS.fast, round: 1 });
  expect(JSON.parse(ledger[1] ?? '').cacheRead).toBeGreaterThan(0);
});

test('the strong model gets structure, and the round after one without gain', async ({ api, folder }) => {
  api.always(DONE);
  expect((await refine(folder))?.state).toBe('STAGNATED');
  await refine(folder, { strongModel: 'claude-opus-5-6' }, false);
  expect(api.requests.map(({ model }) => model)).toEqual([MODELS.fast, MODELS.strong, 'claude-opus-5-6']);
});

test('a gap that Claude disputes leaves the next prompt', async ({ api, folder }) => {
  const objections = ['h1', 'h9'].map((gap) => call('dispute', { gap, reason: 'It is a logo.' }));
  api.reply({ tools: objections }, DONE, edit('5', '10'), DONE);
  expect((await refine(folder))?.disputed).toMatchObject([{ reason: 'It is a logo.' }]);
  expect(JSON.stringify(api.requests[1]?.messages.at(-1))).toMatch(/Noted.*No open gap has that id/);
  expect(folder.read('.pdl/round-2/prompt.md').match(/id: .*/g)).toEqual(['id: h2', 'id: h3']);
  expect(folder.read('.pdl/round-1/agent.log')).toContain('dispute {"gap":"h1"');
});

test('the tools reach no secret, leave the project by no path, and edit only editable', async ({ api, folder }) => {
  const secrets = { 'site/.env': 'KEY=hush', 'site/src/secrets.json': 'hush', 'beside.txt': 'hush' };
  folder.write({ ...secrets, 'site/src/a.css': 'a {\r\n  top: 0;\r\n}\r\n', 'site/notes.txt': 'mine' });
  symlinkSync(folder.path('beside.txt'), folder.path('site/src/out.css'));
  symlinkSync(folder.path('site/.env'), folder.path('site/src/env.css'));
  symlinkSync(folder.root, folder.path('site/src/up'));
  const paths = ['.env', 'src/secrets.json', '../beside.txt', 'src/out.css', 'src/env.css', 'src/up/beside.txt'];
  const refused = [
    ...paths.map((path) => call('read_file', { path })),
    call('edit_file', { path: 'notes.txt', old: 'mine', new: 'x' }),
    ...['src/up/new.css', 'src/a.css', 'src/a.spec.ts'].map((path) => call('edit_file', { path, old: '', new: 'x' })),
    call('bash', {}),
  ];
  const allowed = [
    call('search', { text: 'hush', glob: '**' }),
    call('list_files', {}),
    call('edit_file', { path: 'src/a.css', old: 'a {\n  top: 0;', new: 'a {\n  top: 1px;' }),
    call('edit_file', { path: 'src/a.css', old: 'a {', new: 'b {' }),
  ];
  api.reply({ tools: [...refused, ...allowed] }, DONE);
  const options: LoopOptions = { implementer: 'claude', editable: ['src'], ci: true };
  const scores = [5, 10];
  const loop = new Loop({ root: folder.path('site'), options, onProgress() {} });
  await driveLoop(loop, async () => checkOf(scores.shift() ?? 10, [gapOf({ severity: 'minor' })]));

  const results = api.requests[1]?.messages.at(-1)?.content ?? [];
  expect(results.map((result) => 'is_error' in result)).toEqual([
    ...refused.map(() => true),
    ...allowed.map(() => false),
  ]);
  expect(api.requests.map(textIn).join()).not.toContain('hush');
  expect(results.at(-3)).toMatchObject({ content: 'src/a.css' });
  expect(folder.read('site/src/a.css')).toBe('b {\r\n  top: 1px;\r\n}\r\n');
  expect([folder.read('site/notes.txt'), folder.has('new.css')]).toEqual(['mine', false]);
});

for (const [reply, state, said, score] of [
  [{ status: 401 }, 'BLOCKED', 'ANTHROPIC_API_KEY', '5'],
  [{ status: 429 }, 'ERROR', 'rate limit', '5'],
  [{ status: 529 }, 'ERROR', 'overloaded', '5'],
  [{ text: 'I', stream: 'dropped' }, 'ERROR', 'broke off', '5'],
  [{ stop: 'refusal' }, 'STAGNATED', 'declined', '7'],
  [{ ...edit('7', '10'), stop: 'max_tokens' }, 'STAGNATED', 'cut off', '7'],
] satisfies [Reply, string, string, string][]) {
  test(`${said}, after a first edit, ends ${state}`, async ({ api, folder }) => {
    api.reply(edit('5', '7'));
    api.always(reply);
    const outcome = await refine(folder);
    expect([outcome?.state, folder.read('src/score')]).toEqual([state, score]);
    expect(folder.read('.pdl/FAILED.md')).toContain(said);
  });
}

test('an undo spares what a person saved before Claude wrote, and in other files', async ({ api, folder }) => {
  api.reply(() => {
    folder.write({ 'src/score': '5.5', 'src/mine.css': 'mine' });
    return edit('5.5', '7');
  });
  api.always({ status: 401 });
  expect((await refine(folder))?.state).toBe('BLOCKED');
  expect([folder.read('src/score'), folder.read('src/mine.css')]).toEqual(['5.5', 'mine']);
});

for (const [spent, images, model, gaps] of [
  [600_000, 2, MODELS.strong, 3],
  [610_000, 1, MODELS.strong, 3],
  [760_000, 0, MODELS.strong, 3],
  [860_000, 0, MODELS.fast, 2],
] as const) {
  test(`a round is cut down when ${spent} of a million tokens are spent`, async ({ api, folder }) => {
    appendUsage(folder.root, { by: 'claude', input: spent, output: 0, cacheRead: 0, cacheWrite: 0 });
    api.reply(edit('5', '10'), DONE);
    const outcome = await refine(folder, { dayBudget: 1_000_000 }, false);
    const sent = api.requests.map((one) => [imagesIn(one).length, one.model, textIn(one).match(/^\d\. /gm)?.length]);
    expect(sent[0]).toEqual([images, model, gaps]);
    expect(outcome?.notes.join().includes('"dayBudget" is spent')).toBe(spent > 600_000);
  });
}

test('a spent budget pauses, keeps the gain, and resumes; yesterday does not count', async ({ api, folder }) => {
  const yesterday = new Date(Date.now() - 26 * 3_600_000);
  appendUsage(folder.root, { by: 'claude', input: 9e9, output: 0, cacheRead: 0, cacheWrite: 0 }, yesterday);
  api.reply(edit('5', '7'), { ...DONE, usage: { input_tokens: 96_000, output_tokens: 1 } }, edit('7', '10'), DONE);
  expect((await refine(folder, { runBudget: 100_000 }))?.state).toBe('PAUSED');
  expect([api.requests.length, folder.read('src/score')]).toEqual([2, '7']);
  expect((await refine(folder, { runBudget: 100_000, resume: true }))?.state).toBe('APPROVED');
});
