import { sumBy } from '../../model/collections.js';
import { TOLERANCE } from '../elements/blocks.js';
import type { Alignment, Band } from './align.js';
import type { PixelBench } from './bench.js';

/** Less than this much height is a line or two, and more is a section. */
const SECTION_HEIGHT = 64;
const LEAST_HEIGHT = 12;
const START: Band = { top: 0, bottom: 0, shift: 0, isFound: true };

/** Where the page has a band. */
const topOf = ({ top, shift }: Band): number => top + shift;
const bottomOf = ({ bottom, shift }: Band): number => bottom + shift;

const spanOf = (some: Band[]): number => (some.at(-1)?.bottom ?? 0) - (some[0]?.top ?? 0);
export const heightOf = (some: Band[]): number => sumBy(some, ({ top, bottom }) => bottom - top);

/**
 * Names each place where the page gets out of step with the image: something is missing, extra, out of
 * order or merely shifted. Returns the bands that the page has a place for.
 */
export function chargeBands(bench: PixelBench, { bands, shown, unclaimed }: Alignment): Band[] {
  const { expected, actual, ledger } = bench;
  const absent = new Set<Band>();
  const anchors = bands.filter(({ isFound }) => isFound);
  chargeOrder(bench, anchors);
  const end = { ...START, top: expected.height, bottom: expected.height, shift: actual.height - expected.height };
  const onPage = [START, ...anchors.toSorted((a, b) => topOf(a) - topOf(b)), end];
  const previous = new Map(onPage.map((band, index) => [band, onPage[index - 1] ?? START]));
  const next = new Map(onPage.map((band, index) => [band, onPage[index + 1] ?? end]));
  const busyRows = (from: number, to: number): number =>
    sumBy(shown, ({ top, bottom }) => Math.max(0, Math.min(bottom, to) - Math.max(top, from)));
  let last = START;
  let lost: Band[] = [];

  for (const [index, band] of [...bands, end].entries()) {
    if (!band.isFound) lost.push(band);
    if (!band.isFound) continue;
    const step = band.shift - last.shift;
    const [from, to] = [bottomOf(last), topOf(band)];
    const span = spanOf(lost);
    const added = unclaimed.filter(({ top, bottom }) => top >= from && bottom <= to);
    const identity = `band-${index - lost.length + 1}`;
    const isInStep = band !== end && previous.get(band) === last;
    // Next to a block that has moved, the lost bands may follow one neighbour or precede the other.
    const stretches = [
      [from, topOf(next.get(last) ?? end)],
      [bottomOf(previous.get(band) ?? START), to],
    ] as const;
    const room = Math.max(...stretches.map(([top, bottom]) => bottom - top));
    const isGone = (): boolean =>
      band.top - last.bottom - room >= span * 0.6 ||
      stretches.every(([top, bottom]) => busyRows(top, bottom) < span / 4);
    const element = (): ReturnType<PixelBench['elementFrom']> => bench.elementFrom(from);

    if (lost[0] && span >= LEAST_HEIGHT && added.length < lost.length && isGone()) {
      for (const gone of lost) absent.add(gone);
      const target = `rows ${lost[0].top}–${lost[0].top + span} of ${bench.name}`;
      const [severity, role] =
        span >= SECTION_HEIGHT ? (['blocker', 'section'] as const) : (['major', 'block'] as const);
      bench.charge('missing', element(), 0, {
        severity,
        role,
        current: 'missing',
        target,
        identity,
        note: 'it belongs before this',
      });
    } else if (isInStep && Math.abs(step) > Math.max(TOLERANCE, leewayOf(lost, shown, from, to))) {
      const isExtra = step > 0 && added.length > lost.length;
      const current = isExtra ? `${step}px of content` : `${Math.abs(step)}px too ${step > 0 ? 'low' : 'high'}`;
      const shifted = element();
      const blames = isExtra ? [] : [{ property: 'margin-top', from: shifted.style['margin-top'] }];
      const target = isExtra ? 'not in the reference' : 'in place';
      bench.charge(isExtra ? 'extra' : 'layout', shifted, 100, {
        property: blames[0]?.property ?? '',
        current,
        target,
        identity,
        blames,
      });
    }
    [last, lost] = [band, []];
  }

  const present = bands.filter((band) => !absent.has(band));
  const credit = bands.length > 0 ? heightOf(present) / heightOf(bands) : 1;
  for (const rule of ['missing', 'order', 'extra'] as const) ledger.weigh(rule, 'bands', expected.height, credit);
  return present;
}

/**
 * How far the rows that differ, between `from` and `to` on the page, may have pushed what follows. They have a gap of
 * their own. Text that has grown brings its leading along, which shows no ink.
 */
function leewayOf(lost: Band[], shown: Band[], from: number, to: number): number {
  const instead = shown.filter(({ top, bottom }) => top >= from && bottom <= to);
  const growth = Math.max(...[spanOf, heightOf].map((measure) => Math.abs(measure(instead) - measure(lost))));
  return Math.min(spanOf(lost), 2 * growth + LEAST_HEIGHT);
}

function moveTogether(band: Band, other?: Band): boolean {
  return other !== undefined && Math.abs(band.shift - other.shift) <= TOLERANCE;
}

function chargeOrder(bench: PixelBench, anchors: Band[]): void {
  const index = anchors.findIndex((band, at) => {
    const before = anchors[at - 1];
    if (!before || bottomOf(band) > topOf(before)) return false;
    // One line may be found in the wrong place by chance. Two that have moved together are not.
    return moveTogether(band, anchors[at + 1]) && moveTogether(before, anchors[at - 2]);
  });
  const band = anchors[index];
  if (!band) return;
  const current = `at row ${topOf(band)}`;
  const element = bench.elementOver({ left: 0, right: bench.actual.width, top: topOf(band), bottom: bottomOf(band) });
  bench.charge('order', element, 100, {
    severity: 'blocker',
    role: 'section',
    current,
    target: `at row ${band.top}`,
    identity: `band-${index + 1}`,
  });
}
