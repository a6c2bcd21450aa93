import type { html } from 'hono/html';
import type { FailOn } from '../../model/options.js';
import type { PageResult, RunOutcome } from '../run.js';
import type { Pictures } from '../screenshots.js';

/** Text that has been escaped. The `html` tag escapes everything else that is put into it. */
export type Html = ReturnType<typeof html> | false | undefined | Html[];

export interface PicturedResult extends PageResult, Partial<Pictures> {}

/** An assertion on the files as they were left, and the rounds that led there. */
export interface ReportedPage extends PicturedResult {
  failOn: FailOn;
  rounds: { check: PicturedResult; number?: number; undone?: boolean }[];
}

export interface Edit {
  /** The round that it followed. */
  round: number;
  diff: string;
  /** Absent for an edit that was kept. It is stuck if the undo had to leave some of its files alone. */
  fate?: 'undone' | 'stuck';
}

export interface Report {
  root: string;
  outcome: RunOutcome & { notes: string[] };
  pages: ReportedPage[];
  edits: Edit[];
}
