import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { Project } from '../../../dist/refine/workspace/project.js';
import type { Content } from '../../../dist/refine/workspace/snapshot.js';
import { Changes } from '../../../dist/workbench/changes/changes.js';
import { unpick } from '../../../dist/workbench/changes/unpick.js';
import { type Folder, test } from '../../support/folder.js';
import { gapOf, resultOf } from '../../support/results.js';

function track(folder: Folder) {
  const changes = new Changes(new Project(folder.root, []), () => {});
  const asAgent = (files: Record<string, string | Buffer>, more?: () => void): void => {
    const span = changes.begin('Claude');
    folder.write(files);
    more?.();
    span.end();
  };
  return { changes, asAgent };
}

test("discarding keeps the user's edits from before, between and after the agent's", ({ folder }) => {
  const { changes, asAgent } = track(folder);
  folder.write({ 'a.css': 'mine 1\nb\nc\nd\ne\n' });
  asAgent({ 'a.css': 'mine 1\nB\nc\nd\ne\n' });
  folder.write({ 'a.css': 'mine 1\nB\nmine 2\nd\ne\n', 'own.css': 'mine' });
  asAgent({ 'a.css': 'mine 1\nB\nmine 2\nD\ne\n' });
  folder.write({ 'a.css': 'mine 1\nB\nmine 2\nD\nmine 3\n' });

  const added = changes.list().flatMap(({ hunks }) => hunks.flat().filter(({ kind }) => kind === 'added'));
  expect(added.map(({ number, text }) => `${number} ${text}`)).toEqual(['2 B', '4 D']);
  changes.discard(['a.css', 'own.css']);
  expect([folder.read('a.css'), folder.read('own.css')]).toEqual(['mine 1\nb\nmine 2\nd\nmine 3\n', 'mine']);
  const [copy] = readdirSync(folder.path('.pdl/undone'));
  expect(folder.read(`.pdl/undone/${copy}/a.css.undone`)).toContain('B\nmine 2\nD');
  expect(folder.read('.pdl/.gitignore')).toBe('*\n');
});

test('a file whose lines the user has edited again is left alone, and the others are discarded', ({ folder }) => {
  const { changes, asAgent } = track(folder);
  folder.write({ 'a.css': 'a\n', 'gone.css': 'back\n' });
  asAgent({ 'a.css': 'b\n', 'new.css': 'x\n', 'adopted.css': 'x\n' }, () => rmSync(folder.path('gone.css')));
  folder.write({ 'a.css': 'c\n', 'adopted.css': 'x\nmine\n' });

  expect(Object.fromEntries(changes.list().map((one) => [one.name, [one.status, one.isEntangled]]))).toEqual({
    'a.css': ['edited', true],
    'adopted.css': ['created', true],
    'gone.css': ['deleted', false],
    'new.css': ['created', false],
  });
  expect(() => changes.discard(['a.css', 'adopted.css', 'gone.css', 'new.css'])).toThrow(
    'Left a.css, adopted.css alone',
  );
  expect(['a.css', 'adopted.css', 'gone.css'].map((name) => folder.read(name))).toEqual(['c\n', 'x\nmine\n', 'back\n']);
  expect(folder.has('new.css')).toBe(false);
});

test("a tool that names its file isn't blamed for another, and bytes come back as they were", ({ folder }) => {
  const { changes } = track(folder);
  const latin = (text: string): Buffer => Buffer.from(text, 'latin1');
  folder.write({ 'a.css': latin('é\r\nb\r\nc') });
  const span = changes.begin('Claude', folder.path('a.css'));
  folder.write({ 'a.css': latin('é\r\nB\r\nc'), 'own.css': 'mine' });
  span.end();
  folder.write({ 'a.css': latin('é\r\nB\r\nü') });

  expect(changes.list()).toMatchObject([{ name: 'a.css', mayHoldSaves: false }]);
  changes.discard(['a.css']);
  expect(readFileSync(folder.path('a.css'))).toEqual(latin('é\r\nb\r\nü'));
});

