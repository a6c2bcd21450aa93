import { DIFFERENCE_RULE } from '../model/result.js';
import { countGaps } from './gaps.js';
import { headline, openGaps, type PageResult, pagesOf, type RunOutcome, type SharedGap, shareGaps } from './run.js';
import { formatGap, more } from './summary.js';
import { formatScore, logSafe, type Palette, plain, someOf } from './text.js';

const SHOWN_GAPS = 8;

/** Every page in the order of SITE.md, then what differs between them, then the other gaps with each cause once. */
export function formatSite(outcome: RunOutcome, colors: Palette): string {
  const pages = outcome.assertions.flatMap(({ title, result }) => (result ? { title, result } : []));
  const tierWidth = Math.max(...pages.map(({ result }) => result.tier.length));
  const lines = pages.map(({ title, result }) => {
    const tier = (result.pass ? colors.green : colors.red)(result.tier.padEnd(tierWidth));
    const gaps = colors.dim(`(${countGaps(openGaps(result))})`);
    return `  ${tier}  ${formatScore(result.score).padEnd(4)}  ${plain(title)}  ${gaps}`;
  });
  const others = shareGaps(pagesOf(outcome)).filter(({ gap }) => gap.rule !== DIFFERENCE_RULE);
  const parts = [
    [colors.bold(headline(outcome)), ...lines].join('\n'),
    formatDifferences(outcome, colors),
    listOf('Gaps', others, colors, (on) => [`on ${someOf(on.map(({ title }) => title))}`]),
  ];
  return logSafe(parts.filter(Boolean).join('\n\n'));
}

/** Empty where the pages agree. */
export function formatDifferences(outcome: RunOutcome, colors: Palette): string {
  const differences = pagesOf(outcome).flatMap((page) =>
    shareGaps([page]).filter(({ gap }) => gap.rule === DIFFERENCE_RULE),
  );
  return listOf('Differences between pages', differences, colors, () => []);
}

function listOf(title: string, shared: SharedGap[], colors: Palette, below: (on: PageResult[]) => string[]): string {
  if (shared.length === 0) return '';
  return [
    `${colors.bold(title)} (${countGaps(shared.map(({ gap }) => gap))})`,
    ...shared
      .slice(0, SHOWN_GAPS)
      .flatMap(({ gap, pages }) => formatGap(gap, pages[0]?.result.widths ?? [], colors, below(pages))),
    ...more(shared.length - SHOWN_GAPS, '  ', colors),
  ].join('\n');
}
