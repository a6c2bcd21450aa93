import { formatColor, parseColor } from '../../values/color.js';
import { readColor } from '../interpret/colors.js';
import type { Json } from '../read/css-value.js';

const WRAPPED = /\b(?:rgba?|hsla?)\(\s*(?:#\w+|\w+\([^()]*\))[^()]*\)/gi;

/** Tokens Studio's `rgba(#3366cc, 0.3)` as CSS, wherever in a value it stands. */
export function withoutWrappedColors(text: string): string {
  return text.replace(WRAPPED, (wrapped) => readColor(wrapped) ?? wrapped);
}

/** An object with a letter for each channel, such as `{ h, s, l }`. */
export function isChannels(value: Json): boolean {
  const keys = typeof value === 'object' ? Object.keys(value).filter((key) => key !== 'alpha') : [];
  return keys.length >= 3 && keys.every((key) => /^[abcghklmrsvwy]$/.test(key));
}

/** Style Dictionary's `{ h, s, l }`, `{ h, s, v }` and `{ r, g, b }` in percent, as CSS. Any other object stays. */
export function fromChannels(value: Record<string, Json>): Json {
  const { a = value.alpha ?? '1', h, s, l, v, r, g, b } = value;
  const keys = Object.keys(value).filter((key) => !/^(a|alpha)$/.test(key));
  const isInPercent = String(r).endsWith('%');
  const css = {
    hls: `hsl(${h} ${shareOf(s) * 100}% ${shareOf(l) * 100}% / ${a})`,
    hsv: `hwb(${h} ${(1 - shareOf(s)) * shareOf(v) * 100}% ${(1 - shareOf(v)) * 100}% / ${a})`,
    bgr: isInPercent ? `rgb(${r} ${g} ${b} / ${a})` : undefined,
  }[keys.sort().join('')];
  const color = css && parseColor(css);
  if (color) return formatColor(color);
  return keys.join('') === 'bgr' ? { ...value, a } : value;
}

/** Style Dictionary takes `0.5`, `50` and `"50%"` for the same share. */
function shareOf(channel: Json | undefined): number {
  const text = String(channel);
  const number = Number(text.replace(/%$/, ''));
  return text.endsWith('%') || number > 1 ? number / 100 : number;
}
