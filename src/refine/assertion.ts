import type { Token } from '../model/design.js';
import type { Inventory } from '../model/inventory.js';
import type { FailOn, Scope } from '../model/options.js';
import type { PageParts } from '../model/parts.js';
import type { DesignResult } from '../model/result.js';
import type { Screenshots, Shot } from '../report/screenshots.js';

/** One check of one assertion, as the loop gets it from a test or the command line. */
export interface Check {
  /** The same in every round of the assertion. */
  key: string;
  title: string;
  url: string;
  result: DesignResult;
  failOn: FailOn;
  scope?: Scope;
  design: { files: string[]; tokens: Token[] };
  /** Taken only where a loop may edit. */
  inventory?: Inventory;
  /** It failed, and the test went on because a hook had approved it. */
  forced?: boolean;
  /** Until they have been compared with those of the other pages. */
  parts?: PageParts;
  screenshots?: Screenshots;
  /** Where the gaps are in the screenshots. */
  shots?: Shot[];
}

/** A check in an assertion's history. */
export interface Round {
  check: Check;
  /** The N of its `round-N` folder. Rounds are numbered across the run, so an assertion's may not start at 1. */
  number?: number;
  /** Which state of the files it saw. */
  generation: number;
  /** The edit that led to that state was rejected. */
  undone?: boolean;
  /** That edit was rejected, but could not be undone. */
  stuck?: boolean;
  /** It followed an edit that uses up no round. */
  waived?: boolean;
  /** It followed the fast model's edit, and the strong one may do better with the same gaps. */
  mayEscalate?: boolean;
  /** It followed an edit that was undone at once. An agent that is told why may do better with the same gaps. */
  refused?: boolean;
  /** The implementer changed nothing before it. */
  idle?: boolean;
  /** The implementer disputed a gap before it, which makes room for another. */
  disputed?: boolean;
  /** It followed an edit of `tokens`, which tries a different edit after an undo. */
  byTokens?: boolean;
}

/** The files that a check's verdict rests on, which no edit may touch. */
export function filesBehind({ design, result }: Check): string[] {
  const sources = new Set(design.tokens.map(({ source }) => source.file));
  return [...design.files, ...sources, ...(result.baseline ? [result.baseline.file] : [])];
}

/** The latest round whose files still stand. */
export function standing(history: Round[]): Round | undefined {
  return history.findLast((round) => !round.undone);
}

/** The history as the stop rules see it: a waived round takes the place of the one before it, unless it was undone. */
export function withoutWaived(history: Round[]): Round[] {
  const counted: Round[] = [];
  for (const round of history) {
    if (round.waived && round.undone) continue;
    if (round.waived) counted.pop();
    counted.push(round);
  }
  return counted;
}
