import { groupBy } from '../../model/collections.js';
import type { Inventory, Sharing } from '../../model/inventory.js';
import type { Location } from '../../model/location.js';
import { ANNOTATION_RULE, type Gap, type Occurrence } from '../../model/result.js';
import { gapSubject } from '../../report/gaps.js';
import { counted, formatLocation, plain } from '../../report/text.js';
import { idInPrompt } from '../rounds/disputes.js';
import { inTheme, isBreakage } from '../rounds/harm.js';

export const QUOTED_OCCURRENCES = 3;
const NAMED_OCCURRENCES = 12;
const LONGEST_ANNOTATION = 4000;

const SYMPTOMS: Record<string, string> = {
  'sideways-scroll': 'the page scrolls sideways',
  'cut-off': 'the edge of the screen cuts text off',
  'clipped-text': 'a box cuts its text off',
  protrusion: 'content sticks out of its box',
  collision: 'content overlaps other content',
  'lone-wrap': 'the last item of a row wraps alone',
};

export interface GapFacts {
  /** All that were checked. */
  widths?: number[];
  excess?: Inventory['excess'];
  shared?: Sharing[];
}

export function describeGap(gap: Gap, index: number, facts: GapFacts): string {
  const { severity, criterion, guessed, quote, occurrences } = gap;
  const others = occurrences.slice(QUOTED_OCCURRENCES);
  const listed = others.slice(0, NAMED_OCCURRENCES);
  const named = [
    ...linesByFile(listed.flatMap(({ source }) => source ?? [])),
    ...listed.flatMap(({ source, selector }) => (source ? [] : plain(selector, 80))),
  ];
  const more = others.length > listed.length ? ` and ${others.length - listed.length} more` : '';
  const [headline, ...details] = symptomOf(gap, facts) ?? [goalOf(gap, facts)];
  const shared = facts.shared?.filter((one) => one.gap === gap.id) ?? [];
  return [
    `${index + 1}. ${severity} ${criterion}${inTheme(gap.theme)}: ${headline}`,
    `id: ${idInPrompt(gap)}`,
    ...details,
    ...(quote ? [`the design says: ${plain(quote, 300)}`] : []),
    ...(guessed ? ['the goal is a guess from prose, and may not be meant for this element'] : []),
    ...occurrences.slice(0, QUOTED_OCCURRENCES).map(place),
    ...(others.length > 0 ? [`also ${named.join(', ')}${more}`] : []),
    ...shared.map(({ at, others }) => `${formatLocation(at)} also styles ${counted(others, 'element')} not at fault`),
  ].join('\n   ');
}

function goalOf(gap: Gap, { widths: checked = [] }: GapFacts): string {
  const { current, target, token, design, widths } = gap;
  const origin = [token && plain(token), design && formatLocation(design)].filter(Boolean).join(', ');
  const isEverywhere = checked.length > 0 && checked.every((width) => widths.includes(width));
  const span = isEverywhere || widths.length === 0 ? '' : ` at ${spanOf(widths)}px`;
  const wanted = plain(target, gap.rule === ANNOTATION_RULE ? LONGEST_ANNOTATION : undefined);
  return `${gapSubject(gap)} ${plain(current)} → ${wanted}${origin && ` (${origin})`}${span}`;
}

/** The check knows what is broken, and can only suspect why. An agent would obey a remedy that it was given. */
function symptomOf(gap: Gap, { widths: checked = [], excess }: GapFacts): string[] | undefined {
  const symptom = isBreakage(gap) && SYMPTOMS[gap.role ?? ''];
  if (!symptom) return undefined;
  const sizes = Object.entries(excess?.[gap.id] ?? {}).map(([width, pixels]) => `by ${pixels}px at ${width}px`);
  const widths = gap.ranges?.map(([from, to]) => `${from}–${to}`).join(', ') ?? gap.widths.join(', ');
  const sound = checked.filter((width) => !gap.widths.includes(width));
  return [
    `${symptom} at ${widths}px${sizes.length > 0 ? ` (${(sizes.length > 4 ? [sizes[0], sizes.at(-1)] : sizes).join(', ')})` : ''}`,
    `likely cause: ${plain(gap.property)}: ${plain(gap.current)}`,
    ...(sound.length > 0 ? [`not at ${sound.join(', ')}px`] : []),
  ];
}

function spanOf(widths: number[]): string {
  return widths.length > 2 ? `${Math.min(...widths)}–${Math.max(...widths)}` : widths.join(', ');
}

function place({ selector, count, source, note, uses = [] }: Occurrence): string {
  return [
    `${source ? `${formatLocation(source)} ` : ''}${plain(selector)}${count > 1 ? ` (${count} elements)` : ''}`,
    ...(note ? [plain(note)] : []),
    ...(uses.length > 0 ? [`a variable, used at ${linesByFile(uses.slice(0, 3)).join(', ')}`] : []),
  ].join('; ');
}

/** Such as `app.css:4,18`. */
function linesByFile(places: Location[]): string[] {
  return [...groupBy(places, ({ file }) => file)].map(
    ([file, own]) => `${plain(file)}:${[...new Set(own.map(({ line }) => line))].join(',')}`,
  );
}
