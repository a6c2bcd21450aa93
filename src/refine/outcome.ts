import { measuresUp } from '../check/verdict.js';
import type { FailOn } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import { type Check, type Round, standing } from './assertion.js';
import { awaitingPerson, criticUnavailable, type Ending, worstOf } from './ending.js';
import { type Leftovers, withOpenGaps } from './leftovers.js';
import { heldBackByCi, type LoopOptions } from './options.js';
import type { Histories } from './rounds/histories.js';

export interface AssertionOutcome extends Ending {
  title: string;
  url?: string;
  scores: { score: number; undone: boolean }[];
  /** For the files as they were left. */
  result?: DesignResult;
  failOn?: FailOn;
}

/** How a run ended: as the worst of its assertions. */
export interface Outcome extends Ending, Leftovers {
  assertions: AssertionOutcome[];
  edited: string[];
  /** What was undone or left out, and why. */
  notes: string[];
  /** Whether `.pdl` describes this run. */
  recorded?: boolean;
}

const APPROVED: Ending = { state: 'APPROVED', reason: 'Every design check passes on the final files.' };

const UNFINISHED: Ending = {
  state: 'STAGNATED',
  reason: 'An edit could not be kept, and no further round was possible.',
  next: 'Read why the edit could not be kept, then close the open gaps by hand.',
};

const GIVING_UP: Ending['state'][] = ['STAGNATED', 'EXHAUSTED', 'EARLY_ABORT'];

const STALE_BUILD =
  'Files changed, but the score and the gaps did not. If the page is served from a build, set "rebuild".';

const GATE_FAILED: Ending = {
  state: 'FAILED',
  reason: 'The gate failed.',
  next: 'Close the gaps by hand, or name an implementer such as "tokens" and the files that it may edit.',
};

const CRITIC_OBJECTS: Ending = {
  state: 'FAILED',
  reason: 'The page passes its measurements, and the critic objects.',
  next: 'Fix what it found by hand, or name an agent such as "claude" and the files that it may edit.',
};

export function onlyReported(options: LoopOptions): Ending {
  if (options.implementer && heldBackByCi(options)) {
    return {
      state: 'FAILED',
      reason: 'The gate failed. CI is set, so nothing was edited.',
      next: 'Close the gaps, or run the loop on your own machine. To refine on CI, set ci: true or pass --ci.',
    };
  }
  return GATE_FAILED;
}

/** In a run that only reports, the critic may be what a page fails on. */
function haltFor({ result, failOn }: Check, halt: Ending | undefined): Ending | undefined {
  const { critic } = result;
  if (halt?.state === 'FAILED' && critic?.status === 'unavailable') return criticUnavailable(critic);
  return halt === GATE_FAILED && critic?.status === 'objected' && measuresUp(result, failOn) ? CRITIC_OBJECTS : halt;
}

export interface Circumstances extends Pick<Outcome, 'notes' | 'edited'>, Leftovers {
  /** How the assertions end that are not approved. */
  halt?: Ending;
  /** How the run ends even if they all are. */
  overruled?: Ending;
  /** Whether to wait for a person instead of giving up. */
  manual?: boolean;
}

export function concludeRun(histories: Histories, { halt, overruled, manual, ...rest }: Circumstances): Outcome {
  const assertions = histories.all.map(({ rounds, ending }): AssertionOutcome => {
    const check = standing(rounds)?.check;
    const result = check?.result;
    const decided = manual && ending && GIVING_UP.includes(ending.state) ? awaitingPerson(ending.reason) : ending;
    const stop = check ? haltFor(check, halt) : halt;
    const own = ending?.state === 'APPROVED' ? ending : (stop ?? decided ?? (result?.pass ? APPROVED : UNFINISHED));
    const scores = rounds.map(({ check, undone = false, stuck }) => ({
      score: check.result.score,
      undone: undone && !stuck,
    }));
    const title = rounds[0]?.check.title ?? '';
    return { ...own, title, url: rounds.at(-1)?.check.url, scores, result, failOn: check?.failOn };
  });
  const brokenTests = overruled?.brokenTests;
  // Broken tests are listed anyway, so in a tie the reason is that of the pages.
  const endings = brokenTests ? [assertions, overruled] : [overruled ?? [], assertions];
  const failures = endings.flat().filter(({ state }) => state !== 'APPROVED');
  const { state, reason, next, forced, forPerson } =
    worstOf(failures) ?? assertions.find((one) => one.forced) ?? APPROVED;
  const unmoved = histories.all.every(({ rounds }) => sawNoChange(rounds));
  const hint = state === 'STAGNATED' && unmoved && rest.edited.length > 0 ? [STALE_BUILD] : [];
  const notes = [...rest.notes, ...hint];
  const told = state === 'APPROVED' ? withOpenGaps(reason, assertions) : reason;
  return { state, reason: told, next, forced, forPerson, brokenTests, assertions, ...rest, notes };
}

/** An edit that only the critic can judge changes no score either. */
function sawNoChange(rounds: Round[]): boolean {
  const findings = rounds.map(({ check: { result } }) => `${result.score} ${result.gaps.map(({ id }) => id)}`);
  return new Set(findings).size <= 1 && standing(rounds)?.check.result.critic?.status !== 'objected';
}
