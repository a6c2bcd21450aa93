import { type FailOn, failsAlone } from '../model/options.js';
import { CRITERIA, type DesignResult, type Gap, type Occurrence } from '../model/result.js';
import { countGaps, gapSubject } from './gaps.js';
import { formatNotices } from './notices.js';
import { formatLocation, formatScore, NO_COLORS, type Palette, plain } from './text.js';

const SHOWN = { gaps: 8, occurrences: 2, unchecked: 5 };
const INDENT = ' '.repeat(11);

/** All that a person needs to act on a result: the verdict, the six criteria, the worst gaps, what went unchecked. */
export function formatResult(result: DesignResult, failOn: FailOn, colors: Palette = NO_COLORS): string {
  const parts = [
    [formatVerdict(result, failOn, colors)],
    formatCriteria(result, colors),
    formatGaps(result, colors),
    formatNotices(result),
    formatUnchecked(result, colors),
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function formatVerdict(
  { pass, score, gate, tier, gaps, baseline }: DesignResult,
  failOn: FailOn,
  colors: Palette,
): string {
  const label = colors.bold(pass ? colors.green(tier) : colors.red(tier));
  const standing = `${formatScore(score)} ${score < gate ? 'is under' : 'meets'} the gate of ${formatScore(gate)}`;
  const decisive = gaps.filter((gap) => failsAlone(gap, failOn));
  if (baseline) {
    const accepted = `${plain(baseline.file)} accepts ${countGaps(gaps.filter((gap) => gap.accepted))}`;
    return `${label}  ${pass ? 'No new gap fails' : `New: ${countGaps(decisive)}`}. Score ${formatScore(score)}; ${accepted}.`;
  }
  if (pass || decisive.length === 0) return `${label}  Score ${standing}.`;
  const verb = decisive.length === 1 ? 'fails' : 'fail';
  return `${label}  Score ${standing}, ${score < gate ? 'and' : 'but'} ${countGaps(decisive)} ${verb} at any score.`;
}

function formatCriteria({ criteria, gate }: DesignResult, colors: Palette): string[] {
  return CRITERIA.map((name) => {
    const { score, weight } = criteria[name];
    if (score === null) return colors.dim(`  ${name.padEnd(11)}   -  not checked`);
    const filled = Math.floor(score);
    const bar = (score < gate ? colors.yellow : colors.green)('█'.repeat(filled)) + colors.dim('░'.repeat(10 - filled));
    const share = `${Math.round(weight * 100)}%`.padStart(4);
    return `  ${name.padEnd(11)}${(Math.floor(score * 10 + 1e-9) / 10).toFixed(1).padStart(4)}  ${bar} ${colors.dim(share)}`;
  });
}

function formatGaps({ gaps: all, widths }: DesignResult, colors: Palette): string[] {
  const gaps = all.filter(({ accepted }) => !accepted);
  if (gaps.length === 0) return [];
  return [
    `${colors.bold('Gaps')} (${countGaps(gaps)})`,
    ...gaps.slice(0, SHOWN.gaps).flatMap((gap) => formatGap(gap, widths, colors)),
    ...more(gaps.length - SHOWN.gaps, '  ', colors),
  ];
}

function formatGap(gap: Gap, widths: number[], colors: Palette): string[] {
  const tint = { blocker: colors.red, major: colors.yellow, minor: colors.dim }[gap.severity];
  const change = `${plain(gap.current, 70)} → ${colors.bold(plain(gap.target, 70))}`;
  const stated = [gap.token && plain(gap.token, 40), gap.design && formatLocation(gap.design)].filter(Boolean);
  const notes = [stated.length > 0 && `(${stated.join(', ')})`, formatWidths(gap, widths)];
  const note = notes.filter(Boolean).join(' ');
  return [
    `  ${tint(gap.severity.padEnd(7))}  ${gap.criterion}: ${gapSubject(gap)}  ${change}${note && ` ${colors.dim(note)}`}`,
    ...gap.occurrences.slice(0, SHOWN.occurrences).map((occurrence) => INDENT + formatOccurrence(occurrence, colors)),
    ...more(gap.occurrences.length - SHOWN.occurrences, INDENT, colors),
  ];
}

/** Nothing for a gap that shows at every width. */
function formatWidths({ widths, ranges }: Gap, checked: number[]): string {
  if (ranges) return `at ${ranges.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(', ')}px`;
  return widths.length === 0 || checked.every((width) => widths.includes(width)) ? '' : `at ${widths.join(', ')}px`;
}

function formatOccurrence({ selector, count, source, note }: Occurrence, colors: Palette): string {
  const element = plain(selector, 100) + (count > 1 ? ` ×${count}` : '');
  return [source && colors.cyan(formatLocation(source)), colors.dim(element), note && plain(note)]
    .filter(Boolean)
    .join('  ');
}

function formatUnchecked({ unchecked }: DesignResult, colors: Palette): string[] {
  if (unchecked.length === 0) return [];
  return [
    colors.bold('Not checked'),
    ...unchecked.slice(0, SHOWN.unchecked).map(({ what, why }) => `  ${plain(what, 70)}: ${colors.dim(plain(why))}`),
    ...more(unchecked.length - SHOWN.unchecked, '  ', colors),
  ];
}

function more(count: number, indent: string, colors: Palette): string[] {
  return count > 0 ? [indent + colors.dim(`and ${count} more`)] : [];
}
