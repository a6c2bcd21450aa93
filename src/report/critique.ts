import { sumBy } from '../model/collections.js';
import { type FailOn, failsAlone } from '../model/options.js';
import { CRITERIA, type Gap, type Occurrence } from '../model/result.js';
import { countGaps, gapSubject } from './gaps.js';
import type { PageResult } from './run.js';
import { counted, formatLocation, formatScore, plain } from './text.js';

/** Tells our file from one of the user's own with the same name. */
export const CRITIQUE_MARK = '<!-- Written by design-gate critique, which overwrites it. -->';

const LISTED_PLACES = 5;

type Critiqued = PageResult & { failOn: FailOn };

interface Debt {
  gap: Gap;
  /** What the score gains if this gap alone is closed. */
  points: number;
}

/** What fails the gate at any score comes first, then what costs the most. */
export function rankDebt({ result, failOn }: Critiqued, impact: Map<string, number>): Debt[] {
  const fails = ({ gap }: Debt): number => Number(failsAlone(gap, failOn));
  return result.gaps
    .map((gap) => ({ gap, points: Number((impact.get(gap.id) ?? 0).toFixed(2)) }))
    .sort((a, b) => fails(b) - fails(a) || b.points - a.points);
}

export function critiqueMarkdown({ title, result, failOn }: Critiqued, debt: Debt[]): string {
  const { score, gate, tier, criteria, gaps, widths, unchecked } = result;
  const rows = CRITERIA.map((name) => {
    const own = criteria[name].score;
    const open = countGaps(gaps.filter(({ criterion }) => criterion === name));
    return `| ${name} | ${own === null ? 'not checked' : formatScore(own)} | ${open} |`;
  });
  const items = debt.map((one, index) => item(one, index + 1, widths));
  const failing = debt.filter(({ gap }) => failsAlone(gap, failOn)).length;
  const sections = [
    `${CRITIQUE_MARK}\n\n# Design critique of ${code(title)}`,
    `Score ${formatScore(score)} of 10, gate ${formatScore(gate)}: ${tier}. Checked at ${widths.join(', ')}px.`,
    ['| Criterion | Score | Gaps |', '|---|---|---|', ...rows].join('\n'),
    debt.length > 0
      ? 'Each gap shows what the score gains if it alone is closed. A change that also mends other gaps gains more.'
      : 'The page has no gaps.',
    failing > 0 && `## Fails the gate at any score\n\n${items.slice(0, failing).join('\n')}`,
    failing < debt.length && `## Debt, costliest first\n\n${items.slice(failing).join('\n')}`,
    unchecked.length > 0 &&
      `## Not checked\n\n${unchecked.map(({ what, why }) => `- ${code(what)}: ${code(why)}`).join('\n')}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function item({ gap, points }: Debt, rank: number, checked: number[]): string {
  const { severity, criterion, current, target, token, design, widths, occurrences, accepted } = gap;
  const facts = [
    `${severity} in ${criterion}`,
    counted(
      sumBy(occurrences, ({ count }) => count),
      'element',
    ),
    widths.length < checked.length && `at ${widths.join(', ')}px`,
    accepted && 'accepted by the baseline',
    design && `design: ${code(formatLocation(design))}`,
  ];
  const more = occurrences.length - LISTED_PLACES;
  const details = [
    facts.filter(Boolean).join('; '),
    ...occurrences.slice(0, LISTED_PLACES).map(place),
    ...(more > 0 ? [counted(more, 'more place')] : []),
  ];
  const goal = `${code(current)} → ${code(target)}${token ? ` (${code(token)})` : ''}`;
  const indent = ' '.repeat(`${rank}. `.length);
  return [
    `${rank}. **+${points.toFixed(2)}** ${code(gapSubject(gap))}: ${goal}`,
    ...details.map((line) => `${indent}- ${line}`),
  ].join('\n');
}

function place({ selector, source, note }: Occurrence): string {
  return `${source ? `${code(formatLocation(source))} for ` : ''}${code(selector)}${note ? `: ${code(note)}` : ''}`;
}

function code(text: string): string {
  return `\`${plain(text).replaceAll('`', "'") || ' '}\``;
}
