import { memoize, minBy } from '../../model/collections.js';
import type { Allowed, Stated } from '../../model/design.js';
import { alphaOf, type Color, deltaE, formatColor, parseColor } from '../../values/color.js';
import { remember } from '../../values/remember.js';

/** Up to this ΔE two colours are the same. */
export const SAME_COLOR = 1;
/** From this ΔE on, they are different colours. */
export const OTHER_COLOR = 4;
/** How far the colour of a role or component may be from the design's. */
export const ROLE_TOLERANCE = 2;
/** Fewer colours than this are no palette. */
export const LEAST_PALETTE = 5;

export interface ColorMatch {
  stated: Stated;
  distance: number;
  /** The design's colour, at the page's opacity where that is lower. */
  target: string;
}

/** The nearest of the design's colours to any colour of the page. */
export type Palette = (css: string) => ColorMatch | undefined;

export function paletteOf(allowed: Allowed): Palette {
  const colors = allowed.flatMap((stated) => {
    const color = parseColor(stated.value);
    return color && alphaOf(color) > 0 ? [{ stated, color }] : [];
  });
  return memoize((css) => {
    const used = parseColor(css);
    if (!used) return undefined;
    const nearest = minBy(colors, ({ color, stated }) => distanceTo(color, used) + (stated.certain ? 0 : 0.01));
    if (!nearest) return undefined;
    const alpha = Math.min(alphaOf(used), alphaOf(nearest.color));
    return {
      stated: nearest.stated,
      distance: distanceTo(nearest.color, used),
      target: formatColor({ ...nearest.color, alpha }),
    };
  });
}

/** A token at lower opacity is still that token. A faint black for shadows doesn't make solid black one. */
function distanceTo(token: Color, used: Color): number {
  const excessOpacity = Math.max(0, alphaOf(used) - alphaOf(token) - 0.05);
  return deltaE(token, used) + excessOpacity * 50;
}

export function isInPalette(palette: Palette, css: string): boolean {
  return (palette(css)?.distance ?? Number.POSITIVE_INFINITY) <= SAME_COLOR;
}

/** Full credit up to ΔE 1, and none from 4. */
export function colorCredit(distance: number): number {
  return Math.min(1, Math.max(0, (OTHER_COLOR - distance) / (OTHER_COLOR - SAME_COLOR)));
}

export const displayColor = remember((css): string => {
  const color = parseColor(css);
  return color ? formatColor(color) : css;
});
