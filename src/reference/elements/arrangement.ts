import { closest, contains } from '../../criteria/scene/elements.js';
import type { Box, PageElement } from '../../model/capture.js';
import { type Bench, structuralFault } from './bench.js';
import { type Block, pairAt, TOLERANCE } from './blocks.js';
import type { Offset } from './measure.js';
import { captionOf, roleOf, roleOfBox } from './names.js';
import type { Pair } from './pairing.js';
import { differing } from './spacing.js';

type Relation = 'above' | 'beside';

/** How `a` comes before `b`, if it does. */
function relationOf(a: Box, b: Box): Relation | undefined {
  if (a.bottom <= b.top + TOLERANCE) return 'above';
  return b.bottom > a.top + TOLERANCE && a.right <= b.left + TOLERANCE ? 'beside' : undefined;
}

function* neighboursIn(blocks: Block[]): Generator<[Block, Block]> {
  for (let index = 1; index < blocks.length; index++) yield [blocks[index - 1] as Block, blocks[index] as Block];
}

/** The pair that a person would know a block by. */
function leadOf(block: Block): Pair {
  const first = block.rows
    .flat()
    .map(leadOf)
    .find(({ wanted }) => wanted.copy);
  return first ?? pairAt(block, 'top');
}

/** The outermost element of the page that holds `pair` and not `other`. */
function branchOf(pair: Pair, other: Pair): PageElement {
  const { holder } = pair.actual;
  return closest(holder, ({ parent }) => !parent || contains(parent, other.actual.holder)) ?? holder;
}

/** Charges each child that the page shows ahead of the one that it should follow. Returns whether there is one. */
export function chargeOrder(parent: Block, bench: Bench): boolean {
  const blocks = parent.rows.flat();
  // Rules and icons are alike, so blocks with copy tell better what has moved.
  const telling = blocks.filter(({ element }) => bench.pairing.contentsOf(element).isSure);
  return chargeOrderAmong(telling, bench) || (telling.length < blocks.length && chargeOrderAmong(blocks, bench));
}

/** The children that follow the same one on both pages. */
export function undisplaced({ rows }: Block): Set<Block> {
  const blocks = rows.flat();
  const onPage = blocks.toSorted((a, b) => a.actual.top - b.actual.top || a.actual.left - b.actual.left);
  const next = new Map(neighboursIn(onPage));
  return new Set([...neighboursIn(blocks)].flatMap(([first, second]) => (next.get(first) === second ? second : [])));
}

function chargeOrderAmong(blocks: Block[], bench: Bench): boolean {
  const { wanted, pairing, ledger, width } = bench;
  let isDisordered = false;
  for (const [first, second] of neighboursIn(blocks)) {
    const [due, found] = [relationOf(first.wanted, second.wanted), relationOf(second.actual, first.actual)];
    if (!due || !found || relationOf(first.actual, second.actual)) continue;
    const [earlier, later] = [leadOf(first), leadOf(second)];
    const [moved, passed] = [branchOf(later, earlier), branchOf(earlier, later)];
    const siblings = moved.parent?.children ?? [];
    // Something that has only slipped out of its row is misplaced, not out of order.
    if (due !== found && siblings.indexOf(moved) > siblings.indexOf(passed)) continue;
    isDisordered = true;
    const isSure = [first, second].some(({ element }) => pairing.contentsOf(element).isSure);
    const fault = structuralFault(bench, second.element, {
      severity: isSure ? 'blocker' : 'major',
      role: second.pair ? roleOf(second.pair.wanted, wanted) : roleOfBox(second.element, wanted),
      current: `${captionOf(later.wanted, wanted)} comes first`,
      target: `after ${captionOf(earlier.wanted, wanted)}`,
    });
    ledger.charge('order', moved, width, later.wanted.prominence, fault);
  }
  return isDisordered;
}

/** Children that one page stacks and the other sets side by side. */
export function reflowOf(parent: Block): Offset | undefined {
  for (const [first, second] of neighboursIn(parent.rows.flat())) {
    const [due, found] = [relationOf(first.wanted, second.wanted), relationOf(first.actual, second.actual)];
    if (!due || !found || due === found) continue;
    const [a, b] = [pairAt(first, 'top'), pairAt(second, 'top')];
    const [wanted = [], actual = []] = (['wanted', 'actual'] as const).map((page) => [
      closest(a[page].holder, (element) => contains(element, b[page].holder)) as PageElement,
    ]);
    const culprits = [
      ...differing(wanted, actual, 'grid-template-columns', ({ style }) => style.display.includes('grid')),
      ...differing(wanted, actual, 'flex-direction', ({ style }) => style.display.includes('flex')),
    ];
    const words = { above: 'on a new row', beside: 'in the same row' };
    return {
      block: second,
      property: 'display',
      current: words[found],
      target: words[due],
      culprits,
      neighbours: [parent],
    };
  }
  return undefined;
}
