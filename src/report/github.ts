import { statSync } from 'node:fs';
import { CRITERIA, type Occurrence } from '../model/result.js';
import { appendWhole } from '../model/write.js';
import { formatCritic } from './critic.js';
import { countGaps, gapSubject } from './gaps.js';
import { Repository } from './repository.js';
import { gapSentence, headline, openGaps, pagesOf, type RunOutcome, type SharedGap, shareGaps } from './run.js';
import { counted, formatLocation, formatScore, isOnGitHub, plain, someOf } from './text.js';

/** GitHub shows ten errors and ten warnings for a step, and drops a summary of more than 1 MiB. */
const LIMITS = { annotations: 10, summaryBytes: 1024 * 1024 };
const MOST_ROWS = 50;

/** On GitHub Actions, adds to the step's summary and returns the annotations to print. Elsewhere it does nothing. */
export function tellGitHub(outcome: RunOutcome, root: string): string[] {
  if (!isOnGitHub()) return [];
  const annotations = formatAnnotations(outcome, root);
  const file = process.env.GITHUB_STEP_SUMMARY;
  try {
    const room = LIMITS.summaryBytes - ((file && statSync(file, { throwIfNoEntry: false })?.size) || 0);
    const versions = [formatStepSummary(outcome, MOST_ROWS), formatStepSummary(outcome, 0)];
    if (file) appendWhole(file, versions.find((text) => Buffer.byteLength(text) <= room) ?? '');
    return annotations;
  } catch (error) {
    // A container may inherit the variable without the file. The verdict stands all the same.
    return [...annotations, `design-gate: the step summary was not written: ${plain((error as Error).message)}`];
  }
}

/** Every gap gets one line of the diff before any gets a second. */
function formatAnnotations(outcome: RunOutcome, root: string): string[] {
  const repository = new Repository(root);
  const marks = shareGaps(pagesOf(outcome))
    .flatMap((shared) => {
      const occurrences = shared.gap.occurrences.filter(({ source }, turn) => source || turn === 0);
      const places = occurrences.length > 0 ? occurrences.slice(0, LIMITS.annotations) : [undefined];
      const level = levelOf(shared);
      return places.map((occurrence, turn) => ({ shared, level, occurrence, turn }));
    })
    .sort((a, b) => a.turn - b.turn);
  return ['error', 'warning'].flatMap((level) =>
    marks
      .filter((mark) => mark.level === level)
      .slice(0, LIMITS.annotations)
      .map(({ shared, occurrence }) => annotate(level, shared, occurrence, repository)),
  );
}

/** An error is a gap of a failing page, unless it is a near miss beside worse ones. */
function levelOf({ gap, pages }: SharedGap): string {
  const fails = pages.some(
    ({ result }) => !result.pass && (gap.severity !== 'minor' || openGaps(result)[0]?.severity === 'minor'),
  );
  return fails ? 'error' : 'warning';
}

function annotate(level: string, shared: SharedGap, at: Occurrence | undefined, repository: Repository): string {
  const { gap, pages } = shared;
  const { file, line, column } = repository.placeOf(gap, at) ?? {};
  const properties = Object.entries({ file, line, col: column, title: `Design gate: ${gap.criterion} ${gap.severity}` })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const message = [
    gapSentence(gap),
    at && [plain(at.selector), at.note && plain(at.note)].filter(Boolean).join(': '),
    `In ${someOf(pages.map(({ title }) => title))}`,
  ];
  const text = message.filter(Boolean).join('\n');
  return `::${level} ${properties.join(',')}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

function formatStepSummary(outcome: RunOutcome, rows: number): string {
  const pages = pagesOf(outcome);
  const gaps = shareGaps(pages);
  const pageRows = pages.slice(0, rows).map(({ title, result }) => {
    const scores = CRITERIA.map((name) => result.criteria[name].score).map((score) =>
      score === null ? '–' : formatScore(score),
    );
    const verdict = `${result.pass ? '✅' : '❌'} ${result.tier}`;
    return [code(title), verdict, `**${formatScore(result.score)}**`, formatScore(result.gate), ...scores];
  });
  const gapRows = gaps.slice(0, rows).map(({ gap, pages: on }) => {
    const [first, ...others] = gap.occurrences;
    const place = first ? code(first.source ? formatLocation(first.source) : first.selector) : '';
    return [
      gap.severity,
      `${gap.criterion}: ${code(gapSubject(gap))}`,
      `${code(gap.current)} → ${code(gap.target)}${gap.token ? ` (${code(gap.token)})` : ''}`,
      place + (others.length > 0 ? ` and ${others.length} more` : ''),
      String(on.length),
    ];
  });
  const opinions = pages.slice(0, rows).flatMap(({ title, result }) => {
    const lines = formatCritic(result.critic).slice(0, 4);
    return lines.length > 0 ? [[code(title), lines.map((line) => code(line, 300)).join('<br>')]] : [];
  });
  const isPlain = outcome.state === 'APPROVED' || outcome.reason.startsWith('The gate failed.');
  const sections = [
    `## ${headline(outcome)}`,
    !isPlain && `${outcome.state}: ${code(outcome.reason, 400)}`,
    gaps.length > 0 && `### Gaps (${countGaps(gaps.map(({ gap }) => gap))})`,
    table(['Severity', 'Gap', 'Current → target', 'Source', 'Pages'], gapRows),
    gaps.length > rows && `And ${counted(gaps.length - rows, 'gap')} more.`,
    pageRows.length > 0 && '### Pages',
    table(['Page', 'Verdict', 'Score', 'Gate', ...CRITERIA], pageRows),
    pages.length > rows && `And ${counted(pages.length - rows, 'page')} more.`,
    table(['Page', 'Critic'], opinions),
    '`.pdl/report.html` has the full report.',
  ];
  return `\n${sections.filter(Boolean).join('\n\n')}\n`;
}

function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** GitHub makes no link, mention or emoji inside `<code>`, and a character reference is never Markdown. */
function code(text: string, limit = 120): string {
  return `<code>${plain(text, limit).replace(/[&<>|\\`*_~[\]$@:.]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
}
