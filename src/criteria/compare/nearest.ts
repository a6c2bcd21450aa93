import type { Allowed, Stated } from '../../model/design.js';
import { type LengthContext, toPixels } from '../../values/length.js';
import type { Sample, Standards } from './comparison.js';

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
  let nearest: Nearest | undefined;
  for (const stated of allowed) {
    const value = toNumber(stated.value);
    if (value === undefined) continue;
    const ends = stated.range?.map((end) => toNumber(end) ?? value);
    const isWithin = ends && actual >= Math.min(...ends) && actual <= Math.max(...ends);
    const distance = isWithin ? 0 : Math.abs(actual - value);
    if (!nearest || distance < nearest.distance) nearest = { stated, distance };
  }
  return nearest;
}

export function nearestLength(actual: number, allowed: Allowed, context: LengthContext): Nearest | undefined {
  return nearestNumber(actual, allowed, (css) => toPixels(css, context));
}

export function lengthContext(
  { style, width }: Pick<Sample, 'width'> & Partial<Sample>,
  { rootFontSize }: Standards,
): LengthContext {
  return {
    viewportWidth: width,
    fontSize: style && Number.parseFloat(style['font-size']),
    rootFontSize,
  };
}

export function isOnScale(pixels: number, scale: Allowed, context: LengthContext): boolean {
  return (nearestLength(pixels, scale, context)?.distance ?? 1) <= 0.5;
}
