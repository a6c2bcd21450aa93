import type { Remote } from '../capture/remote.js';
import { brokenLayout } from '../criteria/responsive/broken-layout.js';
import { ancestorsOf, boxProminence } from '../criteria/scene/elements.js';
import { groupBy, sumBy } from '../model/collections.js';
import { type Change, type Gap, type Occurrence, SEVERITIES } from '../model/result.js';
import { readable } from '../values/readable.js';
import type { Cause, Entry } from './causes.js';

/** Gives a selector for the elements of each occurrence. */
type Selectors = (occurrences: Cause[]) => Promise<string[]>;

export function selectorsFrom(remote: Remote): Selectors {
  return async (occurrences) =>
    JSON.parse(
      await remote.ask((probe, json: string) => probe.selectorsFor(json), JSON.stringify(occurrences.map(idsOf))),
    );
}

export const tagPaths: Selectors = async (occurrences) =>
  occurrences.map(([{ suspect }]) => {
    const line = [suspect.element, ...ancestorsOf(suspect.element)].filter(({ pseudo }) => !pseudo);
    return line
      .map(({ tag }) => tag)
      .reverse()
      .join(' ');
  });

interface Tried {
  sweptWidths?: number[];
  /** How many themes were judged. */
  themes?: number;
}

/** Writes each cause up as a gap, worst first. */
export async function describeGaps(
  causes: Cause[],
  selectorsOf: Selectors,
  { sweptWidths, themes = 1 }: Tried = {},
): Promise<Gap[]> {
  const ordered = causes
    .map((cause) => ({ cause, severity: SEVERITIES.indexOf(cause[0].suspect.fault.severity), reach: reachOf(cause) }))
    .sort((a, b) => a.severity - b.severity || b.reach - a.reach)
    .map(({ cause }) => ({ cause, declarations: [...groupBy(cause, placeKey).values()] }));

  const selectors = await selectorsOf(ordered.flatMap(({ declarations }) => declarations));
  let next = 0;
  return ordered.map(({ cause, declarations }) => {
    const occurrences = declarations.map((entries) => toOccurrence(entries, selectors[next++] ?? '', cause[0]));
    const gap = toGap(
      cause,
      occurrences.sort((a, b) => Number(!a.source) - Number(!b.source)),
    );
    const shownIn = new Set(cause.map(({ suspect }) => suspect.theme));
    if (shownIn.size < themes) gap.theme = [...shownIn].join(', ');
    return sweptWidths && gap.rule === brokenLayout.id ? { ...gap, ranges: rangesOf(gap.widths, sweptWidths) } : gap;
  });
}

/** Among gaps of one severity, those of a role come first, and then those that cover more of the page. */
function reachOf(cause: Cause): number {
  const elements = new Map(cause.map(({ suspect: { element } }) => [element.id, element]));
  const isOfRole = cause[0].suspect.fault.role !== undefined && cause[0].suspect.fault.severity !== 'minor';
  return (isOfRole ? 1e9 : 0) + Math.round(Math.log2(1 + sumBy(elements.values(), boxProminence)));
}

function placeKey({ place: { source, note } }: Entry): string {
  return source ? `${source.file}:${source.line}:${source.column}` : (note ?? '');
}

function idsOf(entries: Entry[]): number[] {
  return [...new Set(entries.map(({ suspect }) => suspect.element.id))];
}

function toOccurrence(entries: Cause, selector: string, lead: Entry): Occurrence {
  const [{ place, suspect }] = entries;
  // The gap's own target wins over that of an entry which was merged into it, such as the nearest token.
  const own = entries.filter((entry) => entry.suspect.id === lead.suspect.id);
  const changes = new Map<string, Change>();
  for (const { blame } of own.length > 0 ? own : entries) {
    if (blame?.to)
      changes.set(`${blame.property} ${blame.from}`, { property: blame.property, from: blame.from, to: blame.to });
  }
  const { action, note } = suspect.fault.note === undefined ? place : suspect.fault;
  const uses = new Map(entries.flatMap(({ place: { use } }) => (use ? [[JSON.stringify(use), use] as const] : [])));
  return {
    selector,
    count: idsOf(entries).length,
    source: place.source,
    action,
    note,
    changes: changes.size > 0 ? [...changes.values()] : undefined,
    uses: uses.size > 0 ? [...uses.values()] : undefined,
  };
}

function toGap(cause: Cause, occurrences: Occurrence[]): Gap {
  const { id, rule, fault } = cause[0].suspect;
  const { severity, role, property, state, current, target, stated } = fault;
  const widths = [...new Set(cause.flatMap(({ suspect }) => suspect.widths))].sort((a, b) => a - b);
  return {
    id,
    criterion: rule.criterion,
    rule: rule.id,
    severity,
    role,
    property,
    state,
    current: readable(current),
    target: readable(target),
    token: stated?.name,
    design: stated?.source,
    quote: stated?.quote,
    guessed:
      cause.every(({ suspect }) => suspect.fault.isGuess || suspect.fault.severity === 'minor') && severity !== 'minor'
        ? true
        : undefined,
    widths,
    occurrences,
  };
}

/** The runs of widths that were tried and at fault, with none between that was tried and sound. */
function rangesOf(atFault: number[], tried: number[]): [number, number][] {
  const ranges: [number, number][] = [];
  for (const width of atFault) {
    const last = ranges.at(-1);
    if (last && tried[tried.indexOf(width) - 1] === last[1]) last[1] = width;
    else ranges.push([width, width]);
  }
  return ranges;
}
