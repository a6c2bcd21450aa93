import { DIFFERENCE_RULE } from '../model/result.js';
import { countGaps } from './gaps.js';
import {
  headline,
  judgedPages,
  openGaps,
  type PageResult,
  pagesOf,
  type RunOutcome,
  shareGaps,
  shareNotices,
} from './run.js';
import { formatExcused, formatGaps, more } from './summary.js';
import { formatScore, logSafe, type Palette, plain, someOf } from './text.js';
import { failsDespiteScore, formatAddress } from './verdict.js';

const NAMED_PAGES = 12;
const SHOWN_NOTICES = 10;

/** Every page in the order of SITE.md, then what differs between them, then the other gaps with each cause once. */
export function formatSite(outcome: RunOutcome, colors: Palette): string {
  const pages = judgedPages(outcome);
  const tierWidth = Math.max(...pages.map(({ result }) => result.tier.length));
  const lines = pages.map((page) => {
    const { title, result } = page;
    const tier = (result.pass ? colors.green : colors.red)(result.tier.padEnd(tierWidth));
    const gaps = colors.dim(`(${[countGaps(openGaps(result)), failsDespiteScore(page)].filter(Boolean).join('; ')})`);
    return `  ${tier}  ${formatScore(result.score).padEnd(4)}  ${plain(title)}  ${gaps}`;
  });
  const others = shareGaps(pagesOf(outcome)).filter(({ gap }) => gap.rule !== DIFFERENCE_RULE);
  const onPages = (on: PageResult[]): string =>
    on.length === pages.length && on.length > 3
      ? `on all ${on.length} pages`
      : `on ${someOf(
          on.map(({ title }) => title),
          NAMED_PAGES,
        )}`;
  const parts = [
    [colors.bold(headline(outcome)), ...lines].join('\n'),
    formatDifferences(outcome, colors),
    formatGaps('Gaps', others, colors, onPages).join('\n'),
    formatExcused(pages, colors).join('\n'),
    formatPageNotices(pages, onPages, colors).join('\n'),
  ];
  return logSafe(parts.filter(Boolean).join('\n\n'));
}

/** Each notice once: redirects first, then those that the most pages share. */
function formatPageNotices(pages: PageResult[], onPages: (on: PageResult[]) => string, colors: Palette): string[] {
  const shared = shareNotices(pages);
  return [
    ...pages.flatMap((page) => (page.result.redirectedFrom ? `Judged ${formatAddress(page)}.` : [])),
    ...shared.slice(0, SHOWN_NOTICES).map(({ notice, pages: on }) => `${notice} ${colors.dim(`(${onPages(on)})`)}`),
    ...more(shared.length - SHOWN_NOTICES, '', colors),
  ];
}

/** Empty where the pages agree. */
export function formatDifferences(outcome: RunOutcome, colors: Palette): string {
  const differences = pagesOf(outcome).flatMap((page) =>
    shareGaps([page]).filter(({ gap }) => gap.rule === DIFFERENCE_RULE),
  );
  return formatGaps('Differences between pages', differences, colors).join('\n');
}
