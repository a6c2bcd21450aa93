import { expect, test } from '@playwright/test';
import type { Gap } from '../../../dist/model/result.js';
import { splitOptions } from '../../../dist/refine/options.js';
import { harmDone } from '../../../dist/refine/rounds/harm.js';
import { endingFor } from '../../../dist/refine/rounds/stop-rules.js';
import { checkOf, gapOf, resultOf } from '../../support/results.js';

const blockers = (count: number): Gap[] => Array.from({ length: count }, (_, index) => gapOf({ role: `r${index}` }));

const CASES: [name: string, scores: number[], open: number[], limit: number, state: string | undefined][] = [
  ['a pass', [9.2], [0], 6, 'APPROVED'],
  ['a pass after the last edit', [5, 9.2], [1, 0], 1, 'APPROVED'],
  ['a first failure', [5], [1], 1, undefined],
  ['the same gaps again', [5, 5], [1, 1], 6, 'STAGNATED'],
  ['one small gain', [8, 8.1], [1, 1], 6, undefined],
  ['two small gains', [8, 8.1, 8.2], [1, 1, 1], 6, 'STAGNATED'],
  ['gains of exactly 0.2', [8.4, 8.6, 8.8], [1, 1, 1], 6, undefined],
  ['small gains that close blockers', [9.5, 9.51, 9.52], [3, 2, 1], 6, undefined],
  ['no rounds left', [5, 7, 8.5], [1, 1, 1], 2, 'EXHAUSTED'],
  ['a pace too slow', [4, 4.5, 5], [1, 1, 1], 6, 'EARLY_ABORT'],
  ['a slow pace before round 3', [4, 4.5], [1, 1], 6, undefined],
  ['a slow pace that closes blockers', [4, 4.5, 5], [3, 2, 1], 6, undefined],
];

for (const [name, scores, open, limit, state] of CASES) {
  test(`${name}: ${state ?? 'goes on'}`, () => {
    const history = scores.map((score, generation) => ({
      check: checkOf(score, blockers(open[generation] ?? 0)),
      generation,
    }));
    expect(endingFor(history, limit)?.state).toBe(state);
  });
}

test('a lower score and a new blocker are harm, and an old fault under a new name is not', () => {
  const major = gapOf({ severity: 'major', rule: 'palette', role: undefined });
  expect(harmDone(resultOf(8), resultOf(7.9))).toBe('lowered the score from 8.0 to 7.9');
  expect(harmDone(resultOf(8), resultOf(8.5, [gapOf()]))).toContain('added a blocker');
  const heading = gapOf({
    role: 'h1',
    occurrences: [{ selector: 'h1', count: 1, source: { file: 'app.css', line: 4 } }],
  });
  expect(harmDone(resultOf(8, [gapOf()]), resultOf(8.5, [heading]))).toBeUndefined();
  expect(harmDone(resultOf(8, [major]), resultOf(8.5, [gapOf({ current: '#000000' })]))).toContain('added a blocker');
  expect(harmDone(resultOf(8, [major]), resultOf(8.5, [gapOf()]))).toBeUndefined();
  expect(harmDone(resultOf(8, [gapOf()]), resultOf(8.1, [gapOf({ current: '#5b21c9' })]))).toBeUndefined();
});

test('bad options name their cause', () => {
  expect(() => splitOptions({ editible: ['a'] })).toThrow('Did you mean "editable"?');
  expect(() => splitOptions({ implementer: 'robot', editable: ['a'] })).toThrow('expected "tokens"');
  expect(() => splitOptions({ editable: ['../**'] })).toThrow('inside the project');
  expect(() => splitOptions({ rebuild: 'npm run build' })).toThrow('a program and its arguments');
});
