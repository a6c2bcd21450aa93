import { type Color, formatColor, parseColor } from '../../values/color.js';
import { converter, interpolate } from '../../values/culori.js';
import { readColor } from '../interpret/colors.js';

/** Tokens Studio's `modify`, with its references resolved. */
export type Modifier = Partial<Record<'type' | 'value' | 'space' | 'color', string>>;

/** For each colour space, the channels that lightening and darkening move, and what they move towards. */
const SPACES = {
  srgb: { mode: 'rgb', lighten: { r: 1, g: 1, b: 1 }, darken: { r: 0, g: 0, b: 0 } },
  p3: { mode: 'p3', lighten: { r: 1, g: 1, b: 1 }, darken: { r: 0, g: 0, b: 0 } },
  hsl: { mode: 'hsl', lighten: { l: 1 }, darken: { l: 0 } },
  lch: { mode: 'lch', lighten: { l: 100, c: 0 }, darken: { l: 0, c: 0 } },
} as const;

/** Undefined for a modifier that Tokens Studio doesn't have, or for a value that is no colour. */
export function modified(
  css: string,
  { type, value, space = 'srgb', color: second = '' }: Modifier,
): string | undefined {
  const [color, other] = [css, second].map((text) => parseColor(readColor(text) ?? ''));
  const amount = Math.min(1, Math.max(0, Number(value)));
  if (!color || Number.isNaN(amount) || !Object.hasOwn(SPACES, space)) return undefined;
  const { mode, ...ends } = SPACES[space as keyof typeof SPACES];
  if (type === 'alpha') return formatColor({ ...color, alpha: amount });
  if (type === 'mix') return other && formatColor(interpolate([color, other], mode)(amount));
  if (type !== 'lighten' && type !== 'darken') return undefined;
  const start = converter(mode)(color);
  const moved = Object.entries(ends[type]).map(([channel, end]) => {
    const from = Number(Reflect.get(start, channel));
    return [channel, from + (end - from) * amount];
  });
  return formatColor({ ...start, ...Object.fromEntries(moved) } as Color);
}
