import type { Models } from '../../claude/models.js';
import type { Usage } from '../../claude/usage.js';
import type { Gap } from '../../model/result.js';
import type { Project } from '../workspace/project.js';

/** What the loop knows when it asks for an edit. */
export interface Task {
  project: Project;
  /** Every open gap, worst first. */
  gaps: Gap[];
  /** Why the edit before this one was undone, if it was. */
  setback?: string;
  /** The blockers that undone edits have added in this run. */
  backfired?: Gap[];
  signal: AbortSignal;
  /** See `announcesWrites`. */
  beforeWrite?(file: string): void;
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
}

export interface Implementer<Given extends Task = Task> {
  name: string;
  /** True if it writes to editable files alone, so that the rest of the project need not be watched. */
  confined: boolean;
  /** True if it calls `beforeWrite` for each file, so that what a person saves meanwhile is not taken for its work. */
  announcesWrites?: boolean;
  /** Throws a BlockedError if something that it needs is missing. Called before any edit. */
  prepare(project: Project): void;
  /** May return a remark for the user, such as why nothing could be changed. */
  edit(task: Given): Promise<string | undefined>;
}

/** An implementer that is told what to do in words, and may be paid for it. */
export interface Agent extends Implementer<Briefing> {
  /** Whether the tier makes a difference to it. */
  hasTwoModels?: boolean;
}
