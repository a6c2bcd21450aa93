import { formatColor, parseColor } from './color.js';
import { formatHex, formatRgb } from './culori.js';
import { formatPixels, toPixels } from './length.js';

const COLOR_FUNCTION = /\b(?:(?:ok)?lab|lch|color)\([^()]*\)/g;
const CALCULATION = /\bcalc\((?:[^()]|\([^()]*\))*\)/g;
/** What a browser makes of `calc(infinity * 1px)`, which is Tailwind's `rounded-full`. */
const ENDLESS = /\b(\d{8}|[\d.]+e\+\d+)px/g;

/** A value as a person reads it: no `lab()` for a colour, and no `calc()` for a length. */
export function readable(css: string): string {
  return css
    .replace(COLOR_FUNCTION, (written) => {
      const color = parseColor(written);
      return color
        ? formatColor(parseColor((color.alpha ?? 1) < 1 ? formatRgb(color) : formatHex(color)) ?? color)
        : written;
    })
    .replace(ENDLESS, '9999px')
    .replace(CALCULATION, (written) => {
      const pixels = toPixels(written);
      return pixels === undefined ? written : formatPixels(pixels);
    });
}
