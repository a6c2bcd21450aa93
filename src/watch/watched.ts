import type { Check } from '../refine/assertion.js';
import type { LoopSetup } from '../refine/loop.js';

/** What one look at the files, as they are now, has found. */
export interface Survey {
  checks: Check[];
  /** What went wrong beside the checks: a script's error, a line of the design, a test that broke. */
  problems: string[];
  /** The titles of the tests that passed. */
  passed: string[];
}

export interface Look {
  signal: AbortSignal;
  /** Within the loop the design stays as it was, and screenshots are taken. */
  inLoop: boolean;
}

/** What is watched: one page, or a project's design tests. */
export interface Watched {
  readonly root: string;
  readonly loop: Pick<LoopSetup, 'options' | 'guarded' | 'outputs' | 'onAgentEdit'>;
  /** Whether a survey may write build output, which then must not count as a save. */
  readonly builds: boolean;
  /** The files that surveys are known to read, wherever they are. */
  readonly files: string[];
  survey(look: Look): Promise<Survey>;
  /** Resolves to true once a server that is down now has come back. */
  recovery?(signal: AbortSignal): Promise<boolean>;
  close(): Promise<void>;
}
