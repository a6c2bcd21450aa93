import { minBy, sumBy } from '../../model/collections.js';
import type { Allowed, BoxProperty, Stated, TokenGroup } from '../../model/design.js';
import { BORDER_WIDTHS, type Longhand, PADDINGS, RADII } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { collapseSides, expandSides, type Sides } from '../../values/css.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { paintOf } from '../scene/surfaces.js';
import { type Comparer, type Comparison, fitOf, oncePerStyle, type Setting, type Subject } from './comparison.js';
import { isOnScale, lengthContext, nearestLength } from './nearest.js';

interface FourSides {
  property: string;
  longhands: readonly Longhand[];
  group: TokenGroup;
  tolerance: number;
  /** What a side comes to on the screen, in pixels. */
  measure(css: string): number | undefined;
}

function compareSides(subject: Subject, allowed: Allowed, setting: Setting, sides: FourSides): Comparison | undefined {
  const written = sides.longhands.map((longhand) => subject.style[longhand]) as Sides;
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
    (nearest.distances[side] ?? 0) > 0.5 ? [{ property, from: subject.style[property], to: nearest.wanted[side] }] : [],
  );
  const context = lengthContext(subject, setting);
  return {
    element: subject.element,
    property: sides.property,
    fit: fitOf(Math.max(...nearest.distances), 0.5, sides.tolerance),
    current: collapseSides(expandSides(written.map(tidy).join(' ')) ?? (written.map(tidy) as Sides)),
    target: nearest.stated.range ? collapseSides(nearest.wanted) : nearest.stated.value,
    stated: nearest.stated,
    blames,
    isToken: blames.every(({ from }) => isOnScale(Number.parseFloat(from), setting.tokens(sides.group), context)),
  };
}

function tidy(css: string): string {
  const pixels = toPixels(css);
  return pixels === undefined ? css : pixels === 0 ? '0' : formatPixels(pixels);
}

const paddingComparer = (longhands: readonly Longhand[]): Comparer =>
  oncePerStyle((subject, allowed, setting) =>
    compareSides(subject, allowed, setting, {
      property: 'padding',
      longhands,
      group: 'spacing',
      tolerance: 2,
      measure: (css) => toPixels(css, lengthContext(subject, setting)),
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
export function drawnRadius(css: string, subject: Subject, setting: Setting): number | undefined {
  const { box } = subject.element;
  const shorter = Math.min(widthOf(box), heightOf(box));
  const radius = css.endsWith('%')
    ? (Number.parseFloat(css) / 100) * shorter
    : toPixels(css, lengthContext(subject, setting));
  return radius === undefined ? undefined : Math.min(radius, shorter / 2);
}

export const compareRadius: Comparer = (subject, allowed, setting) =>
  compareSides(subject, allowed, setting, {
    property: 'border-radius',
    longhands: RADII,
    group: 'radius',
    tolerance: 1,
    measure: (css) => drawnRadius(css, subject, setting),
  });

function compareOneLength(
  subject: Subject,
  property: string,
  longhands: Longhand[],
  nearest: { stated: Stated; distance: number },
  tolerance: number,
): Comparison {
  const { stated, distance } = nearest;
  const blames = longhands.map((longhand) => ({ property: longhand, from: subject.style[longhand], to: stated.value }));
  const current = blames[0]?.from ?? '';
  return {
    element: subject.element,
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
export const compareBorderWidth: Comparer = (subject, allowed, setting) => {
  const sides = BORDER_WIDTHS.filter((side) => subject.style[side] !== '0px');
  if (paintOf(subject.style).borders.length === 0 || !sides[0]) return undefined;
  const nearest = nearestLength(Number.parseFloat(subject.style[sides[0]]), allowed, lengthContext(subject, setting));
  return nearest && compareOneLength(subject, 'border-width', sides, nearest, 1);
};

/** Only a height that is written: any other follows from the text. */
export const compareHeight: Comparer = (subject, allowed, setting) => {
  if (!subject.style.height.endsWith('px')) return undefined;
  const nearest = nearestLength(heightOf(subject.element.box), allowed, lengthContext(subject, setting));
  return nearest && compareOneLength(subject, 'height', ['height'], nearest, 2);
};
