import type { Gap } from '../../model/result.js';
import type { Project } from '../project.js';

export interface Task {
  project: Project;
  /** Every open gap, worst first. */
  gaps: Gap[];
  prompt: string;
  /** Why the edit before this one was undone, if it was. */
  setback?: string;
  /** The blockers that undone edits have added in this run. */
  backfired?: Gap[];
  signal: AbortSignal;
}

export interface Implementer {
  name: string;
  /** True if it writes to editable files alone, so that the rest of the project need not be watched. */
  confined: boolean;
  /** Throws a BlockedError if something that it needs is missing. Called before any edit. */
  prepare(project: Project): void;
  /** May return a remark for the user, such as why nothing could be changed. */
  edit(task: Task): Promise<string | undefined>;
}
