import { failsAlone, type Settings } from '../model/options.js';
import type { DesignResult, Gap, Tier } from '../model/result.js';

const ITERATE_FROM = 6.5;

export function decide(score: number, gaps: Gap[], { gate, failOn }: Settings): Pick<DesignResult, 'pass' | 'tier'> {
  const pass = score >= gate && !gaps.some((gap) => failsAlone(gap, failOn));
  return { pass, tier: tierOf(pass, score, gaps) };
}

function tierOf(pass: boolean, score: number, gaps: Gap[]): Tier {
  if (pass) return gaps.some(({ severity }) => severity !== 'minor') ? 'PASS WITH NOTES' : 'PASS';
  return score >= ITERATE_FROM ? 'ITERATE' : 'FAIL';
}
