import { minBy } from '../../model/collections.js';
import type { Allowed, Stated } from '../../model/design.js';
import { type LengthContext, toPixels } from '../../values/length.js';
import type { Setting, Subject } from './comparison.js';

export interface Nearest {
  stated: Stated;
  distance: number;
}

/** The allowed value nearest to a number. One within a stated range is at no distance. */
export function nearestNumber(
  actual: number,
  allowed: Allowed,
  toNumber: (css: string) => number | undefined,
): Nearest | undefined {
  const candidates = allowed.flatMap((stated) => {
    const value = toNumber(stated.value);
    if (value === undefined) return [];
    const ends = stated.range?.map((end) => toNumber(end) ?? value) ?? [value];
    const isWithin = actual >= Math.min(...ends) && actual <= Math.max(...ends);
    return [{ stated, distance: isWithin ? 0 : Math.abs(actual - value) }];
  });
  return minBy(candidates, ({ distance }) => distance);
}

export function nearestLength(actual: number, allowed: Allowed, context: LengthContext): Nearest | undefined {
  return nearestNumber(actual, allowed, (css) => toPixels(css, context));
}

export function lengthContext(
  { style, width }: Pick<Subject, 'width'> & Partial<Subject>,
  { rootFontSize }: Setting,
): LengthContext {
  return {
    viewportWidth: width,
    fontSize: style && Number.parseFloat(style['font-size']),
    // With the 62.5% trick the page's rem is 10px, but the design's author meant the usual 16.
    rootFontSize: rootFontSize < 12 ? undefined : rootFontSize,
  };
}

export function isOnScale(pixels: number, scale: Allowed, context: LengthContext): boolean {
  return (nearestLength(pixels, scale, context)?.distance ?? 1) <= 0.5;
}
