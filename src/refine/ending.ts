import type { CriticReport } from '../model/critic.js';
import { BlockedError, messageOf } from '../model/errors.js';
import type { BrokenTest } from '../report/run.js';

/** Best first. FAILED is for a run that only reports. */
const STATES = ['APPROVED', 'FAILED', 'EXHAUSTED', 'EARLY_ABORT', 'STAGNATED', 'PAUSED', 'BLOCKED', 'ERROR'] as const;

export interface Ending {
  state: (typeof STATES)[number];
  reason: string;
  /** What the user can do about it. */
  next?: string;
  /** The hook that approved a page that doesn't pass. */
  forced?: string;
  /** A pause that waits for a person's edit. */
  forPerson?: true;
  brokenTests?: BrokenTest[];
}

/** Thrown by an implementer's `edit` to stop the loop at a checkpoint. What it had changed in that round is undone. */
export class PausedError extends Error {
  readonly ending: Ending;

  /** @param firstDo What has to happen before the loop can go on, such as `Raise the budget`. */
  constructor(reason: string, firstDo: string) {
    super(reason);
    this.ending = paused(reason, firstDo);
  }
}

function paused(reason: string, firstDo: string): Ending {
  return { state: 'PAUSED', reason, next: `${firstDo}, then run it again with --resume (resume: true in a config).` };
}

export function awaitingPerson(reason: string): Ending {
  return { ...paused(reason, 'Edit the source yourself'), forPerson: true };
}

export const INTERRUPTED: Ending = {
  state: 'ERROR',
  reason: 'The run was stopped before the loop ended.',
  next: 'Run it again to go on from here.',
};

const BY_HAND =
  'Undo it by hand. Look in the files that were left alone, and in those that git ignores, such as a build.';

/** @param what In words that follow "it". */
export function beyondUndoing(what: string, next = BY_HAND): Ending {
  return { state: 'STAGNATED', reason: `An edit ${what}, and the loop could not undo that.`, next };
}

/** An edit that may not stand is still in the files. The run ends, and approves nothing. */
export class IrreversibleError extends Error {
  readonly ending: Ending;

  constructor(what: string, next?: string) {
    super(what);
    this.ending = beyondUndoing(what, next);
  }
}

export function criticUnavailable({ reason }: CriticReport): Ending {
  const next = 'Run it again when the critic can be asked, or leave out the option "critic".';
  return { state: 'BLOCKED', reason: `The critic is unavailable. ${reason}`, next };
}

export function endingOf(error: unknown): Ending {
  if (error instanceof PausedError || error instanceof IrreversibleError) return error.ending;
  if (error instanceof BlockedError) return { state: 'BLOCKED', reason: error.reason, next: error.next };
  const [reason = ''] = messageOf(error).split('\n');
  return { state: 'ERROR', reason, next: 'Read .pdl/error.log, remove the cause, and run it again.' };
}

export function worstOf(endings: Ending[]): Ending | undefined {
  return endings.toSorted((a, b) => STATES.indexOf(b.state) - STATES.indexOf(a.state))[0];
}
