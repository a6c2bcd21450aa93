import pixelmatch from 'pixelmatch';
import type { Box } from '../../model/capture.js';
import { heightOf, union, widthOf } from '../../values/box.js';
import type { PixelBench } from './bench.js';
import { blankImage, type Image, rowOf, shrunk } from './image.js';

/** Both images are shrunk by this, which evens out how two programs smooth the same letters. */
const COARSENESS = 3;
/** The side of a cell, in shrunk pixels. */
const CELL = 6;
const LEAST_PIXELS = 3;
/** Of a channel's 255. */
const SLACK = 32;
const MOST_GAPS = 20;

/** The reference with its rows where the page has them. Where there is nothing to compare, it has the page's pixels. */
export function overlay({ expected, actual }: PixelBench, rows: Int32Array): Image {
  const image = { ...actual, data: Uint8Array.from(actual.data) };
  for (const [y, row] of rows.entries()) if (row >= 0) rowOf(image, y).set(rowOf(expected, row));
  return image;
}

export function paintOver(image: Image, from: Image, { left, top, right, bottom }: Box): void {
  const [start, end] = [Math.max(0, Math.floor(left)) * 4, Math.min(image.width, Math.ceil(right)) * 4];
  for (let y = Math.max(0, Math.floor(top)); start < end && y < Math.min(image.height, bottom); y++)
    rowOf(image, y).set(rowOf(from, y).subarray(start, end), start);
}

/** Charges each patch of differing cells to the element under it. `share` of the reference has a place on the page. */
export function chargeRegions(bench: PixelBench, aligned: Image, share: number): void {
  for (const box of bench.settled) paintOver(aligned, bench.actual, box);
  const [wanted, actual] = [shrunk(aligned, COARSENESS), shrunk(bench.actual, COARSENESS)];
  const { width, height } = actual;
  const mask = blankImage(width, height);
  mask.data.fill(0);
  pixelmatch(wanted.data, actual.data, mask.data, width, height, { threshold: 0.16, includeAA: true, diffMask: true });

  const columns = Math.ceil(width / CELL) + 2;
  const counts = new Map<number, number>();
  const inked = new Set<number>();
  for (let at = 0; at < width * height; at++) {
    const cell = Math.floor(at / width / CELL) * columns + Math.floor((at % width) / CELL);
    if (mask.data[at * 4 + 3] && !(isNearby(wanted, actual, at) && isNearby(actual, wanted, at)))
      counts.set(cell, (counts.get(cell) ?? 0) + 1);
    if (Math.abs((wanted.data[at * 4 + 1] as number) - (wanted.data[at * 4 + 5] ?? 0)) > 8) inked.add(cell);
  }
  const differing = new Set([...counts].flatMap(([cell, count]) => (count >= LEAST_PIXELS ? cell : [])));
  // Empty space matches on any page, so only cells with something in them count.
  const judged = new Set([...inked, ...differing]).size;
  for (const rule of ['pixels', 'layout'] as const)
    bench.ledger.weigh(rule, 'cells', judged + 1, share * (1 - differing.size / (judged + 1)));

  const regions = patchesOf(differing, columns).sort((a, b) => widthOf(b) * heightOf(b) - widthOf(a) * heightOf(a));
  for (const region of regions.slice(0, MOST_GAPS)) {
    const element = bench.elementOver(region);
    bench.charge('pixels', element, 0, {
      severity: widthOf(region) * heightOf(region) > 2 * (CELL * COARSENESS) ** 2 ? 'major' : 'minor',
      current: `differs in ${widthOf(region)}×${heightOf(region)}px at ${region.left},${region.top}`,
      target: `as in ${bench.name}`,
      identity: 'differs',
      blames: [{ property: 'display', from: element.style.display }],
      note: 'see reference-diff.png',
    });
  }
}

/** Whether a pixel's colour lies among those around its place in the other image, as it does after a slight shift. */
function isNearby({ data }: Image, other: Image, at: number): boolean {
  for (let channel = 0; channel < 3; channel++) {
    let [least, most] = [255, 0];
    for (let row = at - other.width; row <= at + other.width; row += other.width) {
      for (let pixel = row - 1; pixel <= row + 1; pixel++) {
        least = Math.min(least, other.data[pixel * 4 + channel] ?? 255);
        most = Math.max(most, other.data[pixel * 4 + channel] ?? 0);
      }
    }
    const value = data[at * 4 + channel] as number;
    if (value < least - SLACK || value > most + SLACK) return false;
  }
  return true;
}

/** The boxes of the groups of cells that touch, or have one cell between them in a row, as words do. */
function patchesOf(cells: Set<number>, columns: number): Box[] {
  const side = CELL * COARSENESS;
  const open = new Set(cells);
  const patches: Box[] = [];
  for (const start of open) {
    open.delete(start);
    const patch = [start];
    for (const cell of patch)
      for (const step of [-2, -1, 1, 2, columns - 1, columns, columns + 1, -columns - 1, -columns, 1 - columns])
        if (open.delete(cell + step)) patch.push(cell + step);
    const corners = patch.map((cell) => ({ left: (cell % columns) * side, top: Math.floor(cell / columns) * side }));
    patches.push(union(corners.map((corner) => ({ ...corner, right: corner.left + side, bottom: corner.top + side }))));
  }
  return patches;
}
