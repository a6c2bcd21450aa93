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
  const claimed = new Uint8Array(actual.height);
  /** It stops counting at `limit`. With an infinite shift, it is the band's own contrast. */
  const difference = ({ top, bottom }: Band, shift: number, limit = Number.POSITIVE_INFINITY): number => {
    let total = 0;
    for (let y = top; y < bottom && total < limit; y++)
      for (let column = 0; column < COLUMNS; column++)
        total += Math.abs(wanted.edge(y, column) - found.edge(y + shift, column));
    return total;
  };
  const settle = (band: Band, shifts: Iterable<number>): void => {
    let best = difference(band, Number.POSITIVE_INFINITY) * LIKENESS;
    for (const shift of shifts) {
      const middle = Math.floor((band.top + band.bottom) / 2) + shift;
      const apart = claimed[middle] === 0 ? difference(band, shift, best) : best;
      // A later candidate is further away, and must be clearly better.
      if (apart < best * (band.isFound ? 0.8 : 1)) [best, band.shift, band.isFound] = [apart, shift, true];
    }
  };
  const claim = ({ top, bottom, shift }: Band): void =>
    void claimed.fill(1, Math.max(0, top + shift), Math.max(0, bottom + shift));

  const telling = bands.filter(({ top, bottom }) => bottom - top >= TELLING_HEIGHT);
  let shift = 0;
  for (const band of telling) {
    // Rows of cards look alike, so one that is only roughly here may be better matched close by.
    settle(band, around(shift, NEAR_SEARCH));
    if (!band.isFound) settle(band, around(shift, FARTHEST_SEARCH));
    if (band.isFound) claim(band);
    if (band.isFound) shift = band.shift;
  }
  const anchors = bands.filter(({ isFound }) => isFound);
  let next = 0;
  for (const band of bands) {
    if (band === anchors[next]) next++;
    if (band.isFound) continue;
    band.shift = anchors[next - 1]?.shift ?? 0;
    settle(band, [...around(band.shift, 1), ...around(anchors[next]?.shift ?? band.shift, 1)]);
    if (band.isFound) claim(band);
  }
  const shown = found.bands();
  const unclaimed = shown.filter(
    ({ top, bottom }) => bottom - top >= TELLING_HEIGHT && !claimed.subarray(top, bottom).includes(1),
  );
  return { bands, shown, unclaimed };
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
