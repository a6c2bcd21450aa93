import { expect, test } from '@playwright/test';
import { decide } from '../../../dist/check/verdict.js';
import type { Finding } from '../../../dist/criteria/finding.js';
import { colorCredit, paletteOf } from '../../../dist/criteria/scene/palette.js';
import { type Judgement, scoreCriteria, totalScore } from '../../../dist/criteria/score.js';
import { resolveOptions } from '../../../dist/model/options.js';
import type { Criterion, DesignResult, Gap, Severity } from '../../../dist/model/result.js';

const { weights } = resolveOptions();
const finding = (value: string, credit: number, prominence = 1): Finding =>
  ({ value, credit, prominence, widths: [1280] }) as Finding;
const judged = (criterion: Criterion, findings: Finding[]): Judgement => ({
  rule: { id: criterion, criterion, weight: 1 },
  findings,
});
const colorScore = (findings: Finding[]): number | null =>
  scoreCriteria([judged('colors', findings)], weights).colors.score;

test('repeats count less than linearly', () => {
  expect(colorScore([finding('right', 1), ...Array(81).fill(finding('wrong', 0))])).toBe(1);
});

test('a finding with no prominence neither earns nor costs', () => {
  expect(colorScore([finding('right', 1), finding('remark', 0, 0)])).toBe(10);
  expect(colorScore([finding('remark', 0, 0)])).toBeNull();
});

test('the weights of the criteria that were checked are scaled up', () => {
  const criteria = scoreCriteria([judged('colors', [finding('a', 0.5)]), judged('motion', [finding('b', 1)])], weights);
  expect(totalScore(criteria)).toBe(6.42);
});

test('colour credit is full to ΔE 1 and gone from 4', () => {
  expect([0, 1, 2.5, 4, 30].map(colorCredit)).toEqual([1, 1, 0.5, 0, 0]);
});

test('a token covers itself at lower opacity, and not at higher', () => {
  const palette = paletteOf(
    ['#336699', 'rgba(0, 0, 0, 0.1)'].map((value) => ({
      value,
      certain: true,
      source: { file: 'DESIGN.md', line: 1 },
    })),
  );
  expect(palette('rgba(51, 102, 153, 0.2)')?.distance).toBe(0);
  expect(palette('rgba(0, 0, 0, 0.05)')?.distance).toBe(0);
  expect(palette('#000000')?.distance).toBeGreaterThan(4);
});

test('the verdict and its tier', () => {
  const tier = (score: number, severities: Severity[], options = {}): string => {
    const { gate, failOn, baseline } = resolveOptions(options);
    const gaps = severities.map((severity) => ({ severity }) as Gap);
    return decide({ score, gate, gaps, baseline: baseline && {} } as DesignResult, failOn).tier;
  };
  expect(tier(9, ['minor'])).toBe('PASS');
  expect(tier(9, ['major'])).toBe('PASS WITH NOTES');
  expect(tier(10, ['blocker'])).toBe('ITERATE');
  expect([tier(8.99, []), tier(6.5, []), tier(6.49, [])]).toEqual(['ITERATE', 'ITERATE', 'FAIL']);
  expect(tier(8.5, [], { scope: 'medium' })).toBe('PASS');
  expect(tier(10, ['minor'], { failOn: 'minor' })).toBe('ITERATE');
  expect([tier(5, ['minor'], { baseline: true }), tier(10, ['major'], { baseline: true })]).toEqual([
    'PASS',
    'ITERATE',
  ]);
});

test('a misspelt option names the right one', () => {
  expect(() => resolveOptions({ failon: 'major' })).toThrow('Unknown option "failon". Did you mean "failOn"?');
  expect(() => resolveOptions({ weights: { colours: 1 } })).toThrow('Did you mean "colors"?');
  expect(() => resolveOptions({ gate: 90 })).toThrow('Option "gate"');
});
