import { type FailOn, failsAlone } from '../model/options.js';
import { ANNOTATION_RULE, type DesignResult, type Gap, SEVERITIES } from '../model/result.js';

const ITERATE_FROM = 6.5;

type Undecided = Omit<DesignResult, 'schema' | 'pass' | 'tier'>;

/** The one place that gives a verdict. Whoever adds to a result or takes from it calls this again. */
export function decide(facts: Undecided, failOn: FailOn): DesignResult {
  const { score, critic } = facts;
  const gaps = facts.gaps.toSorted((a, b) => rank(a) - rank(b));
  const pass = measuresUp(facts, failOn) && (!critic || critic.status === 'approved');
  const hasNotes = facts.redirectedFrom !== undefined || gaps.some(({ severity }) => severity !== 'minor');
  const passing = hasNotes ? 'PASS WITH NOTES' : 'PASS';
  const verdict = { schema: 1, pass, tier: pass ? passing : score >= ITERATE_FROM ? 'ITERATE' : 'FAIL' };
  // Plain JSON with no undefined in it, which starts with the verdict.
  return JSON.parse(JSON.stringify({ ...verdict, ...facts, gaps, ...verdict }));
}

/** Whether the page passes, leaving the critic aside. */
export function measuresUp({ score, gate, baseline, gaps }: Undecided, failOn: FailOn): boolean {
  // The score moves a little with copy and fonts, so beside a baseline it decides nothing.
  return (score >= gate || baseline !== undefined) && !gaps.some((gap) => failsAlone(gap, failOn));
}

function rank({ rule, accepted, severity }: Gap): number {
  return rule === ANNOTATION_RULE ? -1 : accepted ? SEVERITIES.length : SEVERITIES.indexOf(severity);
}
