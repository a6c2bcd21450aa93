import { ancestorsOf, contains } from '../../criteria/scene/elements.js';
import type { Box, PageElement } from '../../model/capture.js';
import type { Longhand } from '../../model/style.js';
import { heightOf, union, widthOf } from '../../values/box.js';
import type { Bench } from './bench.js';
import { type Block, outermost, pairAt, type Side, TOLERANCE } from './blocks.js';
import type { Pair } from './pairing.js';
import { type Culprit, culpritsAmong, differing, type Share, shareOf, sharesAround } from './spacing.js';

const PAGES = ['wanted', 'actual'] as const;

/** A local difference in geometry. What merely moves along with its neighbour has none. */
export interface Offset {
  block: Block;
  /** The property that comes nearest to naming it. */
  property: Longhand;
  current: string;
  target: string;
  culprits: Culprit[];
  /** A fault in one of these would account for it. Absent where it counts only if it has a culprit. */
  neighbours?: Block[];
}

const isOff = (pixels: number): boolean => Math.abs(pixels) > TOLERANCE;
const shift = ({ wanted, actual }: Block, side: Side): number => actual[side] - wanted[side];
const pixels = (length: number): string => `${Math.round(length)}px`;

/** Whether two blocks keep their alignment by either edge or by their middles. */
function staysAligned(a: Block, b: Block, start: Side, end: Side): boolean {
  const [first, last] = [shift(a, start) - shift(b, start), shift(a, end) - shift(b, end)];
  return !isOff(first) || !isOff(last) || !isOff((first + last) / 2);
}

/** The distances between the children of a block, and from them to its edges. */
export function* offsetsWithin(parent: Block, bench: Bench): Generator<Offset> {
  const { rows } = parent;
  const isFrame = parent.pair !== undefined || parent.element === bench.wanted.root;
  for (const [index, row] of rows.entries()) {
    const [first, last] = [row[0], row.at(-1)] as [Block, Block];
    const around = row.length > 1 || isOff(widthOf(parent.actual) - widthOf(parent.wanted)) ? [parent] : [first];
    const isAligned =
      staysAligned(first, parent, 'left', 'right') ||
      (row.length > 1 && !isOff(shift(last, 'right') - shift(parent, 'right')));
    yield* inset(parent, first, 'left', bench, isAligned ? undefined : around);
    yield* inset(parent, last, 'right', bench);
    for (const [column, block] of row.entries()) {
      const before = row[column - 1];
      if (!before || before.wanted.right > block.wanted.left + TOLERANCE) continue;
      const isHeld =
        staysAligned(block, parent, 'left', 'right') || !isOff(shift(block, 'left') - shift(before, 'left'));
      yield* between([before], [block], 'left', bench, isHeld ? undefined : [parent]);
      if (staysAligned(block, before, 'top', 'bottom')) continue;
      const offset = shift(block, 'top') - shift(before, 'top');
      const culprits = culpritsOfInset(parent, block, 'top', offset, bench);
      yield { block, property: 'margin-top', ...misplaced(offset, 'top'), culprits, neighbours: [parent] };
    }
    const above = rows[index - 1];
    if (above) yield* between(above, row, 'top', bench, [...above, ...row]);
  }
  const [top, bottom] = [rows[0], rows.at(-1)];
  if (isFrame && top && bottom) {
    yield* inset(parent, outermost(top, 'top'), 'top', bench, [parent]);
    // The height of a page follows from its content, or from the window.
    yield* inset(parent, outermost(bottom, 'bottom'), 'bottom', bench, undefined);
  }
  for (const block of parent.floating) {
    // Where something is pinned depends on how far the page is scrolled.
    if (pairAt(block, 'top').actual.element.layer || pairAt(block, 'top').wanted.element.layer) continue;
    for (const [start, end] of [
      ['left', 'right'],
      ['top', 'bottom'],
    ] as const) {
      if (staysAligned(block, parent, start, end)) continue;
      yield {
        block,
        property: `margin-${start}`,
        ...misplaced(shift(block, start) - shift(parent, start), start),
        culprits: [],
        neighbours: [parent],
      };
    }
  }
}

function misplaced(offset: number, side: Side): Pick<Offset, 'current' | 'target'> {
  const direction = side === 'left' ? (offset > 0 ? 'far right' : 'far left') : offset > 0 ? 'low' : 'high';
  return { current: `${pixels(Math.abs(offset))} too ${direction}`, target: 'in place' };
}

function* inset(parent: Block, block: Block, side: Side, bench: Bench, neighbours?: Block[]): Generator<Offset> {
  const offset = shift(block, side) - shift(parent, side);
  if (!isOff(offset)) return;
  const culprits = culpritsOfInset(parent, block, side, side === 'left' || side === 'top' ? offset : -offset, bench);
  yield { block, property: `margin-${side}`, ...misplaced(offset, side), culprits, neighbours };
}

