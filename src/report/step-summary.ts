import { CRITERIA } from '../model/result.js';
import { formatCritic } from './critic.js';
import { excusedLines } from './excused.js';
import { countGaps, formatConditions, gapSubject } from './gaps.js';
import { formatQuote } from './origin.js';
import {
  brokenTestsTitle,
  formatDispute,
  headline,
  type JudgedPage,
  type PageResult,
  pagesOf,
  type RunOutcome,
  type SharedGap,
  shareGaps,
  shareNotices,
} from './run.js';
import { counted, formatLocation, formatScore, plain, someOf } from './text.js';
import { failsDespiteScore, formatScope } from './verdict.js';

const NAMED_PAGES = 10;

/** Markdown for GitHub, with at most this many rows in each table. */
export function formatStepSummary(outcome: RunOutcome, rows: number): string {
  const { state, reason, brokenTests = [], setAside = [] } = outcome;
  const pages = pagesOf(outcome);
  const gaps = shareGaps(pages);
  const section = <Item>(title: string, head: string[], items: Item[], cellsOf: (item: Item) => string[]): string[] => {
    if (items.length === 0) return [];
    const rest = items.length > rows ? `And ${items.length - rows} more.` : '';
    return [`### ${title}`, table(head, items.slice(0, rows).map(cellsOf)), rest];
  };
  const isPlain = state === 'APPROVED' || reason.startsWith('The gate failed.');
  const sections = [
    `## ${headline(outcome)}`,
    !isPlain && `${state}: ${code(reason, 400)}`,
    ...section(brokenTestsTitle(brokenTests), ['Test', 'Error'], brokenTests, ({ title, error }) => [
      code(title),
      code(error, 300),
    ]),
    ...section(
      `Gaps (${countGaps(gaps.map(({ gap }) => gap))})`,
      ['Severity', 'Gap', 'Current → target', 'Source', 'Pages'],
      gaps,
      (shared) => gapCells(shared, outcome),
    ),
    ...section('Set aside', ['File', 'Copy'], setAside, ({ file, copy }) => [code(file), code(copy, 400)]),
    ...section('Known and waived gaps', ['Gap', 'Pages'], excusedLines(pages), ({ line, pages: on }) => [
      code(line, 400),
      pagesCell(on),
    ]),
    ...section('Notices', ['Notice', 'Pages'], shareNotices(pages), ({ notice, pages: on }) => [
      code(notice, 400),
      pagesCell(on),
    ]),
    ...section('Pages', ['Page', 'Verdict', 'Score', 'Gate', ...CRITERIA], pages, pageCells),
    ...section(
      'Critic',
      ['Page', 'Critic'],
      pages.filter(({ result }) => result.critic),
      criticCells,
    ),
    '`.pdl/report.html` has the full report.',
  ];
  return `\n${sections.filter(Boolean).join('\n\n')}\n`;
}

function gapCells({ gap, pages }: SharedGap, outcome: RunOutcome): string[] {
  const [first, ...others] = gap.occurrences;
  const place = first ? code(first.source ? formatLocation(first.source) : first.selector) : '';
  const change = `${code(gap.current)} → ${code(gap.target)}${gap.token ? ` (${code(gap.token)})` : ''}`;
  return [
    gap.severity,
    withRemark(`${gap.criterion}: ${code(gapSubject(gap))}`, formatConditions(gap, pages[0]?.result.widths ?? [])),
    withRemark(withRemark(change, formatQuote(gap)), formatDispute(outcome, gap)),
    place + (others.length > 0 ? ` and ${others.length} more` : ''),
    pagesCell(pages),
  ];
}

function pagesCell(pages: PageResult[]): string {
  const titles = someOf(
    pages.map(({ title }) => title),
    NAMED_PAGES,
  );
  return `<details><summary>${counted(pages.length, 'page')}</summary>${code(titles, 1000)}</details>`;
}

function pageCells(page: JudgedPage): string[] {
  const { title, result } = page;
  const scores = CRITERIA.map((name) => result.criteria[name].score);
  return [
    withRemark(code(title), formatScope(page)),
    withRemark(`${result.pass ? '✅' : '❌'} ${result.tier}`, failsDespiteScore(page)),
    `**${formatScore(result.score)}**`,
    formatScore(result.gate),
    ...scores.map((score) => (score === null ? '–' : formatScore(score))),
  ];
}

function criticCells({ title, result }: PageResult): string[] {
  const lines = formatCritic(result.critic).slice(0, 4);
  return [code(title), lines.map((line) => code(line, 300)).join('<br>')];
}

function withRemark(cell: string, remark: string): string {
  return remark ? `${cell}<br>${code(remark, 300)}` : cell;
}

function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** GitHub makes no link, mention or emoji inside `<code>`, and a character reference is never Markdown. */
function code(text: string, limit = 120): string {
  return `<code>${plain(text, limit).replace(/[&<>|\\`*_~[\]$@:.]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
}
