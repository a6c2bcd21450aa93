import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { Check } from '../../../dist/refine/assertion.js';
import { driveLoop } from '../../../dist/refine/drive.js';
import { Loop } from '../../../dist/refine/loop.js';
import type { LoopOptions } from '../../../dist/refine/options.js';
import { test } from '../../support/folder.js';
import { checkOf, gapOf } from '../../support/results.js';
import { expectUntouched, FILES, look, PRELUDE, refine, start } from '../../support/scored.js';

test.beforeEach(({ folder }) => folder.write(FILES));

test('an agent that gains is run until the page passes, and each round is recorded', async ({ folder }) => {
  const outcome = await refine(folder, `if (fs.readFileSync(0, 'utf8').includes('#aa3355 → #5b21b6')) set(score + 2)`);
  expect(outcome).toMatchObject({ state: 'APPROVED', edited: ['src/score'] });
  expect(folder.read('.pdl/APPROVED.md')).toContain('5.0 → 7.0 → 9.0');
  expect(folder.read('.pdl/round-2/changes.diff')).toMatch(/^--- a\/src\/score\n[\s\S]*\n-7\n[\s\S]*\+9/);
  expect(readdirSync(folder.path('.pdl/round-1')).join()).toBe(
    'agent.log,changes.diff,gaps.md,prompt.md,score.json,tokens.json',
  );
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
  'edits a baseline inside editable': `set(10); fs.writeFileSync('src/design-baseline.json', '')`,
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

test('an agent that hangs is stopped, and its round undone', async ({ folder }) => {
  const outcome = await refine(folder, 'set(10); setInterval(() => {}, 1000)', { roundTimeout: 1000 });
  expect(outcome).toMatchObject({ state: 'ERROR', reason: expect.stringContaining('"roundTimeout"') });
  expectUntouched(folder);
});

test('an agent whose edit was refused is told why, and gets another round', async ({ folder }) => {
  const script = `set(10); if (!fs.readFileSync(0, 'utf8').includes('notes.txt, which may not be edited')) fs.rmSync('notes.txt')`;
  expect([(await refine(folder, script))?.state, folder.read('notes.txt')]).toEqual(['APPROVED', 'uncommitted']);
});

test('the loop ends on its best round', async ({ folder }) => {
  const outcome = await refine(folder, 'set(score === 5 ? 8 : 6)', { rounds: 2 });
  expect([outcome?.assertions[0]?.result?.score, folder.read('src/score')]).toEqual([8, '8']);
});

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

test('content that is deleted from a build that git ignores earns no approval', async ({ folder }) => {
  execFileSync('git', ['init', '-q'], { cwd: folder.root });
  folder.write({ '.gitignore': 'out/\n', 'out/page': 'Buy now' });
  const lookAtBuild = async (): Promise<Check> => {
    const text = folder.read('out/page');
    const pieces = text ? [{ tag: 'a', text, widths: [375, 1280], cut: [] }] : [];
    return { ...checkOf(text ? 5 : 10), inventory: { pieces, terms: {} } };
  };
  expect(await driveLoop(start(folder, `fs.writeFileSync('out/page', '')`), lookAtBuild)).toMatchObject({
    state: 'STAGNATED',
    reason: 'An edit deleted, hid or relabelled "Buy now", and the loop could not undo that.',
  });
});

test('a resumed run whose rebuild fails does not approve the old build', async ({ folder }) => {
  folder.write({ 'src/score': '10' });
  const outcome = await refine(folder, '', { resume: true, rebuild: [process.execPath, '-e', 'process.exit(1)'] });
  expect(outcome).toMatchObject({ state: 'ERROR', reason: 'The "rebuild" command exited with code 1.' });
});

test('a run that only reports suggests an agent where the critic alone objects', async ({ folder }) => {
  const nextStep = async (score: number): Promise<string | undefined> => {
    const check = checkOf(score);
    const tokens = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };
    check.result.pass = false;
    check.result.critic = { status: 'objected', tier: 'spot', model: 'm', findings: [], calls: 0, tokens, notes: [] };
    return (await driveLoop(new Loop({ root: folder.root, options: {}, onProgress() {} }), async () => check))?.next;
  };
  expect(await nextStep(10)).toContain('"claude"');
  expect(await nextStep(5)).toContain('"tokens"');
});

test('what a page changes by itself is not held against tokens', async ({ folder }) => {
  folder.write({ 'src/a.css': 'a { color: red }' });
  const changes = [{ property: 'color', from: 'red', to: 'blue' }];
  const occurrences = [{ selector: 'a', count: 1, source: { file: 'src/a.css', line: 1, column: 5 }, changes }];
  const passing = gapOf({ id: 'ripple', rule: 'palette', severity: 'major', property: 'border-color' });
  const lookAtDemo = async (): Promise<Check> => {
    const isMended = folder.read('src/a.css').includes('blue');
    const pieces = isMended ? [] : [{ tag: 'p', text: 'Typing', widths: [375, 1280], cut: [] }];
    return {
      ...checkOf(isMended ? 9.5 : 8, [isMended ? passing : gapOf({ occurrences })]),
      inventory: { pieces, terms: {} },
    };
  };
  expect((await driveLoop(start(folder, '', { implementer: 'tokens' }), lookAtDemo))?.state).toBe('APPROVED');
});

test('a stale build is suspected only if the checks show nothing of the edits', async ({ folder }) => {
  const notesFor = async (current: () => string): Promise<string | undefined> => {
    const loop = start(folder, 'set(score + 1)');
    return (await driveLoop(loop, async () => checkOf(5, [gapOf({ current: current() })])))?.notes.join();
  };
  expect(await notesFor(() => 'red')).toContain('set "rebuild"');
  expect(await notesFor(() => folder.read('src/score'))).toBe('');
});
