import type { Color } from 'culori';
import { memoizeWeakly } from '../model/collections.js';
import { differenceCiede2000, formatCss, formatHex, lab65, parse, rgb } from './culori.js';
import { remember } from './remember.js';

export type { Color };

const ciede2000 = differenceCiede2000();
const toLab = memoizeWeakly((color: Color) => lab65(color));
const BARE_HEX = /^[0-9a-f]+$/i;

/** A colour in any CSS notation. culori alone would also take `700` for one. */
export const parseColor = remember((css): Color | undefined => {
  const text = css.trim().toLowerCase();
  if (BARE_HEX.test(text)) return undefined;
  try {
    return parse(text);
  } catch {
    // culori throws on some malformed functions, such as rgb(1px 2 3).
    return undefined;
  }
});

export function alphaOf(color: Color): number {
  return color.alpha ?? 1;
}

/** CIEDE2000. Opacity plays no part. */
export function deltaE(a: Color, b: Color): number {
  return ciede2000(toLab(a), toLab(b));
}

/** Lower-case hex for an opaque sRGB colour, `rgba()` for a translucent one, else its own notation. */
export const formatColor = memoizeWeakly((color: Color): string => {
  const alpha = Number(alphaOf(color).toFixed(2));
  if (alpha === 0) return 'transparent';
  const { r, g, b } = rgb(color);
  if ([r, g, b].some((channel) => channel < -0.005 || channel > 1.005)) {
    return formatCss(color).replace(/\d+\.\d{5,}/g, (digits) => String(Number(Number(digits).toFixed(4))));
  }
  if (alpha === 1) return formatHex(color);
  return `rgba(${[r, g, b].map((channel) => Math.round(Math.min(1, Math.max(0, channel)) * 255)).join(', ')}, ${alpha})`;
});

/** What shows when `top` is painted on the opaque `bottom`. */
export function paintOver(top: Color, bottom: Color): Color {
  const [front, back, alpha] = [rgb(top), rgb(bottom), alphaOf(top)];
  const mix = (channel: 'r' | 'g' | 'b'): number => front[channel] * alpha + back[channel] * (1 - alpha);
  return { mode: 'rgb', r: mix('r'), g: mix('g'), b: mix('b') };
}
