import { groupBy, minBy } from '../model/collections.js';
import type { PageParts, Trait } from '../model/parts.js';
import { type Criterion, DIFFERENCE_RULE, type Gap, type Occurrence } from '../model/result.js';

interface ComparedPage {
  /** What messages call it. */
  name: string;
  parts?: PageParts;
}

interface Sighting<Page> {
  page: Page;
  trait: Trait;
  width: number;
}

/** For each page, where it differs from most others. In a tie, the page listed first counts as correct. */
export function differencesBetween<Page extends ComparedPage>(pages: Page[]): Map<Page, Gap[]> {
  const sightings = pages.flatMap((page) =>
    (page.parts?.traits ?? []).flatMap((trait) => trait.widths.map((width) => ({ page, trait, width }))),
  );
  const comparable = groupBy(sightings, ({ page, trait, width }) =>
    JSON.stringify([page.parts?.edition, trait.part, trait.property, width]),
  );
  const found = [...comparable.values()].flatMap((all) => {
    const camps = [...groupBy(all, ({ trait }) => commonestOf(trait)).values()];
    const isPresence = all[0].trait.property === 'presence';
    // A part that SITE.md promises is missed however few pages have it.
    const isOwed = isPresence && all[0].trait.promised;
    const right = minBy(camps, (camp) => (isOwed ? Number(isMissing(camp[0].trait)) : -camp.length));
    if (!right || (isMissing(right[0].trait) && !isOwed)) return [];
    const isOdd = ({ trait }: Sighting<Page>): boolean =>
      isPresence ? isMissing(trait) : !shows(trait, right[0].trait);
    return all.filter(isOdd).map((odd) => ({ ...odd, gap: gapOf(odd, right) }));
  });

  const byPage = [...groupBy(found, ({ page }) => page)].map(([page, own]): [Page, Gap[]] => [
    page,
    [...groupBy(own, ({ gap }) => gap.id).values()].map((same) => ({
      ...(same.at(-1) ?? same[0]).gap,
      ...(page.parts?.severity && { severity: page.parts.severity }),
      widths: same.map(({ width }) => width).sort((a, b) => a - b),
    })),
  ]);
  return new Map(byPage);
}

function isMissing({ property, values }: Trait): boolean {
  return property === 'presence' && values[0] === 'missing';
}

function commonestOf({ property, values }: Trait): string {
  return property === 'labels' ? values.map(comparableLabel).join('\n') : (values[0] ?? '');
}

/** A count, such as that of a basket, moves by itself. */
function comparableLabel(label: string): string {
  return label.replace(/\p{N}+/gu, '0');
}

/**
 * The link to the current page often has a look of its own, so a part need only show the usual value somewhere.
 * A component may have several looks, and a page may use just one of them.
 */
function shows(trait: Trait, usual: Trait): boolean {
  if (trait.property === 'labels') return commonestOf(trait) === commonestOf(usual);
  return trait.values.includes(commonestOf(usual)) || (!trait.isFixture && usual.values.includes(commonestOf(trait)));
}

function gapOf(
  { page, trait }: Sighting<ComparedPage>,
  right: [Sighting<ComparedPage>, ...Sighting<ComparedPage>[]],
): Gap {
  const { part, property, promised, selector, sides } = trait;
  const [{ trait: usual, page: model }] = right;
  const others = right.length > 1 ? ` and ${right.length - 1} more` : '';
  const note = isMissing(usual)
    ? `${page.name} lacks it, as do the other pages`
    : `${page.name} differs from ${model.name}${others}`;
  const [current, target] =
    property === 'labels'
      ? [labelsApart(trait, usual), labelsApart(usual, trait)]
      : [commonestOf(trait), property === 'presence' ? 'present' : commonestOf(usual)];

  const edits = sides.flatMap(({ property: longhand, value, source }) => {
    const to = usual.sides.find((side) => side.property === longhand)?.value;
    return to && to !== value ? { source, change: { property: longhand, from: value, to } } : [];
  });
  const occurrences = [...groupBy(edits, ({ source }) => JSON.stringify(source)).values()].map(
    (same): Occurrence => ({
      selector,
      count: 1,
      ...(same[0].source && { source: same[0].source }),
      note,
      changes: same.map(({ change }) => change),
    }),
  );
  return {
    id: [DIFFERENCE_RULE, part, property, ...(sides.length > 0 ? [current] : [])].join('/'),
    criterion: criterionOf(property),
    rule: DIFFERENCE_RULE,
    severity: promised ? 'blocker' : 'major',
    role: part,
    property,
    current,
    target,
    widths: [],
    occurrences: occurrences.length > 0 ? occurrences : [{ selector, count: 1, note }],
  };
}

/** The labels from the first to the last that differ, or the one beside the place where the other page has more. */
function labelsApart({ values: own }: Trait, { values: other }: Trait): string {
  const isSame = (index: number): boolean =>
    comparableLabel(own.at(index) ?? '') === comparableLabel(other.at(index) ?? '');
  const shortest = Math.min(own.length, other.length);
  let [start, end] = [0, 0];
  while (start < shortest && isSame(start)) start++;
  while (start + end < shortest && isSame(-1 - end)) end++;
  const context = start + end === shortest ? 1 : 0;
  const apart = own.slice(Math.max(0, start - context), own.length - end + (start === 0 ? context : 0));
  return apart.map((label) => `"${label}"`).join(', ') || 'no text';
}

function criterionOf(property: string): Criterion {
  if (property.endsWith('color')) return 'colors';
  if (property.startsWith('font')) return 'typography';
  return property === 'labels' || property === 'presence' ? 'components' : 'layout';
}
