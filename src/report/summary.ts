import type { FailOn } from '../model/options.js';
import { CRITERIA, type DesignResult, type Gap, type Occurrence } from '../model/result.js';
import { formatCritic } from './critic.js';
import { excusedLines } from './excused.js';
import { countGaps, formatConditions, gapSubject } from './gaps.js';
import { formatNotices } from './notices.js';
import { formatOrigin, formatQuote } from './origin.js';
import { pointToRules } from './rule-docs.js';
import { headline, openGaps, type PageResult, pagesOf, type RunOutcome, type SharedGap, shareGaps } from './run.js';
import {
  counted,
  formatCriterionScore,
  formatLocation,
  formatScore,
  logSafe,
  NO_COLORS,
  type Palette,
  plain,
} from './text.js';
import { explainVerdict, failsDespiteScore, formatScope } from './verdict.js';

const SHOWN = { pages: 10, gaps: 8, occurrences: 2, excused: 5, unchecked: 5 };
const INDENT = ' '.repeat(11);

/** All that a person needs to act on a result: the verdict, the six criteria, the worst gaps, what went unchecked. */
export function formatResult(result: DesignResult, failOn: FailOn, colors: Palette = NO_COLORS): string {
  const page = { title: '', result };
  const scope = formatScope(page);
  const parts = [
    [formatVerdict(result, failOn, colors), ...(scope ? [colors.dim(scope)] : [])],
    formatCriteria(result, colors),
    formatGaps(
      'Gaps',
      openGaps(result).map((gap) => ({ gap, pages: [page] })),
      colors,
    ),
    formatExcused([page], colors),
    formatCritic(result.critic, colors),
    formatNotices(result),
    formatUnchecked(result, colors),
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => logSafe(lines.join('\n')))
    .join('\n\n');
}

/** The pages of a run that fail, and their gaps with each cause once. */
export function formatPages(outcome: RunOutcome, colors: Palette): string {
  const pages = pagesOf(outcome);
  const failed = pages.filter(({ result }) => !result.pass);
  const pageLines = failed.slice(0, SHOWN.pages).map((page) => {
    const { title, result } = page;
    const why = failsDespiteScore(page);
    const row = `  ${colors.red(result.tier.padEnd(7))}  ${formatScore(result.score).padEnd(4)}  ${plain(title)}`;
    return why ? `${row}  ${colors.dim(`(${why})`)}` : row;
  });
  const excused = formatExcused(pages, colors);
  const gapLines = formatGaps('Gaps', shareGaps(pages), colors, (on) => `on ${counted(on.length, 'page')}`);
  return [
    colors.bold(headline(outcome)),
    ...pageLines,
    ...more(failed.length - SHOWN.pages, '  ', colors),
    ...[gapLines, excused].flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])),
  ].join('\n');
}

function formatVerdict(result: DesignResult, failOn: FailOn, colors: Palette): string {
  return `${colors.bold((result.pass ? colors.green : colors.red)(result.tier))}  ${explainVerdict(result, failOn)}`;
}

function formatCriteria({ criteria, gate }: DesignResult, colors: Palette): string[] {
  return CRITERIA.map((name) => {
    const { score, weight } = criteria[name];
    if (score === null) return colors.dim(`  ${name.padEnd(11)}   -  not checked`);
    const filled = Math.floor(score);
    const bar = (score < gate ? colors.yellow : colors.green)('█'.repeat(filled)) + colors.dim('░'.repeat(10 - filled));
    const share = `${Math.round(weight * 100)}%`.padStart(4);
    return `  ${name.padEnd(11)}${formatCriterionScore(score).padStart(4)}  ${bar} ${colors.dim(share)}`;
  });
}

/** The worst gaps under a title. `below` gives a last line for each, about the pages that it is on. */
export function formatGaps(
  title: string,
  gaps: SharedGap[],
  colors: Palette,
  below?: (on: PageResult[]) => string,
): string[] {
  if (gaps.length === 0) return [];
  const shown = gaps.slice(0, SHOWN.gaps);
  const pointer = pointToRules(shown.map(({ gap }) => gap));
  return [
    `${colors.bold(title)} (${countGaps(gaps.map(({ gap }) => gap))})`,
    ...shown.flatMap(({ gap, pages }) => formatGap(gap, pages[0]?.result.widths ?? [], colors, below?.(pages))),
    ...more(gaps.length - SHOWN.gaps, '  ', colors),
    ...(pointer ? [`  ${colors.dim(pointer)}`] : []),
  ];
}

function formatGap(gap: Gap, widths: number[], colors: Palette, remark?: string): string[] {
  const tint = { blocker: colors.red, major: colors.yellow, minor: colors.dim }[gap.severity];
  const change = `${plain(gap.current, 70)} → ${colors.bold(plain(gap.target, 70))}`;
  const notes = [formatOrigin(gap), formatConditions(gap, widths), `[${plain(gap.rule, 60)}]`];
  const note = notes.filter(Boolean).join(' ');
  return [
    `  ${tint(gap.severity.padEnd(7))}  ${gap.criterion}: ${gapSubject(gap)}  ${change} ${colors.dim(note)}`,
    ...gap.occurrences.slice(0, SHOWN.occurrences).map((occurrence) => INDENT + formatOccurrence(occurrence, colors)),
    ...more(gap.occurrences.length - SHOWN.occurrences, INDENT, colors),
    ...(gap.quote && gap.severity !== 'minor' ? [INDENT + colors.dim(formatQuote(gap))] : []),
    ...(remark ? [INDENT + colors.dim(remark)] : []),
  ];
}

function formatOccurrence({ selector, count, source, note }: Occurrence, colors: Palette): string {
  const element = plain(selector, 100) + (count > 1 ? ` ×${count}` : '');
  return [source && colors.cyan(formatLocation(source)), colors.dim(element), note && plain(note)]
    .filter(Boolean)
    .join('  ');
}

/** Empty for a failure, whose message should be about what to edit. The report lists them either way. */
export function formatExcused(pages: PageResult[], colors: Palette): string[] {
  const lines = excusedLines(pages).map(({ line }) => `  ${colors.dim(line)}`);
  if (lines.length === 0 || pages.some(({ result }) => !result.pass)) return [];
  const rest = more(lines.length - SHOWN.excused, '  ', colors);
  return [`${colors.bold('Known and waived')} (these fail nothing)`, ...lines.slice(0, SHOWN.excused), ...rest];
}

function formatUnchecked({ unchecked }: DesignResult, colors: Palette): string[] {
  if (unchecked.length === 0) return [];
  return [
    colors.bold('Not checked'),
    ...unchecked.slice(0, SHOWN.unchecked).map(({ what, why }) => `  ${plain(what, 70)}: ${colors.dim(plain(why))}`),
    ...more(unchecked.length - SHOWN.unchecked, '  ', colors),
  ];
}

export function more(count: number, indent: string, colors: Palette): string[] {
  return count > 0 ? [indent + colors.dim(`and ${count} more`)] : [];
}
