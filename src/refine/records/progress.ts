import { criticVerdict, formatCritic } from '../../report/critic.js';
import { countGaps, gapLine, mergeGaps } from '../../report/gaps.js';
import { brokenTestsTitle } from '../../report/run.js';
import { counted, fenced, formatScore, inline, type Palette, plain, someOf } from '../../report/text.js';
import type { Check } from '../assertion.js';
import { leftoverRows, leftoverSections } from '../leftovers.js';
import type { AssertionOutcome, Outcome } from '../outcome.js';

export type Progress = { round: number; checks: Check[] } | { step: string };

const INDENT = ' '.repeat(10);
const LISTED_GAPS = 30;

export function formatProgress(progress: Progress, colors: Palette): string {
  if ('step' in progress) return INDENT + colors.dim(plain(progress.step, 300));
  const results = progress.checks.map(({ result }) => result);
  const [worst] = results.toSorted((a, b) => Number(a.pass) - Number(b.pass) || a.score - b.score);
  const tint = worst?.pass ? colors.green : colors.red;
  return [
    colors.bold(`Round ${progress.round}`.padEnd(8)),
    `${formatScore(worst?.score ?? 0).padEnd(4)}  ${colors.dim(`gate ${formatScore(worst?.gate ?? 0)}`)}`,
    tint((worst?.tier ?? '').padEnd(7)),
    countGaps(mergeGaps(results.map(({ gaps }) => gaps))),
    ...(worst?.critic?.version ? [`critic ${criticVerdict(worst.critic)}`] : []),
    ...(results.length > 1 ? [colors.dim(`(worst of ${counted(results.length, 'assertion')})`)] : []),
  ].join('  ');
}

export function formatOutcome(outcome: Outcome, colors: Palette, note?: string): string {
  const { state, reason, next, forced, edited, recorded } = outcome;
  const approved = state === 'APPROVED';
  const tint = forced || state === 'PAUSED' ? colors.yellow : approved ? colors.green : colors.red;
  const row = (name: string, text: string): string => `  ${colors.dim(name.padEnd(8))}${text}`;
  return [
    `${colors.bold(tint(label(state, forced)))}  ${plain(reason, 400)}`,
    ...(edited.length > 0 ? [row('Edited', someOf(edited, 6))] : []),
    ...leftoverRows(outcome).map(([name, text]) => row(name, text)),
    ...(approved ? [] : outcome.notes.slice(-1).map((text) => row('Note', plain(text, 300)))),
    ...(note ? [row('Note', note)] : []),
    ...(next ? [row('Next', plain(next, 400))] : []),
    ...(recorded ? [row('Report', `.pdl/${approved ? 'APPROVED' : 'FAILED'}.md, .pdl/report.html`)] : []),
  ].join('\n');
}

/** The text of APPROVED.md or FAILED.md. */
export function outcomeMarkdown(outcome: Outcome): string {
  const { state, reason, next, forced, assertions, edited, notes, brokenTests } = outcome;
  const gaps = mergeGaps(assertions.map(({ result }) => result?.gaps ?? []));
  const listed = gaps.slice(0, LISTED_GAPS).map((gap) => `${gap.severity.padEnd(7)}  ${gapLine(gap)}`);
  const table = ['| Assertion | State | Gate | Score by round |', '|---|---|---|---|', ...assertions.map(tableRow)];
  const list = (items: string[]): string => items.map((item) => `- ${inline(item)}`).join('\n');
  const opinions = assertions.flatMap(({ title, result }) =>
    result?.critic ? [plain(title), ...formatCritic(result.critic)].join('\n') : [],
  );
  const sections = [
    `# ${label(state, forced)}\n\n${inline(reason)}`,
    assertions.length > 0 && table.join('\n'),
    brokenTests &&
      `## ${brokenTestsTitle(brokenTests)}\n\n${list(brokenTests.map(({ title, error }) => `${title}: ${error}`))}`,
    edited.length > 0 && `## Edited\n\n${list(edited)}`,
    ...leftoverSections(outcome),
    notes.length > 0 && `## Notes\n\n${list(notes)}`,
    gaps.length > 0 && `## Open gaps (${countGaps(gaps)})\n\n${fenced(listed.join('\n'))}`,
    opinions.length > 0 && `## Critic\n\n${fenced(opinions.join('\n\n'))}`,
    `## Next step\n\n${inline(next ?? (edited.length > 0 ? 'Review the edits and commit them.' : 'None.'))}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function tableRow({ title, state, forced, result, scores }: AssertionOutcome): string {
  const trail = scores.map(({ score, undone }) => formatScore(score) + (undone ? ' (undone)' : '')).join(' → ');
  return `| ${inline(title)} | ${label(state, forced)} | ${result ? formatScore(result.gate) : ''} | ${trail} |`;
}

function label(state: string, forced: string | undefined): string {
  return forced ? `${state} (forced)` : state;
}
