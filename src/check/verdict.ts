import type { CriticReport } from '../model/critic.js';
import { failsAlone, type Settings } from '../model/options.js';
import type { DesignResult, Gap, Tier } from '../model/result.js';

const ITERATE_FROM = 6.5;

export function decide(
  score: number,
  gaps: Gap[],
  { gate, failOn, baseline }: Settings,
): Pick<DesignResult, 'pass' | 'tier'> {
  // The score moves a little with copy and fonts, so beside a baseline it decides nothing.
  const pass = (score >= gate || Boolean(baseline)) && !gaps.some((gap) => failsAlone(gap, failOn));
  return { pass, tier: tierOf(pass, score, gaps) };
}

export function withCritic(result: DesignResult, critic: CriticReport): DesignResult {
  const pass = result.pass && critic.status === 'approved';
  return { ...result, pass, tier: tierOf(pass, result.score, result.gaps), critic };
}

function tierOf(pass: boolean, score: number, gaps: Gap[]): Tier {
  if (pass) return gaps.some(({ severity }) => severity !== 'minor') ? 'PASS WITH NOTES' : 'PASS';
  return score >= ITERATE_FROM ? 'ITERATE' : 'FAIL';
}
