import type { Image } from './image.js';

const COLUMNS = 48;
const QUIET_ROWS = 4;
const TALLEST_BAND = 160;
/** A thinner band is a rule or an edge, which looks like many others. */
const TELLING_HEIGHT = 12;
const NEAR_SEARCH = 48;
const FARTHEST_SEARCH = 4000;
/** A band is found where it differs by less than this share of its own contrast. */
const LIKENESS = 0.4;

/** Rows of the reference with something in them, and how much lower the page has them. */
export interface Band {
  top: number;
  bottom: number;
  shift: number;
  isFound: boolean;
}

export interface Alignment {
  /** The reference's. */
  bands: Band[];
  /** The page's. */
  shown: Band[];
  /** Those of the page that stand for none of the reference. */
  unclaimed: Band[];
}

/** The mean brightness of each of a few stretches of every row. */
class Profile {
  readonly height: number;
  readonly values: Float32Array;

  constructor(image: Image) {
    this.height = image.height;
    this.values = new Float32Array(image.height * COLUMNS);
    const { data, width } = image;
    for (let y = 0; y < image.height; y++) {
      for (let column = 0; column < COLUMNS; column++) {
        const end = (y * width + Math.ceil(((column + 1) * width) / COLUMNS)) * 4;
        let sum = 0;
        for (let at = (y * width + Math.ceil((column * width) / COLUMNS)) * 4; at < end; at += 4)
          sum += (data[at] as number) + (data[at + 1] as number) + (data[at + 2] as number);
        this.values[y * COLUMNS + column] = (sum * COLUMNS) / (3 * width);
      }
    }
  }

  /** How a stretch differs from the one three rows up. It ignores flat colour, and forgives soft edges. */
  edge(y: number, column: number): number {
    if (y < 3 || y >= this.height) return 0;
    return (this.values[y * COLUMNS + column] as number) - (this.values[(y - 3) * COLUMNS + column] as number);
  }

  isBusy(y: number): boolean {
    for (let column = 0; column < COLUMNS; column++) if (Math.abs(this.edge(y, column)) > 2) return true;
    return false;
  }

  bands(): Band[] {
    const bands: Band[] = [];
    for (let y = 0; y < this.height; y++) {
      if (!this.isBusy(y)) continue;
      const last = bands.at(-1);
      if (last && y - last.bottom < QUIET_ROWS && y - last.top < TALLEST_BAND) last.bottom = y + 1;
      else bands.push({ top: y, bottom: y + 1, shift: 0, isFound: false });
    }
    return bands;
  }
}

