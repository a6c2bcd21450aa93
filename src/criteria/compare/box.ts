import { minBy, sumBy } from '../../model/collections.js';
import type { Allowed, BoxProperty, Stated, TokenGroup } from '../../model/design.js';
import { BORDER_WIDTHS, type Longhand, PADDINGS, RADII } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { collapseSides, expandSides, type Sides } from '../../values/css.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { paintOf } from '../scene/surfaces.js';
import { type Comparer, type Comparison, fitOf, oncePerStyle, type Sample, type Standards } from './comparison.js';
import { isOnScale, lengthContext, nearestLength } from './nearest.js';

interface FourSides {
  property: string;
  longhands: readonly Longhand[];
  group: TokenGroup;
  tolerance: number;
  /** What a side comes to on the screen, in pixels. */
  measure(css: string): number | undefined;
}

function compareSides(
  sample: Sample,
  allowed: Allowed,
  standards: Standards,
  sides: FourSides,
): Comparison | undefined {
  const written = sides.longhands.map((longhand) => sample.style[longhand]) as Sides;
  const candidates = allowed.flatMap((stated) => {
    const ends = (stated.range ?? [stated.value]).map(expandSides);
    const away = (end: Sides | undefined): number =>
      sumBy(written.keys(), (side) =>
        Math.abs((sides.measure(end?.[side] ?? '') ?? 0) - (sides.measure(written[side] ?? '') ?? 0)),
      );
    const wanted = minBy(ends, away);
    const distances = written.map((css, side) => {
      const actual = sides.measure(css);
      const bounds = ends.map((end) => sides.measure(end?.[side] ?? '') ?? Number.NaN);
      return actual === undefined ? 0 : Math.max(0, Math.min(...bounds) - actual, actual - Math.max(...bounds));
    });
    return wanted && !distances.some(Number.isNaN) ? [{ stated, wanted, distances }] : [];
  });
  const nearest = minBy(candidates, ({ distances }) => Math.max(...distances));
  if (!nearest) return undefined;

  const blames = sides.longhands.flatMap((property, side) =>
    (nearest.distances[side] ?? 0) > 0.5 ? [{ property, from: sample.style[property], to: nearest.wanted[side] }] : [],
  );
  const context = lengthContext(sample, standards);
  return {
    element: sample.element,
    property: sides.property,
    fit: fitOf(Math.max(...nearest.distances), 0.5, sides.tolerance),
    current: collapseSides(expandSides(written.map(tidy).join(' ')) ?? (written.map(tidy) as Sides)),
    target: nearest.stated.range ? collapseSides(nearest.wanted) : nearest.stated.value,
    stated: nearest.stated,
    blames,
    isToken: blames.every(({ from }) => isOnScale(Number.parseFloat(from), standards.tokens(sides.group), context)),
  };
}

function tidy(css: string): string {
  const pixels = toPixels(css);
  return pixels === undefined ? css : pixels === 0 ? '0' : formatPixels(pixels);
}

const paddingComparer = (longhands: readonly Longhand[]): Comparer =>
  oncePerStyle((sample, allowed, standards) =>
    compareSides(sample, allowed, standards, {
      property: 'padding',
      longhands,
      group: 'spacing',
      tolerance: 2,
      measure: (css) => toPixels(css, lengthContext(sample, standards)),
    }),
  );

export const PADDING_COMPARERS = Object.entries({
  padding: paddingComparer(PADDINGS),
  'padding-block': paddingComparer(['padding-top', 'padding-bottom']),
  'padding-inline': paddingComparer(['padding-left', 'padding-right']),
  'padding-top': paddingComparer(['padding-top']),
  'padding-bottom': paddingComparer(['padding-bottom']),
}) as [BoxProperty, Comparer][];

/** Every radius of half the shorter side or more draws the same pill. */
export function drawnRadius(css: string, sample: Sample, standards: Standards): number | undefined {
  const { box } = sample.element;
  const shorter = Math.min(widthOf(box), heightOf(box));
  const radius = css.endsWith('%')
    ? (Number.parseFloat(css) / 100) * shorter
    : toPixels(css, lengthContext(sample, standards));
  return radius === undefined ? undefined : Math.min(radius, shorter / 2);
}

export const compareRadius: Comparer = (sample, allowed, standards) =>
  compareSides(sample, allowed, standards, {
    property: 'border-radius',
    longhands: RADII,
    group: 'radius',
    tolerance: 1,
    measure: (css) => drawnRadius(css, sample, standards),
  });

function compareOneLength(
  sample: Sample,
  property: string,
  longhands: Longhand[],
  nearest: { stated: Stated; distance: number },
  tolerance: number,
): Comparison {
  const { stated, distance } = nearest;
  const blames = longhands.map((longhand) => ({ property: longhand, from: sample.style[longhand], to: stated.value }));
  const current = blames[0]?.from ?? '';
  return {
    element: sample.element,
    property,
    fit: fitOf(distance, 0.6, tolerance),
    current,
    target: stated.value,
    stated,
    blames,
    isToken: false,
  };
}

/** A missing border is the business of its colour. */
export const compareBorderWidth: Comparer = (sample, allowed, standards) => {
  const sides = BORDER_WIDTHS.filter((side) => sample.style[side] !== '0px');
  if (paintOf(sample.style).borders.length === 0 || !sides[0]) return undefined;
  const nearest = nearestLength(Number.parseFloat(sample.style[sides[0]]), allowed, lengthContext(sample, standards));
  return nearest && compareOneLength(sample, 'border-width', sides, nearest, 1);
};

/** Only a height that is written: any other follows from the text. */
export const compareHeight: Comparer = (sample, allowed, standards) => {
  if (!sample.style.height.endsWith('px')) return undefined;
  const nearest = nearestLength(heightOf(sample.element.box), allowed, lengthContext(sample, standards));
  return nearest && compareOneLength(sample, 'height', ['height'], nearest, 2);
};
