import { isInProject } from '../../../locate/place.js';
import type { Gap } from '../../../model/result.js';
import { writeWhole } from '../../../model/write.js';
import { plain } from '../../../report/text.js';
import { isBreakage, mayMove } from '../../rounds/harm.js';
import type { Project } from '../../workspace/project.js';
import type { Account, LeftGap, Task } from '../implementer.js';
import { Backfires } from './backfire.js';
import { doubtAbout } from './doubts.js';
import { Planner } from './planner.js';
import { type Repair, repairsOf } from './repairs.js';
import { Sources } from './sources.js';

export interface Plan {
  /** By absolute path. */
  edits: { file: string; before: Buffer; after: Buffer }[];
  left: LeftGap[];
}

/** Each run of the loop has a Project of its own. */
const backfiresIn = new WeakMap<Project, Backfires>();

/** Rewrites the values at fault to the design's. It needs no model and no network. */
export async function repairValues(task: Task): Promise<Account> {
  const { edits, left } = planRepairs(task);
  task.onLeft?.(left);
  for (const { file, after } of edits) {
    task.beforeWrite?.(file);
    writeWhole(file, after);
  }
  return {};
}

/** What a round would change, and what it would leave. It writes nothing. */
export function planRepairs(task: Task): Plan {
  const { project, gaps, setback } = task;
  const sources = new Sources(project, task.tokens);
  const backfires = backfiresIn.get(project) ?? new Backfires();
  backfiresIn.set(project, backfires);
  const planner = new Planner(task, sources, backfires);

  const sureRepairsOf = (gap: Gap): Repair[] => (doubtAbout(gap, task) ? [] : repairsOf(gap, task));
  const open = gaps.flatMap(sureRepairsOf);
  const uncovered = backfires.learn(task, sureRepairsOf, (repair) => planner.canMend(repair));
  const repairs = uncovered ? [...uncovered, ...open] : setback ? backfires.saferPart(open) : open;
  for (const repair of open.filter((one) => !repairs.includes(one)))
    planner.leave(repair, 'It was part of an edit that was undone.');
  planWithRemedies(repairs, planner, task);
  const inFiles = planner.edits;
  backfires.record(inFiles, repairs);

  const edits = [...inFiles].map(([name, { splices }]) => {
    const { bytes, spliced } = sources.open(name);
    return { file: sources.pathOf(name), before: bytes, after: spliced(splices) };
  });
  const left = gaps.flatMap((gap) => {
    const doubt = isOfValue(gap, task) ? doubtAbout(gap, task) : undefined;
    const reason = doubt ?? planner.reasons.get(gap) ?? (planner.removed.has(gap) ? undefined : whyNoRepair(gap, task));
    return reason ? { gap: gap.id, reason } : [];
  });
  return { edits: edits.filter(({ before, after }) => !before.equals(after)), left };
}

/**
 * The loop undoes a remedy for overflow that changes a sound width, but can tell only in a round that moves nothing
 * else. So a remedy waits for such a round. Where it can't, or that has failed, it goes into a media query.
 */
function planWithRemedies(repairs: Repair[], planner: Planner, task: Task): void {
  const { roundsLeft = 0, hasMovedSoundWidths, backfired = [] } = task;
  const remedies = repairs.filter(({ aims }) => aims.some(({ within }) => within));
  const others = planner.plan(repairs.filter((repair) => !remedies.includes(repair)));
  const movesOthers = others.some(({ gap }) => mayMove(gap) && !isBreakage(gap));
  for (const remedy of remedies) {
    const needsQuery = hasMovedSoundWidths || roundsLeft === 0 || backfired.includes(remedy.gap);
    if (needsQuery) planner.plan([remedy]);
    else if (movesOthers) planner.leave(remedy, 'It waits for a round in which no other size changes.');
    else planner.plan([{ ...remedy, aims: remedy.aims.map(({ within, ...aim }) => aim) }]);
  }
}

function isOfValue(gap: Gap, task: Task): boolean {
  return repairsOf(gap, task).some(({ aims }) => !aims[0]?.isAimless);
}

/** Undefined if there is a repair for each of its places. */
function whyNoRepair(gap: Gap, task: Task): string | undefined {
  const beyond = gap.occurrences.filter((one) => !isOfValue({ ...gap, occurrences: [one] }, task));
  if (beyond.length === 0 && gap.occurrences.length > 0) return undefined;
  const unplaced = beyond.find((one) => one.changes && !isInProject(one));
  if (unplaced) return `Its line in the project is not known${unplaced.note ? ` (${plain(unplaced.note)})` : ''}.`;
  return gap.token
    ? 'The value may be deliberate, and only a person can tell.'
    : 'The design states no single value that would close it.';
}
