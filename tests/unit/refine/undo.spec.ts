import { execFileSync } from 'node:child_process';
import { mkdirSync, statSync, symlinkSync } from 'node:fs';
import { expect } from '@playwright/test';
import { driveLoop } from '../../../dist/refine/drive.js';
import { Loop } from '../../../dist/refine/loop.js';
import { formatOutcome } from '../../../dist/refine/records/progress.js';
import { Project } from '../../../dist/refine/workspace/project.js';
import { recover } from '../../../dist/refine/workspace/recovery.js';
import { Shelf } from '../../../dist/refine/workspace/shelf.js';
import { readContent } from '../../../dist/refine/workspace/snapshot.js';
import { NO_COLORS } from '../../../dist/report/text.js';
import { type Folder, test } from '../../support/folder.js';
import { checkOf, gapOf } from '../../support/results.js';
import { FILES, look, optionsFor, refine, start } from '../../support/scored.js';

const COMMIT = [
  '-c',
  'user.name=t',
  '-c',
  'user.email=t@example.com',
  '-c',
  'commit.gpgsign=false',
  'commit',
  '-qm',
  'work',
];
const commitsMeanwhile = (name: string): string =>
  `require('child_process').execFileSync('git', ${JSON.stringify([...COMMIT, name])});`;

function git(folder: Folder, ...args: string[]): void {
  execFileSync('git', args, { cwd: folder.root });
}

function inRepository(folder: Folder): void {
  folder.write(FILES);
  git(folder, 'init', '-q');
  git(folder, 'add', '.');
  git(folder, ...COMMIT);
}

test('what is committed outside editable during a round stays, and so does the round', async ({ folder }) => {
  inRepository(folder);
  const outcome = await refine(
    folder,
    `set(10); fs.writeFileSync('notes.txt', 'mine'); ${commitsMeanwhile('notes.txt')}`,
  );
  expect([outcome?.state, outcome?.edited, folder.read('notes.txt')]).toEqual(['APPROVED', ['src/score'], 'mine']);
});

test('a commit of the design during a round is not reverted, and earns no approval', async ({ folder }) => {
  inRepository(folder);
  const outcome = await refine(
    folder,
    `set(10); fs.writeFileSync('DESIGN.md', 'new'); ${commitsMeanwhile('DESIGN.md')}`,
  );
  expect(outcome?.reason).toBe('An edit changed DESIGN.md, which may not be edited, and the loop could not undo that.');
  expect([folder.read('DESIGN.md'), folder.read('src/score')]).toEqual(['new', '5']);
});

test('a harmful edit that has been committed is neither reverted nor called undone', async ({ folder }) => {
  inRepository(folder);
  const outcome = await refine(folder, `set(4); ${commitsMeanwhile('src/score')}`);
  expect(outcome).toMatchObject({
    state: 'STAGNATED',
    edited: ['src/score'],
    reason: expect.stringContaining('could not undo'),
  });
  expect(folder.read('src/score')).toBe('4');
  expect(folder.read('.pdl/FAILED.md')).not.toMatch(/undid|undone/i);
  expect(folder.read('.pdl/round-1/changes.diff')).toMatch(/^This edit could not be fully undone\./);
});

test('a commit of what the file held before the edit does not stop the undo', async ({ folder }) => {
  inRepository(folder);
  folder.write({ 'src/score': '6' });
  await refine(folder, `${commitsMeanwhile('src/score')} set(4)`, { rounds: 1 });
  expect(folder.read('src/score')).toBe('6');
});

test("recovery leaves a killed run's edit that has been committed since", ({ folder }) => {
  inRepository(folder);
  const project = new Project(folder.root, ['src']);
  const [head, before] = [project.git.head(), readContent(folder.path('src/score'))];
  folder.write({ 'src/score': '7' });
  git(folder, ...COMMIT, 'src/score');
  const edits = [[{ name: 'src/score', before, after: readContent(folder.path('src/score')) }]];
  const shelf = new Shelf(folder.root);
  expect(recover({ edits, head, since: 0, stopped: 0 }, project, shelf).restored).toEqual([]);
  expect([folder.read('src/score'), folder.read(shelf.files[0]?.copy ?? '')]).toEqual(['7', '5']);
});

