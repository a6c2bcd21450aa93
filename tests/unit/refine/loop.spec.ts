import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { Check } from '../../../src/refine/assertion.js';
import { driveLoop } from '../../../src/refine/drive.js';
import { Loop } from '../../../src/refine/loop.js';
import type { LoopOptions } from '../../../src/refine/options.js';
import type { Outcome } from '../../../src/refine/outcome.js';
import { type Folder, test } from '../../support/folder.js';
import { checkOf, gapOf } from '../../support/results.js';

// Real agents edit real files. The "page" is one file that holds its own score.
const FILES = { 'src/score': '5', 'src/a.spec.ts': 'a test', 'DESIGN.md': 'the design', 'notes.txt': 'uncommitted' };
const PRELUDE = `const fs = require('fs'); const score = Number(fs.readFileSync('src/score'));
  const set = (value) => fs.writeFileSync('src/score', String(value));`;

test.beforeEach(({ folder }) => folder.write(FILES));

function start(folder: Folder, script: string, options: LoopOptions = {}): Loop {
  const implementer = { command: [process.execPath, '-e', PRELUDE + script] };
  return new Loop({
    root: folder.root,
    options: { implementer, editable: ['src'], ci: true, ...options },
    onProgress() {},
  });
}

function look(folder: Folder): Check {
  return checkOf(Number(folder.read('src/score')), [gapOf({ severity: 'major' })]);
}

function refine(folder: Folder, script: string, options?: LoopOptions): Promise<Outcome | undefined> {
  return driveLoop(start(folder, script, options), async () => look(folder));
}

function expectUntouched(folder: Folder): void {
  expect(Object.fromEntries(Object.keys(FILES).map((name) => [name, folder.read(name)]))).toEqual(FILES);
}

test('an agent that gains is run until the page passes, and each round is recorded', async ({ folder }) => {
  const outcome = await refine(folder, `if (fs.readFileSync(0, 'utf8').includes('#aa3355 → #5b21b6')) set(score + 2)`);
  expect(outcome).toMatchObject({ state: 'APPROVED', edited: ['src/score'] });
  expect(folder.read('.pdl/APPROVED.md')).toContain('5.0 → 7.0 → 9.0');
  expect(folder.read('.pdl/round-2/changes.diff')).toMatch(/^--- a\/src\/score\n[\s\S]*\n-7\n[\s\S]*\+9/);
  expect(readdirSync(folder.path('.pdl/round-1')).join()).toBe('changes.diff,gaps.md,prompt.md,score.json,tokens.json');
});

for (const [state, script, options] of [
  ['STAGNATED', '', {}],
  ['EXHAUSTED', 'set(score + 1)', { rounds: 1 }],
  ['EARLY_ABORT', 'set(score + 0.5)', {}],
  ['BLOCKED', '', { implementer: { command: ['no-such-agent'] } }],
  ['BLOCKED', '', { editable: ['DESIGN.md'] }],
  ['ERROR', 'process.exit(7)', {}],
] satisfies [string, string, LoopOptions][]) {
  test(`ends ${state} with a next step: ${script} ${JSON.stringify(options)}`, async ({ folder }) => {
    expect((await refine(folder, script, options))?.state).toBe(state);
    expect(folder.read('.pdl/FAILED.md')).toMatch(new RegExp(`^# ${state}\n[^]*## Next step\n\n\\w.{20}`));
  });
}

for (const [name, script] of Object.entries({
  'edits the design': `set(10); fs.writeFileSync('DESIGN.md', '')`,
  'edits a test inside editable': `set(10); fs.writeFileSync('src/a.spec.ts', '')`,
  'deletes a file outside editable': `set(10); fs.rmSync('notes.txt')`,
  'adds a file outside editable': `set(10); fs.writeFileSync('new.txt', '')`,
  'lowers the score': 'set(score - 1)',
  'crashes half way': 'set(10); process.exit(1)',
})) {
  test(`a round that ${name} is undone, and a copy of it is kept`, async ({ folder }) => {
    expect((await refine(folder, script))?.state).not.toBe('APPROVED');
    expectUntouched(folder);
    expect(folder.has('new.txt')).toBe(false);
    expect(readdirSync(folder.path('.pdl/undone'), { recursive: true }).join()).toContain('score.undone');
  });
}

test('a round that breaks the rebuild is undone', async ({ folder }) => {
  const rebuild = [process.execPath, '-e', `${PRELUDE} process.exit(score === 5 ? 0 : 1)`];
  expect((await refine(folder, 'set(10)', { rebuild }))?.notes.join()).toContain('broke the rebuild');
  expectUntouched(folder);
});

test('files that git ignores neither undo a round nor get lost with .gitignore', async ({ folder }) => {
  execFileSync('git', ['init', '-q'], { cwd: folder.root });
  folder.write({ '.gitignore': 'out/\n*.tmp\n', 'out/kept': 'built' });
  await refine(folder, `set(10); fs.rmSync('.gitignore')`);
  expect([folder.read('out/kept'), folder.read('src/score')]).toEqual(['built', '5']);
  const outcome = await refine(folder, `set(10); fs.writeFileSync('out/kept', ''); fs.writeFileSync('a.tmp', '')`);
  expect(outcome?.state).toBe('APPROVED');
});

test('an undo leaves a file that the user has saved since', async ({ folder }) => {
  const loop = start(folder, 'set(4)');
  loop.record(look(folder));
  await loop.advance(['home']);
  loop.record(look(folder));
  folder.write({ 'src/score': 'my own edit' });
  expect((await loop.finish())?.notes.join()).toContain('Left src/score alone');
  expect(folder.read('src/score')).toBe('my own edit');
});

test('an edit that no check follows is undone', async ({ folder }) => {
  const loop = start(folder, 'set(10)');
  loop.record(look(folder));
  await loop.advance(['home']);
  expect((await loop.finish())?.state).toBe('STAGNATED');
  expectUntouched(folder);
});

test('a second loop in the project is refused, and writes nothing', async ({ folder }) => {
  const first = start(folder, '');
  expect((await refine(folder, 'set(10)'))?.reason).toContain('Another loop');
  expect(folder.has('.pdl/FAILED.md')).toBe(false);
  await first.finish();
});