/** Finds each band of the reference on the page, so that what has only moved down is compared with itself. */
export function alignBands(expected: Image, actual: Image): Alignment {
  const [wanted, found] = [new Profile(expected), new Profile(actual)];
  const bands = wanted.bands();
  /** For each row of the page, the band that has it. */
  const owners = new Array<Band | undefined>(actual.height).fill(undefined);
  /** How much each found band differs, as a share of its contrast. */
  const misfits = new Map<Band, number>();
  /** It stops counting at `limit`. With an infinite shift, it is the band's own contrast. */
  const difference = ({ top, bottom }: Band, shift: number, limit = Number.POSITIVE_INFINITY): number => {
    let total = 0;
    for (let y = top; y < bottom && total < limit; y++)
      for (let column = 0; column < COLUMNS; column++)
        total += Math.abs(wanted.edge(y, column) - found.edge(y + shift, column));
    return total;
  };
  const settle = (band: Band, shifts: Iterable<number>): void => {
    const contrast = difference(band, Number.POSITIVE_INFINITY);
    for (const shift of shifts) {
      const middle = middleOf(band) + shift;
      if (middle < 0 || middle >= actual.height) continue;
      const owner = owners[middle];
      // A later candidate is further away, and must be clearly better.
      const ownLimit = band.isFound ? (misfits.get(band) ?? 0) * 0.8 : LIKENESS;
      // A band that the page lacks may have taken the place of a lookalike, which fits it far better.
      const limit = contrast * Math.min(ownLimit, owner ? (misfits.get(owner) ?? 0) / 2 : LIKENESS);
      const apart = difference(band, shift, limit);
      if (apart >= limit) continue;
      [band.shift, band.isFound] = [shift, true];
      misfits.set(band, apart / contrast);
    }
  };
  const release = (band: Band): void => {
    band.isFound = false;
    owners.fill(undefined, ...rowsOf(band));
  };
  const claim = (band: Band): void => {
    const rival = owners[middleOf(band) + band.shift];
    if (rival) release(rival);
    owners.fill(band, ...rowsOf(band));
  };

  const telling = bands.filter(({ top, bottom }) => bottom - top >= TELLING_HEIGHT);
  let shift = 0;
  for (const band of telling) {
    // Rows of cards look alike, so one that is only roughly here may be better matched close by.
    settle(band, around(shift, NEAR_SEARCH));
    if (!band.isFound) settle(band, around(shift, FARTHEST_SEARCH));
    if (band.isFound) claim(band);
    if (band.isFound) shift = band.shift;
  }
  strays(telling.filter(({ isFound }) => isFound)).forEach(release);
  // What is left is too slight or too uncertain to displace anything.
  misfits.clear();
  const anchors = bands.filter(({ isFound }) => isFound);
  let next = 0;
  for (const band of bands) {
    if (band === anchors[next]) next++;
    if (band.isFound) continue;
    band.shift = anchors[next - 1]?.shift ?? 0;
    settle(band, [...around(band.shift, 1), ...around(anchors[next]?.shift ?? band.shift, 1)]);
    if (band.isFound) claim(band);
    misfits.delete(band);
  }
  const shown = found.bands();
  const unclaimed = shown.filter(
    ({ top, bottom }) => bottom - top >= TELLING_HEIGHT && !owners.slice(top, bottom).some(Boolean),
  );
  return { bands, shown, unclaimed };
}

/** Single bands that were found out of order and far from both neighbours. Labels look alike, so that is by chance. */
function strays(found: Band[]): Band[] {
  const isFar = (one: Band, other: Band): boolean => Math.abs(one.shift - other.shift) > NEAR_SEARCH;
  const precedes = (one: Band, other: Band): boolean => one.top + one.shift < other.top + other.shift;
  const isStray = (band: Band, before: Band, after: Band): boolean =>
    isFar(band, before) && isFar(band, after) && !(precedes(before, band) && precedes(band, after));
  const lone: Band[] = [];
  let after: Band | undefined;
  for (const [index, band] of [...found.entries()].reverse()) {
    const before = found[index - 1];
    if (before && after && isStray(band, before, after)) lone.push(band);
    else after = band;
  }
  return lone;
}

function middleOf({ top, bottom }: Band): number {
  return Math.floor((top + bottom) / 2);
}

/** Those that it has on the page. */
function rowsOf({ top, bottom, shift }: Band): [from: number, to: number] {
  return [Math.max(0, top + shift), Math.max(0, bottom + shift)];
}

function* around(middle: number, reach: number): Generator<number> {
  yield middle;
  for (let step = 1; step <= reach; step++) yield* [middle + step, middle - step];
}

/** For each row of the page, the row of the reference that it stands for, or -1. */
export function rowMap(bands: Band[], expectedHeight: number, actualHeight: number): Int32Array {
  const rows = new Int32Array(actualHeight).fill(-1);
  const place = (top: number, bottom: number, shift: number): void => {
    for (let y = Math.max(0, top, -shift); y < Math.min(bottom, actualHeight - shift); y++) rows[y + shift] = y;
  };
  // The quiet rows between two bands are compared only if both have moved alike.
  let last = { bottom: 0, shift: 0 };
  for (const band of bands) {
    if (Math.abs(band.shift - last.shift) <= 2) place(last.bottom, band.top, last.shift);
    last = band;
  }
  place(last.bottom, expectedHeight, last.shift);
  for (const isFound of [false, true])
    for (const band of bands) if (band.isFound === isFound) place(band.top, band.bottom, band.shift);
  return rows;
}
