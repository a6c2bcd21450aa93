import { scoreCriteria, totalScore } from '../criteria/score.js';
import type { Evidence } from './inspect.js';

/** By a gap's id, how much the score would rise if that gap alone were closed. */
export function impactOfGaps({ causes, judgements, settings }: Evidence): Map<string, number> {
  const criteria = scoreCriteria(judgements, settings.weights);
  const score = totalScore(criteria) ?? 0;
  return new Map(
    causes.map((cause) => {
      const closed = new Set(cause.map(({ suspect }) => suspect.finding));
      const touched = new Set(cause.map(({ suspect }) => suspect.rule.criterion));
      const mended = judgements
        .filter(({ rule }) => touched.has(rule.criterion))
        .map(({ rule, findings }) => ({
          rule,
          findings: findings.map((one) => (closed.has(one) ? { ...one, credit: 1 } : one)),
        }));
      const rescored = scoreCriteria(mended, settings.weights);
      const after = { ...criteria, ...Object.fromEntries([...touched].map((name) => [name, rescored[name]])) };
      return [cause[0].suspect.id, (totalScore(after) ?? 0) - score];
    }),
  );
}
