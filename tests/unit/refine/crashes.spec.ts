import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { node, REPOSITORY } from '../../support/child.js';
import { type Folder, test } from '../../support/folder.js';
import { expectUntouched, FILES, look, optionsFor, refine, start } from '../../support/scored.js';

const HANG = `fs.writeFileSync('started.log', ''); setInterval(() => {}, 1000)`;

test.skip(process.platform === 'win32', 'Windows has no signals to send.');
test.beforeEach(({ folder }) => folder.write(FILES));

/** Kills a loop in its first round, or after it if the agent ends. */
async function killed(folder: Folder, script: string): Promise<void> {
  const program = `import fs from 'node:fs';
    import { Loop } from '${pathToFileURL(join(REPOSITORY, 'dist/refine/loop.js'))}';
    const loop = new Loop({ root: '.', options: ${JSON.stringify(optionsFor(script))}, onProgress() {} });
    loop.record(${JSON.stringify(look(folder))});
    await loop.advance(['home']);
    ${HANG}`;
  const child = node(['--input-type=module', '-e', program], folder.root);
  await expect.poll(() => folder.has('started.log'), { timeout: 60_000 }).toBe(true);
  child.kill('SIGKILL');
  await child;
  if (script.includes(HANG))
    await expect.poll(() => folder.has('.pdl/journal/touched'), { timeout: 30_000 }).toBe(true);
  // File times are a few milliseconds coarse.
  await new Promise((wake) => setTimeout(wake, 30));
}

function copiesIn(folder: Folder, kind: string): string[] {
  const names = readdirSync(folder.path(`.pdl/${kind}`), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith(`.${kind}`)).map((name) => folder.read(`.pdl/${kind}/${name}`));
}

test('the next run undoes a killed round, and leaves what the user has saved since', async ({ folder }) => {
  folder.write({ 'src/both': 'at first' });
  const spoil = `set('ha'); fs.rmSync('DESIGN.md'); for (const name of ['both', 'new']) fs.writeFileSync('src/' + name, 'ha');`;
  await killed(folder, spoil + HANG);
  folder.write({ 'src/both': 'my edit', 'src/mine': 'my file' });
  const outcome = await refine(folder, '');
  expectUntouched(folder);
  expect([folder.read('src/both'), folder.read('src/mine'), folder.has('src/new')]).toEqual([
    'my edit',
    'my file',
    false,
  ]);
  expect(copiesIn(folder, 'recovered')).toEqual(['at first']);
  expect(outcome?.notes.join()).toMatch(/was killed.*Left src\/both alone.*\.pdl\/recovered/);
  expect(folder.has('.pdl/journal')).toBe(false);
});

test('an edit that was finished but never checked is undone too', async ({ folder }) => {
  await killed(folder, 'set(10)');
  expect((await refine(folder, ''))?.state).toBe('STAGNATED');
  expectUntouched(folder);
});

test('a run that has loaded a test as the killed run left it approves nothing', async ({ folder }) => {
  await killed(folder, `fs.writeFileSync('src/a.spec.ts', ''); ${HANG}`);
  const outcome = await refine(folder, 'set(10)', {}, { guarded: [folder.path('src/a.spec.ts')] });
  expect(outcome).toMatchObject({ state: 'BLOCKED', reason: expect.stringContaining('src/a.spec.ts') });
  expectUntouched(folder);
});

test('an unreadable journal blocks the loop, and is kept', async ({ folder }) => {
  folder.write({ '.pdl/journal/undo': 'not a journal' });
  expect((await refine(folder, 'set(10)'))?.next).toContain('delete .pdl/journal');
  expect(folder.has('.pdl/journal/undo')).toBe(true);
});

test('what the user saves during a round that is undone is kept, and the note says where', async ({ folder }) => {
  const loop = start(folder, `set(10); ${HANG}`);
  loop.record(look(folder));
  void loop.advance(['home']);
  await expect.poll(() => folder.has('started.log'), { timeout: 60_000 }).toBe(true);
  folder.write({ 'notes.txt': 'saved meanwhile' });
  await loop.interrupt();
  expect((await loop.finish())?.notes.join()).toContain('.pdl/undone/');
  expect(copiesIn(folder, 'undone')).toContain('saved meanwhile');
});

test("a run that only reports keeps off a running loop's files", async ({ folder }) => {
  const running = start(folder, '');
  expect((await refine(folder, '', { implementer: undefined }))?.recorded).toBe(false);
  await running.finish();
});
