import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import type { ReviewFinding } from '../../../dist/review/finding.js';
import { ReviewFolder } from '../../../dist/review/folder.js';
import { advance, type ReviewState, type Submission } from '../../../dist/review/rounds.js';
import { node, REPOSITORY } from '../../support/child.js';
import { test } from '../../support/folder.js';

const said = (severity: ReviewFinding['severity']): ReviewFinding[] => [
  { id: 'a', severity, source: 'critic', message: 'Flat.' },
];
const SCRIPT: ReviewFinding[] = [{ id: 'script/element', severity: 'high', source: 'lint', message: 'A script.' }];
const entry = (token: string, more: Partial<Submission> = {}): Submission => ({
  token,
  design: 'd',
  measured: [],
  reviews: {},
  ...more,
});

/** Each step's round, status and number of open findings. */
function play(...entries: Submission[]): string[] {
  let before: ReviewState | undefined;
  return entries.map((one) => {
    const { state, round, status, findings } = advance(before, one);
    before = state;
    return `${round} ${status} ${findings.length}`;
  });
}

test('only a review of the current version ships it', () => {
  const approved = { reviews: { caller: [] } };
  expect(play(entry('a'), entry('a'), entry('a', approved), entry('a'), entry('a', { design: 'other' }))).toEqual([
    '1 continue 0',
    '1 continue 0',
    '1 shipped 0',
    '1 shipped 0',
    '1 continue 0',
  ]);
  expect(play(entry('a', { ...approved, measured: SCRIPT }), entry('b'), entry('b', approved), entry('c'))).toEqual([
    '1 continue 1',
    '2 continue 0',
    '2 shipped 0',
    '1 continue 0',
  ]);
});

test("a critic's findings stay open until a fresh review, which another reviewer's of the same version is not", () => {
  const steps = [
    entry('a', { reviews: { critic: said('high') } }),
    entry('a', { reviews: { caller: [] } }),
    entry('b', { reviews: { critic: undefined }, disclose: true }),
    entry('b', { restart: true }),
    entry('b', { reviews: { caller: said('low') } }),
  ];
  expect(play(...steps)).toEqual(['1 continue 1', '1 continue 1', '2 continue 1', '1 continue 1', '1 shipped 1']);
});

test("a spot check doesn't clear a full review's objection, and a critic that fails ships nothing", () => {
  const spot = { reviews: { spot: [] } };
  const steps = [
    entry('a', { reviews: { critic: said('high') } }),
    entry('a', spot),
    entry('b', spot),
    entry('b', { reviews: { caller: [] }, isCriticUnavailable: true }),
    entry('b'),
    entry('c', spot),
  ];
  expect(play(...steps)).toEqual([
    '1 continue 1',
    '1 continue 1',
    '2 continue 1',
    '2 continue 0',
    '2 shipped 0',
    '1 shipped 0',
  ]);
});

test('the sixth round is the last', () => {
  const five = [...'abcde'].map((token) => entry(token, { measured: SCRIPT }));
  const after = (...more: Submission[]): string[] => play(...five, ...more).slice(5);
  const approved = { reviews: { caller: [] } };
  expect(after(entry('f', { measured: SCRIPT }), entry('g', approved), entry('g', { restart: true }))).toEqual([
    '6 blocked 1',
    '6 blocked 0',
    '1 shipped 0',
  ]);
  expect(after(entry('f'), entry('f', { reviews: { critic: said('medium') } }))).toEqual([
    '6 continue 0',
    '6 shipped-with-disclosures 1',
  ]);
  expect(play(entry('a', { reviews: { critic: said('medium') } }), entry('a', { disclose: true }), entry('a'))).toEqual(
    ['1 continue 1', '1 shipped-with-disclosures 1', '1 shipped-with-disclosures 1'],
  );
});

test('twenty entries from four processes lose none, and a kill leaves a state that can be read', async ({ folder }) => {
  const ledger = new ReviewFolder(folder.root, 'a.html');
  const enter = (token: string) =>
    ledger.enter(entry(token), [{ view: 'phone', png: Buffer.from(token) }], async () => {});
  const imports = `const { ReviewFolder } = await import('${pathToFileURL(join(REPOSITORY, 'dist/review/folder.js'))}');`;
  const five = `${imports}
    await Promise.all([...'abcde'].map((letter) => {
      const entry = { token: letter + process.pid, design: 'd', measured: [], reviews: {} };
      return new ReviewFolder('.', 'a.html').enter(entry, [{ view: 'phone', png: Buffer.alloc(1e4) }], async () => {});
    }));`;
  const children = await Promise.all([1, 2, 3, 4].map(() => node(['--input-type=module', '-e', five], folder.root)));
  expect(children.map(({ all }) => all).join('')).toBe('');
  expect((await ledger.read())?.versions).toBe(20);

  const script = `${imports}
    const screens = [{ view: 'phone', png: Buffer.alloc(4e6) }];
    for (let n = 0; ; n++) {
      const entry = { token: 'child' + n, design: 'd', measured: [], reviews: {} };
      await new ReviewFolder('.', 'a.html').enter(entry, screens, async () => n === 3 && console.log('writing'));
    }`;
  const child = node(['--input-type=module', '-e', script], folder.root);
  await once(child.stdout, 'data');
  child.kill('SIGKILL');
  await child;
  const versions = (await ledger.read())?.versions ?? 0;
  expect(versions).toBeGreaterThanOrEqual(23);

  const own = dirname(ledger.screenshot('last', 'phone'));
  // As if the ten seconds had passed.
  if (folder.has(`${own}/lock`)) utimesSync(folder.path(`${own}/lock`), 0, 0);
  expect((await enter('last')).state.versions).toBe(versions + 1);
  expect(readdirSync(folder.path(own)).sort()).toEqual(['last-phone.png', 'state.json']);

  folder.write({ [`${own}/state.json`]: '{ "schema": 2 }' });
  await expect(enter('next')).rejects.toThrow('--restart');
  expect((await ledger.enter(entry('next', { restart: true }), [], async () => {})).round).toBe(1);
});
