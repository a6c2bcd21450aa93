import { expect, test } from '@playwright/test';
import { decide } from '../../../dist/check/verdict.js';
import { finding } from '../../../dist/critic/rubric.js';
import type { CriticReport } from '../../../dist/model/critic.js';
import type { DesignResult } from '../../../dist/model/result.js';
import { harmDone } from '../../../dist/refine/rounds/harm.js';
import { endingFor } from '../../../dist/refine/rounds/stop-rules.js';

const FLAWLESS = { pass: true, score: 10, gate: 9, gaps: [] } as unknown as DesignResult;

/** A flawless page, of which the critic has so many objections to this version. */
function judged(version: string, objections: number | 'unavailable'): DesignResult {
  const status = objections === 'unavailable' ? objections : objections > 0 ? 'objected' : 'approved';
  const findings = Array.from({ length: Number(objections) || 0 }, () => finding('high', 'craft', version));
  return decide({ ...FLAWLESS, critic: { status, version, findings } as CriticReport }, 'blocker');
}

function stateAfter(...results: DesignResult[]): string | undefined {
  const facts = { key: '', title: '', url: '', failOn: 'blocker' as const, design: { files: [], tokens: [] } };
  const history = results.map((result, generation) => ({ check: { ...facts, result }, generation }));
  return endingFor(history, 6)?.state;
}

test('the loop goes on while the objections get fewer', () => {
  expect(stateAfter(judged('a', 2), judged('b', 2))).toBeUndefined();
  expect(stateAfter(judged('a', 3), judged('b', 3), judged('c', 1))).toBeUndefined();
  expect(stateAfter(judged('a', 2), judged('b', 2), judged('c', 2))).toBe('STAGNATED');
  expect(stateAfter(judged('a', 2), judged('a', 2))).toBe('STAGNATED');
  expect(stateAfter(judged('a', 2), judged('b', 0))).toBe('APPROVED');
});

test('a critic that goes away blocks the loop, and undoes no edit', () => {
  expect(stateAfter(judged('a', 1), judged('b', 'unavailable'))).toBe('BLOCKED');
  expect(harmDone(judged('a', 0), judged('b', 'unavailable'))).toBeUndefined();
  expect(harmDone(judged('a', 0), judged('b', 1))).toBe('broke a page that had passed');
});
