import { statSync } from 'node:fs';
import { DIFFERENCE_RULE, type Occurrence } from '../model/result.js';
import { appendWhole } from '../model/write.js';
import { formatConditions } from './gaps.js';
import { formatQuote } from './origin.js';
import { Repository } from './repository.js';
import {
  formatDispute,
  gapSentence,
  type JudgedPage,
  openGaps,
  pagesOf,
  type RunOutcome,
  type SharedGap,
  shareGaps,
} from './run.js';
import { formatStepSummary } from './step-summary.js';
import { isOnGitHub, plain, someOf } from './text.js';
import { failsSomePage, formatAddress } from './verdict.js';

/** GitHub shows ten errors and ten warnings for a step, and drops a summary of more than 1 MiB. */
const LIMITS = { annotations: 10, summaryBytes: 1024 * 1024 };
const MOST_ROWS = 50;
const NAMED_PAGES = 10;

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
      .map(({ shared, occurrence }) => annotate(level, shared, occurrence, repository, outcome)),
  );
}

/** An error fails a page, or costs the score of one that fails, unless it is a near miss beside worse ones. */
function levelOf(shared: SharedGap<JudgedPage>): string {
  const { gap, pages } = shared;
  const costsScore = !gap.guessed && gap.rule !== DIFFERENCE_RULE;
  const isToBlame = ({ result }: JudgedPage): boolean =>
    !result.pass && (gap.severity !== 'minor' || openGaps(result)[0]?.severity === 'minor');
  return failsSomePage(shared) || (costsScore && pages.some(isToBlame)) ? 'error' : 'warning';
}

function annotate(
  level: string,
  shared: SharedGap,
  at: Occurrence | undefined,
  repository: Repository,
  outcome: RunOutcome,
): string {
  const { gap, pages } = shared;
  const { file, line, column } = repository.placeOf(gap, at) ?? {};
  const properties = Object.entries({ file, line, col: column, title: `Design gate: ${gap.criterion} ${gap.severity}` })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const message = [
    `${gapSentence(gap)} ${formatConditions(gap, pages[0]?.result.widths ?? [])}`.trimEnd(),
    at && [plain(at.selector), at.note && plain(at.note)].filter(Boolean).join(': '),
    gap.quote && `The design says: ${formatQuote(gap)}`,
    formatDispute(outcome, gap),
    `In ${someOf(
      pages.map(({ title }) => title),
      NAMED_PAGES,
    )}`,
    pages.length === 1 && pages.map(formatAddress).join(),
  ];
  const text = message.filter(Boolean).join('\n');
  return `::${level} ${properties.join(',')}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
