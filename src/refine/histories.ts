import type { Gap } from '../model/result.js';
import { type Check, type Round, standing, withoutWaived } from './assertion.js';
import { restoreRounds, type SavedAssertion, saveRounds } from './checkpoint.js';
import { decide } from './decide.js';
import type { Ending } from './ending.js';
import { addedBlockers, harmDone } from './harm.js';
import { type LoopOptions, roundLimit } from './options.js';

/** An edit that has to be undone. */
export interface Harm {
  /** The last state of the files without it. */
  generation: number;
  /** In words that follow "it". */
  what: string;
  /** The blockers that it added. */
  blockers?: Gap[];
}

interface Assertion {
  rounds: Round[];
  ending?: Ending;
  /** An edit was made for it and no check has followed. */
  awaited?: boolean;
  /** How the stop rules count the awaited edit. */
  terms?: Pick<Round, 'waived' | 'mayEscalate'>;
  /** The round from which the stop rules count. A person's edit starts them anew. */
  countFrom?: number;
}

/** The history of every assertion in a run. */
export class Histories {
  private readonly assertions = new Map<string, Assertion>();
  /** From a checkpoint. They join the run when they are checked again. */
  private readonly resumed = new Map<string, Assertion>();
  private readonly options: LoopOptions;

  constructor(options: LoopOptions) {
    this.options = options;
  }

  get all(): Readonly<Assertion>[] {
    return [...this.assertions.values()];
  }

  /** What adding a check would lead to. Changes nothing. */
  judge(check: Check, generation: number): Assertion & { harm?: Harm } {
    const known = this.assertions.get(check.key) ?? this.resumed.get(check.key);
    const { rounds = [], ending, awaited, terms, countFrom = 0 } = known ?? {};
    const before = standing(rounds);
    const edited = before && before.generation < generation;
    const what = edited ? harmDone(before.check.result, check.result) : undefined;
    const harm =
      before && what
        ? { generation: before.generation, what, blockers: addedBlockers(before.check.result, check.result) }
        : undefined;
    // A check with no edit before it, such as a retry of the user's own, uses up no round.
    const earlier = awaited || edited || rounds.at(-1)?.undone ? rounds : rounds.slice(0, -1);
    const history = [...earlier, { check, generation, undone: Boolean(harm), ...terms }];
    const hasFailed = ending && ending.state !== 'APPROVED' && (harm || !check.result.pass);
    return {
      rounds: history,
      countFrom,
      harm,
      ending: hasFailed
        ? ending
        : decide(withoutWaived(history.slice(countFrom)), roundLimit(this.options, check.scope)),
    };
  }

  add(check: Check, generation: number): Harm | undefined {
    const { harm, ...assertion } = this.judge(check, generation);
    this.assertions.set(check.key, assertion);
    return harm;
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

  save(): SavedAssertion[] {
    const all = new Map([...this.resumed, ...this.assertions]);
    return [...all].map(([key, { rounds, countFrom = 0 }]) => ({ key, countFrom, rounds: saveRounds(rounds) }));
  }

  resume(saved: SavedAssertion[]): void {
    for (const one of saved) this.resumed.set(one.key, { rounds: restoreRounds(one), countFrom: one.countFrom });
  }

  /** The state to go back to if the edits that no check has followed are given up. */
  lastChecked(): number | undefined {
    const unchecked = this.all.flatMap(({ awaited, rounds }) => (awaited ? (standing(rounds)?.generation ?? []) : []));
    return unchecked.length > 0 ? Math.min(...unchecked) : undefined;
  }

  /** Gives up every round that saw a later state of the files. */
  undoTo(generation: number): void {
    for (const assertion of this.assertions.values()) {
      for (const round of assertion.rounds) round.undone ||= round.generation > generation;
      const passes = standing(assertion.rounds)?.check.result.pass;
      if (assertion.ending?.state === 'APPROVED' && !passes) assertion.ending = undefined;
    }
  }
}
