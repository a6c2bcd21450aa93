import { resolve } from 'node:path';
import type { Gap } from '../../model/result.js';
import { openFindings } from '../../report/critic.js';
import type { Check } from '../assertion.js';
import type { Task } from '../implementers/implementer.js';
import { doubtAbout } from '../implementers/tokens/doubts.js';
import { DEFAULT_MAX_GAPS, type LoopOptions } from '../options.js';
import { writePrompt } from './prompt.js';
import { describeSituation, type Situation } from './situation.js';

/** About 2,500 tokens. */
const ROOM_FOR_ONE_LINERS = 10_000;
const MOST_PLACES_OF_A_ONE_LINER = 3;

/**
 * The prompt of a round, and the gaps in it: the worst few and, unless `maxGaps` is set, as many one-line fixes as fit.
 * @param affordable The most gaps that the budget allows.
 */
export function composePrompt(
  task: Task,
  checks: Check[],
  { editable = [], maxGaps }: LoopOptions,
  situation: Situation,
  affordable = Number.POSITIVE_INFINITY,
): { prompt: string; gaps: Gap[] } {
  const { project, setback, widths } = task;
  const most = maxGaps ?? DEFAULT_MAX_GAPS;
  const constant = {
    project,
    editable,
    widths,
    findings: openFindings(checks).slice(0, most),
    designFiles: checks.flatMap(({ design }) => design.files),
    excess: Object.assign({}, ...checks.map(({ inventory }) => inventory?.excess)),
    shared: task.shared,
    tokens: task.tokens,
    note: situation.note,
  };
  const promptOf = (gaps: Gap[]): string => {
    const later = task.gaps.filter((gap) => !gaps.includes(gap));
    return writePrompt({ ...constant, gaps, situation: describeSituation(situation, checks, later, setback) });
  };

  const gaps = task.gaps.slice(0, Math.min(most, affordable));
  let prompt = promptOf(gaps);
  const limit = prompt.length + ROOM_FOR_ONE_LINERS;
  const takesMore = maxGaps === undefined && affordable > most;
  const needsMinor = task.failOn === 'minor' || checks.some(({ result }) => result.score < result.gate);
  const riders = task.gaps
    .slice(most)
    .filter((gap) => (needsMinor || gap.severity !== 'minor') && isOneLiner(gap, task));
  for (const gap of takesMore ? riders : []) {
    const longer = promptOf([...gaps, gap]);
    if (longer.length > limit) break;
    gaps.push(gap);
    prompt = longer;
  }
  return { prompt, gaps };
}

/** A sure change of value, at a few known places that may be edited. */
function isOneLiner(gap: Gap, task: Task): boolean {
  const { project } = task;
  const { occurrences } = gap;
  if (doubtAbout(gap, task) || occurrences.length > MOST_PLACES_OF_A_ONE_LINER) return false;
  return occurrences.every(
    ({ source, changes }) => source && changes && project.isEditable(resolve(project.root, source.file)),
  );
}
