import { criticVerdict } from '../../report/critic.js';
import { countGaps, mergeGaps } from '../../report/gaps.js';
import { brokenTestsTitle, worstFirst } from '../../report/run.js';
import { counted, formatScore, type Palette, plain, someOf } from '../../report/text.js';
import { failsDespiteScore } from '../../report/verdict.js';
import type { Check } from '../assertion.js';
import type { Ending } from '../ending.js';
import { leftoverRows } from '../leftovers.js';
import type { Outcome } from '../outcome.js';

export type Progress = { round: number; checks: Check[] } | { step: string };

const INDENT = ' '.repeat(10);

export function formatProgress(progress: Progress, colors: Palette): string {
  if ('step' in progress) return INDENT + colors.dim(plain(progress.step, 300));
  const results = progress.checks.map(({ result }) => result);
  const [check] = worstFirst(progress.checks);
  const worst = check?.result;
  const why = check && !worst?.critic?.version && failsDespiteScore(check);
  const tint = worst?.pass ? colors.green : colors.red;
  return [
    colors.bold(`Round ${progress.round}`.padEnd(8)),
    `${formatScore(worst?.score ?? 0).padEnd(4)}  ${colors.dim(`gate ${formatScore(worst?.gate ?? 0)}`)}`,
    tint((worst?.tier ?? '').padEnd(7)),
    countGaps(mergeGaps(results.map(({ gaps }) => gaps))),
    ...(why ? [colors.dim(`(${why})`)] : []),
    ...(worst?.critic?.version ? [`critic ${criticVerdict(worst.critic)}`] : []),
    ...(results.length > 1 ? [colors.dim(`(worst of ${counted(results.length, 'assertion')})`)] : []),
  ].join('  ');
}

export function formatOutcome(outcome: Outcome, colors: Palette, note?: string): string {
  const { state, reason, next, forced, edited, recorded, brokenTests = [] } = outcome;
  const broken = brokenTests.length > 0 && !reason.startsWith(brokenTestsTitle(brokenTests));
  const approved = state === 'APPROVED';
  const tint = forced || state === 'PAUSED' ? colors.yellow : approved ? colors.green : colors.red;
  const row = (name: string, text: string): string => `  ${colors.dim(name.padEnd(8))}${text}`;
  return [
    `${colors.bold(tint(stateLabel(outcome)))}  ${plain(reason, 400)}`,
    ...(broken
      ? [row('Also', `${brokenTestsTitle(brokenTests)}: ${someOf(brokenTests.map(({ title }) => title))}.`)]
      : []),
    ...(edited.length > 0 ? [row('Edited', someOf(edited, 6))] : []),
    ...leftoverRows(outcome).map(([name, text]) => row(name, text)),
    ...(approved ? [] : outcome.notes.slice(-1).map((text) => row('Note', plain(text, 300)))),
    ...(note ? [row('Note', note)] : []),
    ...(next ? [row('Next', plain(next, 400))] : []),
    ...(recorded ? [row('Report', `.pdl/${approved ? 'APPROVED' : 'FAILED'}.md, .pdl/report.html`)] : []),
  ].join('\n');
}

export function stateLabel({ state, forced }: Ending): string {
  return forced ? `${state} (forced)` : state;
}
