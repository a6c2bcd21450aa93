import type { Change, Gap } from '../../model/result.js';
import { type Check, type Round, standing, withoutWaived } from '../assertion.js';
import { beyondUndoing, type Ending } from '../ending.js';
import { type LoopOptions, roundLimit } from '../options.js';
import { restoreRounds, type SavedAssertion, saveRounds } from '../records/checkpoint.js';
import type { Disputes } from './disputes.js';
import { addedGaps, harmDone, mayComeOfTokens } from './harm.js';
import { fadedTexts, soundWidthMoved } from './side-effects.js';
import { endingFor } from './stop-rules.js';
import { trickPlayed } from './tricks.js';

/** An edit that has to be undone. */
export interface Harm {
  /** The last state of the files without it. */
  generation: number;
  /** In words that follow "it". */
  what: string;
  /** The blockers and major gaps that it added. */
  added?: Gap[];
  /** Its changes of value that made text harder to read. */
  faded?: Change[];
  hasMovedSoundWidths?: boolean;
}

interface Assertion {
  rounds: Round[];
  ending?: Ending;
  /** An edit was made for it and no check has followed. */
  awaited?: boolean;
  /** How the stop rules count the awaited edit. */
  terms?: Pick<Round, 'waived' | 'mayEscalate' | 'refused' | 'idle' | 'disputed' | 'byTokens'>;
  /** The round from which the stop rules count. A person's edit starts them anew. */
  countFrom?: number;
}

/** The history of every assertion in a run. */
export class Histories {
  private readonly assertions = new Map<string, Assertion>();
  /** From a checkpoint. They join the run when they are checked again. */
  private readonly resumed = new Map<string, Assertion>();

  /** @param owesEdit Whether an assertion gets one edit even if it passes. */
  constructor(
    private readonly options: LoopOptions,
    private readonly owesEdit = false,
    private readonly disputes?: Disputes,
  ) {}

  get all(): Readonly<Assertion>[] {
    return [...this.assertions.values()];
  }

  get keys(): string[] {
    return [...this.assertions.keys()];
  }

  get allEnded(): boolean {
    return this.assertions.size > 0 && this.all.every(({ ending }) => ending);
  }

  get(key: string): Readonly<Assertion> | undefined {
    return this.assertions.get(key);
  }

  /** How many of an assertion's rounds are used up. */
  editsOf(key: string): number {
    const { rounds = [], countFrom = 0 } = this.assertions.get(key) ?? {};
    return Math.max(0, withoutWaived(rounds.slice(countFrom)).length - 1);
  }

  /** What adding a check would lead to. Changes nothing. `unearned` is the harm of an edit that made it pass. */
  judge(check: Check, generation: number): Assertion & { harm?: Harm; unearned?: string } {
    const known = this.assertions.get(check.key) ?? this.resumed.get(check.key);
    const { rounds = [], ending, awaited, terms, countFrom = 0 } = known ?? {};
    const before = standing(rounds);
    const edited = before && before.generation < generation;
    const harm = edited ? harmSince(before, check, terms?.byTokens) : undefined;
    const followsAttempt = awaited || rounds.at(-1)?.undone;
    // The files seem to be those of before, but an agent can write to some that are not watched, and an undo may skip one.
    const lasting = before && !edited && followsAttempt ? gainByTrick(before.check, check) : undefined;
    // A check with no edit before it, such as a retry of the user's own, uses up no round.
    const isNewRound = followsAttempt || edited || rounds.length <= countFrom;
    const earlier = isNewRound ? rounds : rounds.slice(0, -1);
    const history = [
      ...earlier,
      { check, generation, undone: Boolean(harm ?? lasting), stuck: Boolean(lasting), ...terms },
    ];
    const isSettled = ending && (ending.state !== 'APPROVED' || ending.forced) && (harm || !check.result.pass);
    const counted = withoutWaived(history.slice(countFrom));
    const isOwed = this.owesEdit && history.length === 1;
    const byRules = endingFor(counted, roundLimit(this.options, check.scope), this.options.implementer);
    const decided = isOwed ? undefined : (this.disputes?.endingFor(standing(history)?.check) ?? byRules);
    const unearned = check.result.pass && !before?.check.result.pass ? (harm?.what ?? lasting) : undefined;
    if (lasting && !ending?.forced) return { rounds: history, countFrom, unearned, ending: beyondUndoing(lasting) };
    return { rounds: history, countFrom, harm, unearned, ending: isSettled ? ending : decided };
  }

