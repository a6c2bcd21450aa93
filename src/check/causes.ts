import { unreadableText } from '../criteria/health/unreadable-text.js';
import { displayColor } from '../criteria/scene/palette.js';
import type { Located } from '../locate/place.js';
import { groupBy } from '../model/collections.js';
import { SEVERITIES } from '../model/result.js';
import type { Charge } from './judge.js';
import { isPlugin } from './plugins.js';

export type Entry = Located<Charge>;

/** The entries of one gap. The first one names it. */
export type Cause = [Entry, ...Entry[]];

/**
 * Groups the entries that have one cause, so that they make one gap. Several rules may blame one declaration, as when
 * a button's colour is both the wrong one and no token. A fluid size is also wrong by another number at each width.
 */
export function groupByCause(entries: Entry[]): Cause[] {
  const owners = new Map<string, Charge[]>();
  const ownerOf = (entry: Entry): Charge => {
    const { suspect } = entry;
    const keys = placesOf(entry);
    const owner = keys.flatMap((key) => owners.get(key) ?? []).find((earlier) => absorbs(earlier, suspect)) ?? suspect;
    for (const key of keys) {
      const known = owners.get(key) ?? [];
      if (!known.some(({ id }) => id === owner.id)) owners.set(key, [...known, owner]);
    }
    return owner;
  };
  // The sort is stable, so among equals the earlier rule names the gap.
  const worstFirst = entries.toSorted((a, b) => rank(a.suspect) - rank(b.suspect));
  return [...groupBy(worstFirst, (entry) => ownerOf(entry).id).values()].map(withoutLesser);
}

/** A declaration that is only minor must not be edited as part of a serious gap that has the same value. */
function withoutLesser([lead, ...rest]: Cause): Cause {
  const isSerious = ({ suspect }: Entry): boolean => suspect.fault.severity !== 'minor';
  const serious = new Set([lead, ...rest].filter(isSerious).flatMap(placesOf));
  return [
    lead,
    ...rest.filter((entry) => !isSerious(lead) || isSerious(entry) || placesOf(entry).some((key) => serious.has(key))),
  ];
}

function rank({ fault }: Charge): number {
  return SEVERITIES.indexOf(fault.severity);
}

/**
 * Keys that two entries share if they blame the same value of a declaration, or make the same complaint about it.
 * Where the declaration's line is unknown, the element takes its place.
 */
function placesOf({ suspect, blame, place: { source } }: Entry): string[] {
  const { fault, element, rule, theme } = suspect;
  // A plugin's gap is never merged with that of another rule.
  if (!blame || isPlugin(rule)) return [];
  const where = source
    ? `${theme} ${source.file}:${source.line}:${source.column}`
    : `${theme} ${element.id} ${fault.state} ${blame.property}`;
  const complaint = `${where} ${rule.id} ${fault.role} ${fault.property} ${fault.stated && fault.target}`;
  // Two font families are two faults, even if they lead to one declaration through a variable's fallback.
  return [`${where} ${displayColor(blame.from)}`, ...(fault.property === 'font-family' ? [] : [complaint])];
}

/** Whether `later` becomes part of the gap of `earlier`. Two roles that want different values stay two gaps. */
function absorbs(earlier: Charge, later: Charge): boolean {
  return (
    !later.fault.role ||
    later.fault.role === 'forbidden' ||
    // The right value of a component's fill makes its text readable too.
    (later.rule.id === unreadableText.id && earlier.fault.severity === 'blocker') ||
    earlier.fault.target === later.fault.target ||
    earlier.id === later.id ||
    (earlier.rule === later.rule && !later.fault.stated)
  );
}
