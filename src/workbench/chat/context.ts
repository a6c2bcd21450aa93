import type { DesignResult, Gap } from '../../model/result.js';
import { gapLine } from '../../report/gaps.js';
import { fenced, formatLocation, formatScore, plain } from '../../report/text.js';

const TOLD_GAPS = 10;
const TOLD_OCCURRENCES = 5;

/** What the user has before their eyes. */
export function describePage(address: string, designFiles: string[], result: DesignResult | undefined): string {
  const lines = [`Page: ${plain(address)}`, `Design: ${designFiles.join(', ')}`];
  if (result) {
    const open = result.gaps.filter(({ accepted }) => !accepted);
    lines.push(`Score: ${formatScore(result.score)}, gate ${formatScore(result.gate)}, ${open.length} gaps`);
    lines.push(...open.slice(0, TOLD_GAPS).map((gap, index) => `${index + 1}. ${gapLine(gap)}`));
  }
  return `The workbench shows:\n${quoted(lines)}`;
}

export function describeGap(gap: Gap): string {
  const places = gap.occurrences
    .slice(0, TOLD_OCCURRENCES)
    .map(({ selector, source, note }) =>
      [`Element: ${plain(selector)}`, source && formatLocation(source), note && plain(note)].filter(Boolean).join('; '),
    );
  const design = gap.design ? [`Design: ${formatLocation(gap.design)}`] : [];
  const lines = [gapLine(gap), `Now: ${plain(gap.current)}`, `Goal: ${plain(gap.target, 2000)}`, ...design, ...places];
  return `Close this gap with the least edit.\n\n${quoted(lines)}`;
}

/** Claude Code attaches the file that an `@name` mentions, in a code block too. */
function quoted(lines: string[]): string {
  return fenced(lines.join('\n').replaceAll('@', '\\@'));
}
