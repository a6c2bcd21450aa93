import { sumBy } from '../model/collections.js';
import type { Gap } from '../model/result.js';

/** What became of the gaps between two checks. One that is the same in both is in no list. */
export interface GapChanges {
  closed: Gap[];
  /** Still open, as when one wrong value has taken the place of another. */
  changed: { before: Gap; after: Gap }[];
  opened: Gap[];
}

/** A gap's id holds its value, so an id that is gone doesn't show that the fault is. */
export function compareGaps(before: Gap[], after: Gap[]): GapChanges {
  const earlier = new Map(before.map((gap) => [gap.id, gap]));
  const remaining = new Set(after.map(({ id }) => id));
  // The new value may be one that was wrong elsewhere already. That gap then has more elements.
  const grown = after.filter((gap) => !earlier.has(gap.id) || elementsOf(gap) > elementsOf(earlier.get(gap.id)));

  const changes: GapChanges = { closed: [], changed: [], opened: [] };
  for (const gap of before.filter(({ id }) => !remaining.has(id))) {
    const alike = grown.filter((other) => isOfSameProperty(gap, other));
    const successor =
      alike.find((other) => sharesPlace(gap, other)) ??
      alike.find((other) => !earlier.has(other.id) && hasSameGoal(gap, other));
    if (successor) changes.changed.push({ before: gap, after: successor });
    else changes.closed.push(gap);
  }
  const successors = new Set(changes.changed.map((change) => change.after));
  return { ...changes, opened: after.filter((gap) => !earlier.has(gap.id) && !successors.has(gap)) };
}

function elementsOf(gap: Gap | undefined): number {
  return sumBy(gap?.occurrences ?? [], ({ count }) => count);
}

/** Another rule may object to the new value, and may call the property by its shorthand. */
function isOfSameProperty(one: Gap, other: Gap): boolean {
  const namesOf = ({ property, rule, occurrences }: Gap): string[] => [
    property || rule,
    ...occurrences.flatMap(({ changes = [] }) => changes.map((change) => change.property)),
  ];
  return one.state === other.state && overlap(namesOf(one), namesOf(other));
}

/** An edit may move the line or rename the class, and seldom does both. */
function sharesPlace(one: Gap, other: Gap): boolean {
  const placesOf = ({ occurrences }: Gap): string[] =>
    occurrences.flatMap(({ selector, source }) => [
      ...selector.split(', '),
      ...(source ? [`${source.file}:${source.line}`] : []),
    ]);
  return overlap(placesOf(one), placesOf(other));
}

function hasSameGoal(one: Gap, other: Gap): boolean {
  return one.rule === other.rule && one.role === other.role && one.target === other.target;
}

function overlap(some: string[], others: string[]): boolean {
  return some.some((one) => others.includes(one));
}