function culpritsOfInset(parent: Block, block: Block, side: Side, excess: number, bench: Bench): Culprit[] {
  const { pairing } = bench;
  const edge = pairAt(block, side);
  const [wanted = [], actual = []] = PAGES.map((page) => {
    const frame = parent.pair?.[page].element ?? (parent.element === bench.wanted.root ? bench[page].root : undefined);
    const isEnd = (element: PageElement): boolean =>
      frame ? element === frame : pairing.contentsOf(element).count >= pairing.contentsOf(parent.element).count;
    const { shares, end } = sharesAround(edge[page], side, isEnd);
    return frame ? [...shares, shareOf(end, `padding-${side}`)] : shares;
  });
  const culprits = culpritsAmong(wanted, actual, excess, pairing);
  if (culprits.length > 0 || side === 'top' || side === 'bottom') return culprits;
  const [due, found] = [wanted, actual].map((shares) => shares.map(({ element }) => element)) as [
    PageElement[],
    PageElement[],
  ];
  return [...differing(due, found, 'max-width', isCapped), ...(block.pair ? alignmentOf(edge, bench) : [])];
}

function isCapped({ style, box }: PageElement): boolean {
  return style['max-width'].endsWith('px') && widthOf(box) > 0;
}

function alignmentOf({ wanted, actual }: Pair, bench: Bench): Culprit[] {
  const alignOf = (page: (typeof PAGES)[number], { id }: PageElement): string | undefined =>
    bench[page].reading.copy.get(id)?.['text-align'].replace('start', 'left').replace('end', 'right');
  const [from, to] = [alignOf('actual', actual.holder), alignOf('wanted', wanted.holder)];
  const hasRoom =
    isOff(widthOf(actual.holder.box) - widthOf(actual.box)) && !isOff(actual.holder.box.left - wanted.holder.box.left);
  return wanted.kind === 'text' && hasRoom && from && to && from !== to
    ? [{ element: actual.holder, property: 'text-align', from, to }]
    : [];
}

function* between(
  before: Block[],
  after: Block[],
  side: 'top' | 'left',
  bench: Bench,
  neighbours?: Block[],
): Generator<Offset> {
  const facing = side === 'top' ? 'bottom' : 'right';
  const [due = 0, found = 0] = PAGES.map((page) => {
    const extent = (blocks: Block[]): Box => union(blocks.map((block) => block[page]));
    return extent(after)[side] - extent(before)[facing];
  });
  if (!isOff(found - due)) return;
  const block = outermost(after, side);
  const [first, second] = [pairAt(outermost(before, facing), facing), pairAt(block, side)];
  const [wanted = [], actual = []] = PAGES.map((page): Share[] => {
    const behind = sharesAround(first[page], facing, (element) => contains(element, second[page].holder));
    const ahead = sharesAround(second[page], side, (element) => element === behind.end);
    return [...behind.shares, ...ahead.shares, shareOf(behind.end, side === 'top' ? 'row-gap' : 'column-gap')];
  });
  const culprits = culpritsAmong(wanted, actual, found - due, bench.pairing);
  const where = side === 'top' ? 'above' : 'before';
  yield {
    block,
    property: `margin-${side}`,
    current: `${pixels(found)} ${where}`,
    target: pixels(due),
    culprits,
    neighbours,
  };
}

/** A size that follows neither from the block's parent nor from its content. */
export function* sizeOffsets(block: Block, parent: Block, bench: Bench): Generator<Offset> {
  const { pair } = block;
  if (!pair) return;
  const content = block.rows.flat();
  for (const [property, sizeOf] of [
    ['width', widthOf],
    ['height', heightOf],
  ] as const) {
    const growth = (of: Pick<Block, 'wanted' | 'actual'>): number => sizeOf(of.actual) - sizeOf(of.wanted);
    if (!isOff(growth(block)) || (pair.wanted.kind === 'text' && (property === 'height' || !pair.isSure))) continue;
    const [wanted = [], actual = []] = PAGES.map((page) => {
      const { holder } = pair[page];
      const { signature } = bench.pairing.contentsOf(holder);
      return [
        holder,
        ...[...ancestorsOf(holder)].filter((above) => bench.pairing.contentsOf(above).signature === signature),
      ];
    });
    const culprits = [
      ...differing(wanted, actual, property, ({ style }) => style[property].endsWith('px')),
      ...(property === 'width' ? differing(wanted, actual, 'max-width', isCapped) : []),
      ...(pair.wanted.kind === 'field' ? paddingsOf(pair, property) : []),
    ];
    const inner = content.length > 0 && {
      wanted: union(content.map((child) => child.wanted)),
      actual: union(content.map((child) => child.actual)),
    };
    const follows = inner && !isOff(growth(block) - growth(inner));
    const neighbours = follows ? undefined : [parent];
    yield {
      block,
      property,
      current: pixels(sizeOf(block.actual)),
      target: pixels(sizeOf(block.wanted)),
      culprits,
      neighbours,
    };
  }
}

function paddingsOf({ wanted, actual }: Pair, size: 'width' | 'height'): Culprit[] {
  const sides = size === 'width' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  return sides
    .flatMap((side) => differing([wanted.element], [actual.element], `padding-${side}`, () => true))
    .map((culprit) => ({ ...culprit, model: wanted.element }));
}
