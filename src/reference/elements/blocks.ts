import type { Box, PageElement } from '../../model/capture.js';
import { groupBy, minBy } from '../../model/collections.js';
import { union } from '../../values/box.js';
import type { Bench } from './bench.js';
import type { Pair } from './pairing.js';

export type Side = keyof Box;

/** Geometry may be this many pixels off. */
export const TOLERANCE = 2;

/** What both pages have: a part, a panel, or a group of them that no paint surrounds. */
export interface Block {
  /** Absent for a group. */
  pair?: Pair;
  /** The reference's. */
  element: PageElement;
  /** The extent of what is painted on each page, so that wrappers play no part. */
  wanted: Box;
  actual: Box;
  /** Row by row, as the reference shows them. */
  rows: Block[][];
  /** Placed on their own, outside the flow. */
  floating: Block[];
}

/** The tree of all that the two pages group alike. */
export function blockTree({ wanted, actual, pairing }: Bench, strays: Set<Pair>): Block {
  const isPlaced = (pair: Pair): boolean =>
    !strays.has(pair) &&
    [pair.wanted.kind, pair.actual.kind].every((kind) => kind !== 'ornament') &&
    (pair.wanted.kind === 'panel') === (pair.actual.kind === 'panel');
  const pairsOf = groupBy(pairing.pairs.filter(isPlaced), (pair) => pair.wanted.holder);
  const floats = new Set<Block>();
  const gather = (children: Block[]): Pick<Block, 'rows' | 'floating'> => ({
    rows: rowsOf(children.filter((child) => !floats.has(child))),
    floating: children.filter((child) => floats.has(child)),
  });
  const blockOf = (pair: Pair, children: Block[]): Block => ({
    pair,
    element: pair.wanted.holder,
    wanted: pair.wanted.box,
    actual: pair.actual.box,
    ...gather(children),
  });

  const build = (element: PageElement): Block[] => {
    const own = pairsOf.get(element) ?? [];
    const panel = own.find((pair) => pair.wanted.kind === 'panel');
    let blocks = [
      ...own.filter((pair) => pair !== panel).map((pair) => blockOf(pair, [])),
      ...element.children.flatMap(build),
    ];
    const flowing = blocks.filter((block) => !floats.has(block));
    if (panel) blocks = [blockOf(panel, blocks)];
    else if (flowing.length > 1 && pairing.hasTwin(element)) {
      const extent = {
        wanted: union(flowing.map((block) => block.wanted)),
        actual: union(flowing.map((block) => block.actual)),
      };
      blocks = [{ element, ...extent, ...gather(blocks) }];
    }
    const isPinned = [element, ...own.map((pair) => pair.actual.holder)].some(({ style }) =>
      /fixed|sticky/.test(style.position),
    );
    if (
      isPinned ||
      (element.style.position === 'absolute' &&
        element.parent?.children.some(({ style }) => style.position !== 'absolute'))
    )
      for (const block of blocks) floats.add(block);
    return blocks;
  };
  return { element: wanted.root, wanted: wanted.root.box, actual: actual.root.box, ...gather(build(wanted.root)) };
}

function rowsOf(blocks: Block[]): Block[][] {
  const rows: Block[][] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const block of blocks.toSorted((a, b) => a.wanted.top - b.wanted.top)) {
    if (block.wanted.top >= bottom - TOLERANCE) rows.push([]);
    rows.at(-1)?.push(block);
    bottom = Math.max(bottom, block.wanted.bottom);
  }
  return rows.map((row) => row.sort((a, b) => a.wanted.left - b.wanted.left));
}

/** The block among these that reaches furthest to one side in the reference. */
export function outermost(blocks: Block[], side: Side): Block {
  const outward = side === 'left' || side === 'top' ? 1 : -1;
  return minBy(blocks, ({ wanted }) => wanted[side] * outward) as Block;
}

/** The part or panel whose edge is the block's. */
export function pairAt(block: Block, side: Side): Pair {
  return block.pair ?? pairAt(outermost(block.rows.flat(), side), side);
}