  add(check: Check, generation: number): Harm | undefined {
    const { rounds, countFrom, ending, harm } = this.judge(check, generation);
    this.assertions.set(check.key, { rounds, countFrom, ending });
    return harm;
  }

  /** Notes which `round-N` folder has this assertion's latest check. */
  fileUnder(key: string, number: number): void {
    const latest = this.assertions.get(key)?.rounds.at(-1);
    if (latest) latest.number = number;
  }

  /** Replaces the ending of those of these assertions that don't pass. */
  overrule(keys: string[], ending: Ending): void {
    for (const [key, assertion] of this.assertions) {
      if (keys.includes(key) && !standing(assertion.rounds)?.check.result.pass) assertion.ending = ending;
    }
  }

  /** Ends an assertion that is still going on. */
  end(key: string, ending: Ending): void {
    const assertion = this.assertions.get(key);
    if (assertion) assertion.ending ??= ending;
  }

  /** Notes that these assertions get an edit, and returns the checks that describe the files as they are. */
  beginEdit(keys: string[]): Check[] {
    return keys.flatMap((key) => {
      const assertion = this.assertions.get(key);
      if (!assertion || assertion.ending) return [];
      assertion.awaited = true;
      return standing(assertion.rounds)?.check ?? [];
    });
  }

  /** The edit was never made, so the next check of these assertions uses up no round. */
  cancelEdit(keys: string[]): void {
    for (const [key, assertion] of this.assertions) if (keys.includes(key)) assertion.awaited = false;
  }

  /** Says how the stop rules count the edit that was just made. */
  setTerms(checks: Check[], terms: Assertion['terms']): void {
    for (const { key } of checks) {
      const assertion = this.assertions.get(key);
      if (assertion) assertion.terms = terms;
    }
  }

  /** @param forPerson Whether a person will edit before the loop resumes. */
  save(forPerson: boolean): SavedAssertion[] {
    return [...new Map([...this.resumed, ...this.assertions])].map(([key, { rounds, countFrom = 0 }]) => ({
      key,
      countFrom: forPerson ? rounds.length : countFrom,
      rounds: saveRounds(rounds),
    }));
  }

  resume(saved: SavedAssertion[]): void {
    for (const one of saved) this.resumed.set(one.key, { rounds: restoreRounds(one), countFrom: one.countFrom });
  }

  /** The state to go back to if the edits that no check has followed are given up. */
  lastChecked(): number | undefined {
    const unchecked = this.all.flatMap(({ awaited, rounds }) => (awaited ? (standing(rounds)?.generation ?? []) : []));
    return unchecked.length > 0 ? Math.min(...unchecked) : undefined;
  }

  /** Gives up every round that saw a later state of the files. `stuck` says that the files could not be put back. */
  undoTo(generation: number, stuck = false): void {
    for (const assertion of this.assertions.values()) {
      const isLatest = (round: Round): boolean => !round.undone || round === assertion.rounds.at(-1);
      for (const round of assertion.rounds.filter((one) => one.generation > generation && isLatest(one)))
        Object.assign(round, { undone: true, stuck });
      const passes = standing(assertion.rounds)?.check.result.pass;
      const { state, forced } = assertion.ending ?? {};
      if (state === 'APPROVED' && !forced && !passes) assertion.ending = undefined;
    }
  }
}

function gainByTrick(before: Check, after: Check): string | undefined {
  const hasGained = after.result.pass ? !before.result.pass : after.result.score > before.result.score;
  return hasGained ? trickPlayed(before, after) : undefined;
}

function harmSince({ check: before, generation }: Round, after: Check, byTokens = false): Harm | undefined {
  const result = byTokens ? { ...after.result, gaps: after.result.gaps.filter(mayComeOfTokens) } : after.result;
  const [fadings, moved] = [fadedTexts(before, after), soundWidthMoved(before, after)];
  // A change of values deletes and relabels nothing, whatever a page's script does between two checks.
  const trick = byTokens ? undefined : trickPlayed(before, after);
  const what = trick ?? fadings[0]?.what ?? harmDone(before.result, result) ?? moved;
  if (!what) return undefined;
  const [added, faded] = [addedGaps(before.result, result), fadings.flatMap(({ causes }) => causes)];
  return { generation, what, added, faded, hasMovedSoundWidths: moved !== undefined };
}
