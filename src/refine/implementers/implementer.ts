import type { Models } from '../../claude/models.js';
import type { Usage } from '../../claude/usage.js';
import type { Token } from '../../model/design.js';
import type { Override, Sharing } from '../../model/inventory.js';
import type { FailOn } from '../../model/options.js';
import type { Change, Gap } from '../../model/result.js';
import type { Dispute } from '../rounds/disputes.js';
import type { Project } from '../workspace/project.js';

/** What the checks behind a task tell besides their gaps. */
export interface CheckFacts {
  failOn: FailOn;
  tokens: Token[];
  widths: number[];
  themes: string[];
  shared: Sharing[];
  overrides: Override[];
}

/** A gap that `tokens` has not closed, by its id. */
export interface LeftGap {
  gap: string;
  reason: string;
}

/** What the loop knows when it asks for an edit. */
export interface Task extends Partial<CheckFacts> {
  project: Project;
  /** Every open gap that is not disputed, worst first. */
  gaps: Gap[];
  /** Why the edit before this one was undone, if it was. */
  setback?: string;
  /** The blockers and major gaps that undone edits have added in this run. */
  backfired?: Gap[];
  /** The changes of value with which undone edits made text harder to read. */
  faded?: Change[];
  /** Whether an edit was undone because its fix for overflow changed a width that was sound. */
  hasMovedSoundWidths?: boolean;
  /** How many rounds may follow this one. */
  roundsLeft?: number;
  signal: AbortSignal;
  /** See `announcesWrites`. */
  beforeWrite?(file: string): void;
  onLeft?(left: LeftGap[]): void;
}

export interface Picture {
  caption: string;
  png: Buffer;
}

/** A task with what a model needs, cut to the budget. */
export interface Briefing extends Task {
  prompt: string;
  /** Which model the round calls for. */
  tier: keyof Models;
  pictures(): Promise<Picture[]>;
  /** Enters tokens in the budget. */
  spend(usage: Usage & { model?: string; estimated?: true }): void;
  isBudgetSpent(): boolean;
  /** Adds to what the round's folder keeps of the agent's output. */
  log(text: string): void;
  /** False if no open gap has that id. */
  dispute(dispute: Dispute): boolean;
}

/** What an implementer has to say of its round. */
export interface Account {
  /** For the user, such as why the round was cut short. */
  remark?: string;
  /** For the user, if the round turns out to have changed nothing. */
  lastWords?: string;
  hintIfIdle?: string;
}

export interface Implementer<Given extends Task = Task> {
  name: string;
  /** True if it writes to editable files alone, so that the rest of the project need not be watched. */
  confined: boolean;
  /** True if it calls `beforeWrite` for each file, so that what a person saves meanwhile is not taken for its work. */
  announcesWrites?: boolean;
  /** Throws a BlockedError if something that it needs is missing. Called before any edit. */
  prepare(project: Project): void;
  edit(task: Given): Promise<Account>;
}

/** An implementer that is told what to do in words, and may be paid for it. */
export interface Agent extends Implementer<Briefing> {
  /** Whether the tier makes a difference to it. */
  hasTwoModels?: boolean;
}
