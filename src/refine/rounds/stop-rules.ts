import { objections } from '../../model/critic.js';
import { failsAlone } from '../../model/options.js';
import type { DesignResult } from '../../model/result.js';
import { counted, formatScore } from '../../report/text.js';
import { type Check, type Round, standing } from '../assertion.js';
import { criticUnavailable, type Ending } from '../ending.js';
import type { LoopOptions } from '../options.js';

const LEAST_GAIN = 0.2;
const EPSILON = 1e-9;
const NEXT = {
  tokens: 'Close the open gaps by hand, or give them to an agent, such as "claude".',
  agent: "Read the agent's output in .pdl/round-N/agent.log, then close the open gaps by hand or waive them.",
};

interface Step {
  gain: number;
  /** Whether a gap that fails at any score was closed. */
  closed: boolean;
  /** Even if it gained nothing, the next round will try something else, so it doesn't count as stagnation. */
  makesWay: boolean;
}

/** How an assertion ends, or undefined while the loop goes on. `limit` is the number of edits that it may get. */
export function endingFor(
  history: Round[],
  limit: number,
  implementer?: LoopOptions['implementer'],
): Ending | undefined {
  const latest = history.at(-1);
  const result = (standing(history) ?? latest)?.check.result;
  if (!latest || !result) return undefined;
  if (result.pass && !latest.undone) return { state: 'APPROVED', reason: 'The page matches its design.' };
  if (result.critic?.status === 'unavailable') return criticUnavailable(result.critic);

  const steps = progressOf(history);
  const left = limit - steps.length;
  const byHand = NEXT[implementer === 'tokens' ? 'tokens' : 'agent'];
  if (!latest.mayEscalate && !latest.refused && !latest.disputed && repeats(history)) {
    const reason = latest.idle
      ? 'The implementer changed nothing in the last round.'
      : 'The last edit left the same gaps as before.';
    return { state: 'STAGNATED', reason, next: byHand };
  }
  const isFruitless = ({ gain, closed, makesWay }: Step): boolean =>
    gain < LEAST_GAIN - EPSILON && !closed && !makesWay;
  if (steps.length >= 2 && steps.slice(-2).every(isFruitless)) {
    const reason = `Two rounds in a row gained under ${LEAST_GAIN} and closed no gap that fails the gate.`;
    return { state: 'STAGNATED', reason, next: byHand };
  }
  if (left <= 0) {
    const reason = `The limit of ${counted(limit, 'round')} is reached.`;
    const mayGoOn = steps.some(({ gain, closed }) => gain > 0 || closed);
    return {
      state: 'EXHAUSTED',
      reason,
      next: mayGoOn ? 'Run it again to go on from here, or raise "rounds".' : byHand,
    };
  }
  const best = Math.max(0, ...steps.map(({ gain }) => gain));
  const hasSlowed = history.length >= 3 && !steps.at(-1)?.closed && !steps.at(-1)?.makesWay;
  if (hasSlowed && result.score + best * left < result.gate - EPSILON) {
    const pace = `The best round gained ${formatScore(best)}. At that pace,`;
    const reason = `${pace} ${counted(left, 'more round')} can't reach ${formatScore(result.gate)}.`;
    return {
      state: 'EARLY_ABORT',
      reason,
      next: best > 0 ? 'Raise "rounds", or close the largest gaps by hand.' : byHand,
    };
  }
  return undefined;
}

function progressOf(history: Round[]): Step[] {
  return history.slice(1).map(({ check, undone, disputed, byTokens }, index) => {
    const makesWay = Boolean(disputed || (undone && byTokens));
    const before = standing(history.slice(0, index + 1))?.check;
    if (undone || !before) return { gain: 0, closed: false, makesWay };
    return { gain: check.result.score - before.result.score, closed: closesGap(before, check), makesWay };
  });
}

/** A gap whose value went from one wrong to another has a new id, and is not closed. */
function closesGap(before: Check, after: Check): boolean {
  const failing = ({ result, failOn }: Check): string[] => [
    ...result.gaps
      .filter((gap) => failsAlone(gap, failOn))
      .map(({ rule, role, property, state }) => JSON.stringify([rule, role, property, state])),
    // The critic words each review anew, so only the number of its objections shows progress.
    ...objections(result.critic).map(() => 'critic'),
  ];
  const [was, is] = [failing(before), failing(after)];
  return is.length < was.length || was.some((fault) => !is.includes(fault));
}

function repeats(history: Round[]): boolean {
  if (history.at(-1)?.undone) return false;
  const prints = history.filter((round) => !round.undone).map((round) => fingerprint(round.check.result));
  return prints.slice(0, -1).includes(prints.at(-1) ?? '');
}

function fingerprint({ score, gaps, critic }: DesignResult): string {
  const open = gaps.map(({ id, current, occurrences }) => `${id} ${current} ${occurrences.map(({ count }) => count)}`);
  return JSON.stringify([score, open.sort(), critic?.version]);
}