test('secrets and binary files have no diff, and nothing is discarded through a link', ({ folder }) => {
  folder.write({ 'site/css/a.css': 'a' });
  const changes = new Changes(new Project(folder.path('site'), []), () => {});
  const span = changes.begin('Claude');
  folder.write({ 'site/.env': 'hush', 'site/a.png': Buffer.from([0, 1]), 'site/css/a.css': 'b' });
  span.end();
  renameSync(folder.path('site/css'), folder.path('outside'));
  symlinkSync(folder.path('outside'), folder.path('site/css'), 'junction');

  expect(
    changes
      .list()
      .flatMap(({ unshown }) => unshown ?? [])
      .sort(),
  ).toEqual(['It is not text.', 'It may hold secrets.']);
  expect(() => changes.discard(['css/a.css'])).toThrow('Left css/a.css alone');
  expect(folder.read('outside/a.css')).toBe('b');
});

test("a file doesn't come back over a folder that holds the user's files", ({ folder }) => {
  const { changes, asAgent } = track(folder);
  folder.write({ notes: 'old' });
  asAgent({}, () => rmSync(folder.path('notes')));
  asAgent({ 'notes/new.md': 'x' });
  folder.write({ 'notes/mine.md': 'mine' });

  expect(() => changes.discard(['notes'])).toThrow('Left notes alone');
  expect(folder.read('notes/mine.md')).toBe('mine');
  rmSync(folder.path('notes/mine.md'));
  changes.discard(['notes', 'notes/new.md']);
  expect(folder.read('notes')).toBe('old');
});

test("a change that the user has undone is forgotten, and the same edit is then the user's", ({ folder }) => {
  const { changes, asAgent } = track(folder);
  folder.write({ 'a.css': 'a\n' });
  asAgent({ 'a.css': 'b\n' });
  folder.write({ 'a.css': 'a\n' });
  expect(changes.list()).toEqual([]);
  folder.write({ 'a.css': 'b\n' });
  changes.discard(['a.css']);
  expect(folder.read('a.css')).toBe('b\n');
});

test("a save while the loop checks stays the user's", async ({ folder }) => {
  const { changes } = track(folder);
  folder.write({ 'a.css': 'a\nb\nc\n' });
  const span = changes.begin('the loop');
  folder.write({ 'a.css': 'A\nb\nc\n' });
  await span.pauseFor(async () => folder.write({ 'a.css': 'A\nmine\nc\n' }));
  folder.write({ 'a.css': 'A\nmine\nC\n' });
  span.end(['a.css']);

  expect(changes.list()).toMatchObject([{ mayHoldSaves: true }]);
  changes.discard(['a.css']);
  expect(folder.read('a.css')).toBe('a\nmine\nc\n');
});

test("whatever both have edited, a discard has all of the user's lines and none of the agent's", () => {
  const content = (lines: string[]): Content => ({ bytes: Buffer.from(lines.join('')), mode: 0o644, link: false });
  const edits = fc.array(fc.constantFrom('keep', 'keep', 'keep', 'drop', 'change', 'add'), { maxLength: 12 });
  const apply = (lines: string[], kinds: string[], who: string): string[] =>
    lines.flatMap(
      (line, at) => ({ drop: [], change: [`${who} ${at}\n`], add: [line, `${who} ${at}\n`] })[kinds[at] ?? ''] ?? line,
    );
  let merged = 0;
  const property = fc.property(edits, edits, (agents, users) => {
    const before = Array.from({ length: 10 }, (_, at) => `line ${at}\n`);
    const after = apply(before, agents, 'agent');
    const now = apply(after, users, 'user');
    const text = unpick(
      [{ file: '', before: content(before), after: content(after) }],
      content(now),
    )?.content?.bytes.toString();
    if (text === undefined) return;
    merged++;
    assert.deepEqual(text.match(/user \d+/g), now.join('').match(/user \d+/g));
    assert.doesNotMatch(text, /agent/);
    for (const line of before.filter((one) => after.includes(one)))
      assert.equal(text.includes(line), now.includes(line));
  });
  fc.assert(property, { seed: 9, numRuns: 200 });
  expect(merged).toBeGreaterThan(50);
});

