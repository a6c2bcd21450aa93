import type { Change } from '../../../model/result.js';
import { type Color, deltaE, parseColor } from '../../../values/color.js';
import { hsl, oklch, rgb } from '../../../values/culori.js';

const round = (value: number, digits: number): number => Number(value.toFixed(digits));

const NOTATIONS: Record<string, (color: Color) => (string | number)[]> = {
  rgb(color) {
    const { r, g, b } = rgb(color);
    return [r, g, b].map((channel) => Math.round(channel * 255));
  },
  hsl(color) {
    const { h = 0, s, l } = hsl(color);
    return [round(h, 1), `${round(s * 100, 1)}%`, `${round(l * 100, 1)}%`];
  },
  oklch(color) {
    const { l, c, h = 0 } = oklch(color);
    return [round(l, 4), round(c, 4), round(h, 2)];
  },
};

/** For a custom property that holds bare channels, as in `hsl(var(--brand))`: the target in the same form. */
export function asChannels(written: string, change: Change): string | undefined {
  const [from, to] = [parseColor(change.from), parseColor(change.to)];
  if (!from || !to) return undefined;
  const notation = Object.entries(NOTATIONS).find(([name]) => {
    const color = parseColor(`${name}(${written})`);
    return color && deltaE(color, from) < 1;
  });
  return notation?.[1](to).join(written.includes(',') ? ', ' : ' ');
}