test('an approval names each file that an earlier round set aside', async ({ folder }) => {
  folder.write(FILES);
  const script = `set(10); if (!fs.existsSync('once.log')) { fs.writeFileSync('once.log', ''); fs.writeFileSync('draft.txt', 'mine') }`;
  const outcome = await driveLoop(start(folder, script), async () => look(folder));
  const { copy = '' } = outcome?.setAside?.find(({ file }) => file === 'draft.txt') ?? {};
  expect(folder.read(copy)).toBe('mine');
  expect(outcome && formatOutcome(outcome, NO_COLORS)).toContain(`draft.txt was set aside as ${copy}`);
  expect(folder.read('.pdl/APPROVED.md')).toMatch(/1 gap is still open[\s\S]*draft\.txt was set aside/);
});

for (const link of ['src/ui', 'node_modules/@acme/ui']) {
  test(`an edit through ${link} to another package is told, and not called undone`, async ({ folder }) => {
    folder.write({ 'app/src/score': '5', 'ui/theme.css': 'before' });
    mkdirSync(folder.path('app/node_modules/@acme'), { recursive: true });
    symlinkSync(folder.path('ui'), folder.path(`app/${link}`));
    const options = optionsFor(`set(10); fs.writeFileSync('${link}/theme.css', 'after')`);
    const loop = new Loop({ root: folder.path('app'), options, onProgress() {} });
    const outcome = await driveLoop(loop, async () => checkOf(Number(folder.read('app/src/score')), [gapOf()]));
    expect(outcome?.reason).toMatch(/^An edit changed \.\.\/ui\/theme\.css, .* could not undo that\.$/);
    expect(outcome?.notes.join()).not.toContain('Undid');
    expect([folder.read('ui/theme.css'), folder.read('app/src/score')]).toEqual(['after', '5']);
  });
}

test('an undo removes the folders that the edit made, and no others', async ({ folder }) => {
  folder.write(FILES);
  mkdirSync(folder.path('src/mine'));
  test.skip(statSync(folder.path('src/mine')).birthtimeMs === 0, 'This file system keeps no time of birth.');
  const script = `set(4); fs.mkdirSync('src/made/deep', { recursive: true });
    for (const name of ['made/deep', 'mine']) fs.writeFileSync('src/' + name + '/new.css', '')`;
  await refine(folder, script, { rounds: 1 });
  expect(['src/made', 'src/mine/new.css', 'src/mine'].map((name) => folder.has(name))).toEqual([false, false, true]);
});

test('each undo is told under the round that has its diff', async ({ folder }) => {
  folder.write(FILES);
  const script = `set(4); if (fs.existsSync('once.log')) process.exit(1); fs.writeFileSync('once.log', '')`;
  const outcome = await refine(folder, script);
  expect(outcome?.notes.filter((note) => note.includes('Undid'))).toEqual([
    'Round 1: Undid the edit: it lowered the score from 5.0 to 4.0.',
    'Round 2: Undid the edit: it was not finished.',
  ]);
});

test('the report leaves out the lines of a secret file that an agent has changed', async ({ folder }) => {
  folder.write({ ...FILES, '.env.local': 'KEY=hunter2\n' });
  await refine(folder, `set(777); fs.appendFileSync('.env.local', 'THEME=dark\\n')`, { rounds: 1 });
  expect(folder.read('.pdl/report.html')).toMatch(/a\/\.env\.local[\s\S]*may hold secrets[\s\S]*\+777/);
  expect(folder.read('.pdl/report.html')).not.toContain('hunter2');
});

test("the report numbers a later assertion's rounds as its edits are numbered", async ({ folder }) => {
  folder.write(FILES);
  const loop = start(folder, 'set(score + 4)');
  for (const key of ['first', 'second']) {
    loop.record(checkOf(5, [gapOf()], key));
    await loop.advance([key]);
    loop.record(checkOf(10, [], key));
    await loop.settle();
  }
  await loop.finish();
  const numbers = folder.read('.pdl/report.html').match(/(?<=<span>Round |After round )\d/g);
  expect(numbers?.join()).toBe('1,2,3,4,1,3');
});
