import type { Gap } from '../../model/result.js';
import type { Outcome } from '../../refine/outcome.js';
import { formatOutcome } from '../../refine/records/progress.js';
import { countGaps, gapLine, mergeGaps } from '../../report/gaps.js';
import { formatResult } from '../../report/summary.js';
import { counted, formatScore, type Palette, plain, plainLines, someOf } from '../../report/text.js';
import type { PageUpdate, Update } from '../../watch/history.js';
import type { WatchEvent } from '../../watch/watch.js';

const SHOWN = { gaps: 8, remaining: 3, pages: 10, problems: 5, lines: 20 };

/** The lines for one event, or nothing for one that only the status line shows. */
export function formatEvent(event: WatchEvent, colors: Palette): string | undefined {
  switch (event.type) {
    case 'verdict':
      return formatVerdict(event, colors);
    case 'error':
      return [
        [colors.dim(now()), colors.bold(colors.red('ERROR')), colors.dim(someOf(event.changed))].join('  ').trimEnd(),
        ...indented(event.message, '  '),
      ].join('\n');
    case 'refining':
      return colors.dim(`  ${plain(event.step, 300)}`);
    case 'round':
      return colors.dim(`  round ${event.round}: ${formatScore(event.score)}`);
    default:
      return undefined;
  }
}

/** A single round ends EXHAUSTED when it leaves gaps, which is not worth printing when only one round was asked for. */
export function formatEnding(outcome: Outcome, colors: Palette, wasOneRound: boolean): string | undefined {
  return wasOneRound && outcome.state === 'EXHAUSTED' ? undefined : formatOutcome(outcome, colors);
}

/** All that `check` would print, for each page. */
export function formatDetails({ pages }: Update, colors: Palette): string {
  return pages
    .map(({ title, result, failOn }) => `${colors.bold(plain(title))}\n${formatResult(result, failOn, colors)}`)
    .join('\n\n');
}

function formatVerdict(event: Extract<WatchEvent, { type: 'verdict' }>, colors: Palette): string {
  const { pages, opened, closed, changed, problems, milliseconds } = event;
  const gaps = mergeGaps(pages.map(({ result }) => result.gaps));
  const failing = pages.filter(({ result }) => !result.pass);
  const cause = [someOf(changed), `${(milliseconds / 1000).toFixed(1)} s`].filter(Boolean).join(', ');
  const share = pages.length > 1 ? [`${pages.length - failing.length} of ${pages.length} pass`] : [];
  const head = [colors.dim(now()), standing(pages[0], colors), ...share, countGaps(gaps), colors.dim(`(${cause})`)];

  const redirects = pages.flatMap(({ result: { url, redirectedFrom } }) =>
    redirectedFrom ? `${redirectedFrom} sent the browser to ${url}, which was judged in its place.` : [],
  );
  const isFirst = pages.every(({ change }) => change === undefined);
  const remaining = failing.length > 0 ? gaps.filter(({ id }) => !opened.some((gap) => gap.id === id)) : [];
  const notable = pages.length > 1 ? pages.filter(({ result, change }) => !result.pass || change) : [];
  const list = (label: string, listed: Gap[], limit: number): string[] =>
    some(listed, limit, colors, (gap) => [`  ${label}  ${severity(gap, colors)}  ${gapLine(gap)}`]);
  return [
    head.join('  '),
    ...some(notable, SHOWN.pages, colors, (page) => [`  ${standing(page, colors)}  ${plain(page.title)}`]),
    ...some([...redirects, ...problems], SHOWN.problems, colors, (problem) => {
      const [first = '', ...rest] = indented(problem, '    ');
      return [`  ${colors.yellow('! note  ')}  ${first.trimStart()}`, ...rest];
    }),
    ...list(colors.green('- closed'), closed, SHOWN.gaps),
    ...list(isFirst ? colors.dim('  open  ') : colors.red('+ opened'), opened, SHOWN.gaps),
    ...list(colors.dim('  open  '), remaining, SHOWN.remaining),
  ].join('\n');
}

function standing(page: PageUpdate | undefined, colors: Palette): string {
  if (!page) return '';
  const { result, change } = page;
  const tier = colors.bold((result.pass ? colors.green : colors.red)(result.tier));
  const moved = change ? (change > 0 ? colors.green : colors.red)(signed(change)) : colors.dim('±0');
  return `${tier}  ${formatScore(result.score)}${change === undefined ? '' : ` ${moved}`}  ${colors.dim(`gate ${formatScore(result.gate)}`)}`;
}

function signed(change: number): string {
  return (change > 0 ? '+' : '-') + formatScore(Math.abs(change));
}

function severity({ severity }: Gap, colors: Palette): string {
  return { blocker: colors.red, major: colors.yellow, minor: colors.dim }[severity](severity.padEnd(7));
}

function some<Item>(items: Item[], limit: number, colors: Palette, format: (item: Item) => string[]): string[] {
  const more = items.length > limit ? [colors.dim(`${' '.repeat(12)}and ${items.length - limit} more`)] : [];
  return [...items.slice(0, limit).flatMap(format), ...more];
}

/** Only our own lines start at the margin, so nothing in a message can pose as a verdict. */
function indented(message: string, indent: string): string[] {
  const lines = plainLines(message.trim()).split('\n');
  const more = lines.length > SHOWN.lines ? [`and ${counted(lines.length - SHOWN.lines, 'more line')}`] : [];
  return [...lines.slice(0, SHOWN.lines), ...more].map((line) => indent + line.slice(0, 400));
}

function now(): string {
  return new Date().toTimeString().slice(0, 8);
}