test("a discard takes the agent's folders along, and can be undone", ({ folder }) => {
  const { changes, asAgent } = track(folder);
  folder.write({ 'a.css': 'a\nb\n' });
  mkdirSync(folder.path('mine'));
  asAgent({ 'a.css': 'A\nb\n', 'mine/new/deep/b.css': 'b' }, () => mkdirSync(folder.path('unused')));
  changes.discard(['a.css', 'mine/new/deep/b.css']);
  expect(['mine', 'mine/new', 'unused'].map((name) => folder.has(name))).toEqual([true, false, false]);

  folder.write({ 'a.css': 'a\nb\nmine\n' });
  changes.restore(changes.discards[0]?.id ?? 0);
  expect([folder.read('a.css'), folder.read('mine/new/deep/b.css')]).toEqual(['A\nb\nmine\n', 'b']);
  changes.discard(['a.css', 'mine/new/deep/b.css']);
  expect([folder.read('a.css'), folder.has('mine/new')]).toEqual(['a\nb\nmine\n', false]);

  folder.write({ 'a.css': 'mine\nb\nmine\n' });
  expect(() => changes.restore(changes.discards[0]?.id ?? 0)).toThrow('Left a.css alone');
  expect(folder.read('a.css')).toBe('mine\nb\nmine\n');
});

test('the next run lists what was pending or under way, and not what was saved in between', ({ folder }) => {
  folder.write({ 'a.css': 'a', 'b.css': 'b' });
  const { changes, asAgent } = track(folder);
  asAgent({ 'a.css': 'A', 'kept.css': 'x' });
  changes.keep(['kept.css']);
  const span = changes.begin('Claude');
  folder.write({ 'b.css': 'B' });
  expect(
    track(folder)
      .changes.list()
      .map(({ name }) => name),
  ).toEqual(['a.css', 'b.css']);
  span.end([]);

  const killed = track(folder).changes.begin('Claude');
  const [journal] = readdirSync(folder.path('.pdl/changes')).filter((name) => name.endsWith('.span'));
  utimesSync(folder.path(`.pdl/changes/${journal}`), 0, 0);
  folder.write({ 'own.css': 'long after the kill' });
  const next = track(folder).changes;
  next.discard(next.list().map(({ name }) => name));
  expect(['a.css', 'b.css', 'own.css'].map((name) => folder.read(name))).toEqual(['a', 'b', 'long after the kill']);
  killed.end([]);
});

test("a save of the user's is no part of the agent's effect, checked by itself or not", ({ folder }) => {
  const { changes, asAgent } = track(folder);
  const [first, second, third] = ['one', 'two', 'three'].map((role) => gapOf({ role, property: role }));
  const save = (text: string): void => {
    folder.write({ 'app.css': text });
    changes.noticeSaves(['app.css']);
  };
  save('a\nb\nc\n');
  changes.seen('/', resultOf(7, [first, second, third]));
  asAgent({ 'app.css': 'A\nb\nc\n' });
  changes.noticeSaves(['app.css']);
  changes.seen('/', resultOf(7.5, [second, third]));
  save('A\nmine\nc\n');
  changes.seen('/', resultOf(9, [third]));
  asAgent({ 'app.css': 'A\nmine\nC\n' });
  changes.seen('/', resultOf(9.1, [third]));
  save('A\nours\nC\n');
  asAgent({ 'app.css': 'A\nours\nC\nD\n' });
  changes.seen('/', resultOf(10));

  expect(changes.list()[0]?.effect).toMatchObject({
    closed: [expect.stringContaining('one')],
    scores: [
      { before: 7, after: 7.5 },
      { before: 9, after: 9.1 },
      { before: 9.1, after: 10, files: ['app.css'] },
    ],
  });
});
