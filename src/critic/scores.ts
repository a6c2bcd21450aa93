import type { CriticScore } from '../model/critic.js';

/** A difference of medians under this is noise, however well the reviews agree. */
const LEAST_NOISE = 0.3;

/** The median and spread of three reviews. */
export function scoreOf(model: string, marks: number[]): CriticScore {
  const [lowest = 0, median = 0, highest = 0] = marks.toSorted((a, b) => a - b);
  return { model, median: tenths(median), spread: tenths(highest - lowest) };
}

/** Whether `a` is above `b` by more than the reviews disagree. Never true of two models' scores. */
export function isClearlyAbove(a: CriticScore, b: CriticScore): boolean {
  return a.model === b.model && tenths(a.median - b.median) >= Math.max(LEAST_NOISE, (a.spread + b.spread) / 2);
}

export function formatCriticScore({ median, spread }: CriticScore): string {
  return `${median.toFixed(1)} (spread ${spread.toFixed(1)})`;
}

function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}
