import type { CriticReport } from '../model/critic.js';
import { type FailOn, failsAlone, type Settings } from '../model/options.js';
import { ANNOTATION_RULE, type DesignResult, type Gap, SEVERITIES, type Tier } from '../model/result.js';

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

/** Adds gaps that are no part of the score. */
export function withGaps(result: DesignResult, added: Gap[], failOn: FailOn): DesignResult {
  if (added.length === 0) return result;
  const rank = ({ rule, accepted, severity }: Gap): number =>
    rule === ANNOTATION_RULE ? -1 : accepted ? SEVERITIES.length : SEVERITIES.indexOf(severity);
  const gaps = [...result.gaps, ...added].sort((a, b) => rank(a) - rank(b));
  const pass = result.pass && !added.some((gap) => failsAlone(gap, failOn));
  return { ...result, pass, tier: tierOf(pass, result.score, gaps), gaps };
}

export function withoutGaps(result: DesignResult, ids: string[], settings: Settings): DesignResult {
  const gaps = result.gaps.filter(({ id }) => !ids.includes(id));
  if (gaps.length === result.gaps.length) return result;
  const decided = { ...result, ...decide(result.score, gaps, settings), gaps };
  return result.critic ? withCritic(decided, result.critic) : decided;
}

function tierOf(pass: boolean, score: number, gaps: Gap[]): Tier {
  if (pass) return gaps.some(({ severity }) => severity !== 'minor') ? 'PASS WITH NOTES' : 'PASS';
  return score >= ITERATE_FROM ? 'ITERATE' : 'FAIL';
}
