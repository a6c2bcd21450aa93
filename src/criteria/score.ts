import { groupBy, sumBy } from '../model/collections.js';
import { CRITERIA, type Criterion, type DesignResult } from '../model/result.js';
import type { Finding } from './finding.js';
import type { Rule } from './rule.js';

export interface Judgement {
  rule: Pick<Rule, 'id' | 'criterion' | 'weight'>;
  findings: Finding[];
}

interface Weighed {
  value: number | null;
  weight: number;
}

export function scoreCriteria(judgements: Judgement[], weights: Record<Criterion, number>): DesignResult['criteria'] {
  const entries = CRITERIA.map((criterion) => {
    const own = judgements.filter(({ rule }) => rule.criterion === criterion);
    const credit = mean(own.map(({ rule, findings }) => ({ value: creditOf(findings), weight: rule.weight })));
    return [criterion, { score: credit === null ? null : roundDown(credit * 10), weight: weights[criterion] }];
  });
  return Object.fromEntries(entries);
}

/** A criterion with nothing to check is left out, and the other weights are scaled up. */
export function totalScore(criteria: DesignResult['criteria']): number | null {
  const total = mean(Object.values(criteria).map(({ score, weight }) => ({ value: score, weight })));
  return total === null ? null : roundDown(total);
}

/** Forty cards with one value count for more than one card, and for much less than forty. */
function creditOf(findings: Finding[]): number | null {
  const repeats = groupBy(findings, ({ value }) => value).values();
  return mean(
    [...repeats].map((group) => ({
      value: mean(group.map((finding) => ({ value: finding.credit, weight: sizeOf(finding) }))),
      weight: Math.sqrt(sumBy(group, sizeOf)),
    })),
  );
}

function sizeOf({ prominence, widths }: Finding): number {
  return prominence * widths.length;
}

function mean(items: Weighed[]): number | null {
  const counted = items.filter(({ value }) => value !== null);
  const weight = sumBy(counted, (item) => item.weight);
  return weight > 0 ? sumBy(counted, (item) => (item.value ?? 0) * item.weight) / weight : null;
}

/** Down, so that a page just under the gate never shows the gate's own number. */
function roundDown(score: number): number {
  return Math.floor(score * 100 + 1e-6) / 100;
}
