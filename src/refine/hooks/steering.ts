import { standing } from '../assertion.js';
import { awaitingPerson, type Ending } from '../ending.js';
import type { Outcome } from '../outcome.js';
import type { Logbook } from '../records/logbook.js';
import type { Histories } from '../rounds/histories.js';
import type { HookAnswer, HookRunner } from './hooks.js';
import type { HookEvent, HookName } from './options.js';

const APPROVE = 2;
const STOP = 3;

/** When each hook is asked, and what its answer does to the loop. */
export class Steering {
  /** Set when a hook has aborted the loop. */
  veto?: Ending;
  private readonly stagnant = new Set<string>();
  private edited = false;

  constructor(
    private readonly hooks: HookRunner,
    private readonly histories: Histories,
    private readonly logbook: Logbook,
    private readonly signal: AbortSignal,
  ) {}

  /** Whether a hook has a say in this ending, so that the loop needs another turn. */
  mayOverrule({ state }: Ending): boolean {
    if (state === 'APPROVED') return false;
    return this.hooks.has('postRound') || (state === 'STAGNATED' && this.hooks.has('stagnation'));
  }

  async beforeEdit(keys: string[]): Promise<void> {
    const answer = await this.ask('preRound', keys);
    if (answer.code !== 0) this.veto = aborted(answer);
    else this.edited = true;
  }

  /** Comes after a round's checks, once a harmful edit has been undone. */
  async afterChecks(keys: string[]): Promise<void> {
    if (keys.length === 0 || this.veto || this.signal.aborted) return;
    if (this.edited) {
      this.edited = false;
      const answer = await this.ask('postRound', keys);
      if (answer.code === STOP) this.veto = aborted(answer);
      else this.approveOrNote(answer, 'post-round', keys);
    }
    const { histories } = this;
    const stuck = keys.filter((key) => histories.get(key)?.ending?.state === 'STAGNATED' && !this.stagnant.has(key));
    if (stuck.length === 0 || this.veto) return;
    for (const key of stuck) this.stagnant.add(key);
    const answer = await this.ask('stagnation', stuck);
    if (answer.code === STOP) histories.overrule(stuck, awaitingPerson('The stagnation hook asked for a person.'));
    else this.approveOrNote(answer, 'stagnation', stuck);
  }

  /** No hook runs after a pause or an interrupt. */
  async atEnd({ state, reason, forced }: Outcome): Promise<void> {
    if (state === 'PAUSED' || this.signal.aborted) return;
    const name = state === 'APPROVED' ? 'approved' : 'failed';
    // An interrupt from here on only cuts the hook short.
    const answer = await this.ask(name, this.histories.keys, { state, reason, forced }).catch(() => undefined);
    if (answer?.code) this.logbook.step(answer.said);
  }

  private approveOrNote({ code, said }: HookAnswer, hook: string, keys: string[]): void {
    const reason = `Forced by the ${hook} hook. The page does not pass its gate.`;
    if (code === APPROVE) this.histories.overrule(keys, { state: 'APPROVED', reason, forced: hook });
    else if (code !== 0) this.logbook.note(said);
  }

  private ask(name: HookName, keys: string[], ending: Partial<HookEvent> = {}): Promise<HookAnswer> {
    const assertions = keys.map((key) => {
      const rounds = this.histories.get(key)?.rounds ?? [];
      const scores = rounds.filter(({ undone }) => !undone).map(({ check }) => check.result.score);
      return { title: rounds[0]?.check.title ?? '', scores, result: standing(rounds)?.check.result };
    });
    const { round, edited } = this.logbook;
    return this.hooks.run(name, { round, edited, assertions, ...ending }, this.signal);
  }
}

function aborted({ said }: HookAnswer): Ending {
  return { state: 'EARLY_ABORT', reason: said, next: 'Fix what the hook objects to, and run it again.' };
}
