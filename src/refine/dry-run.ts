import { mergeGaps } from '../report/gaps.js';
import { type Check, filesBehind } from './assertion.js';
import { factsOf } from './implementers/facts.js';
import type { LeftGap } from './implementers/implementer.js';
import { planRepairs } from './implementers/tokens/tokens.js';
import { type LoopOptions, roundLimit } from './options.js';
import { diffOf } from './workspace/diff.js';
import type { Project } from './workspace/project.js';

export interface DryRun {
  /** A unified diff, with paths from the project's root. */
  diff: string;
  files: string[];
  left: LeftGap[];
}

/** The edit that `tokens` would make first for these checks. Nothing is written. */
export function dryRun(project: Project, checks: Check[], options: LoopOptions): DryRun {
  project.guard(checks.flatMap(filesBehind));
  const gaps = mergeGaps(checks.filter(({ result }) => !result.pass).map(({ result }) => result.gaps));
  const roundsLeft = roundLimit(options, checks[0]?.scope) - 1;
  const { edits, left } = planRepairs({
    ...factsOf(checks),
    project,
    gaps,
    roundsLeft,
    signal: new AbortController().signal,
  });
  const diff = edits.map(({ file, before, after }) => diffOf(project.name(file), before, after)).join('');
  return { diff, files: edits.map(({ file }) => project.name(file)), left };
}
