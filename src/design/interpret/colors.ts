import type { Mode } from 'culori';
import { alphaOf, type Color, formatColor, parseColor } from '../../values/color.js';
import { splitLayers } from '../../values/css.js';
import { interpolateWithPremultipliedAlpha } from '../../values/culori.js';

const MIX_SPACES: Record<string, Mode> = {
  srgb: 'rgb',
  'srgb-linear': 'lrgb',
  'display-p3': 'p3',
  xyz: 'xyz65',
  hsl: 'hsl',
  hwb: 'hwb',
  lab: 'lab',
  lch: 'lch',
  oklab: 'oklab',
  oklch: 'oklch',
};

const NUMBER = String.raw`(\d{0,3}\.?\d+(?:%|deg)?)`;
const CHANNELS = new RegExp(
  String.raw`^[\s(]*(?:RGB:?\s)?${NUMBER},?\s+${NUMBER},?\s+${NUMBER}(\s*/\s*[\d.]+%?)?(?=\s*(?:$|[;)(—–#]|-\s))`,
);

/** A relative colour that changes only the opacity. */
const FADED = /^\w+\(from (#\w+|\w+(?:\([^()]*\))?) (?:r g b|h s l|l c h|l a b) ?\/ ?(\d*\.?\d+%?)\)$/;

/** A colour as CSS that culori reads: `color-mix()` is worked out, hex is lower case. */
export function readColor(css: string): string | undefined {
  const text = css
    .trim()
    .toLowerCase()
    .replace(/\s*\/\s*<alpha-value>/, '');
  // A variable that already holds a whole colour is often wrapped again: rgba(var(--ink), 0.5).
  const [, inner, alpha = '1'] =
    /^(?:rgba?|hsla?|oklch)\(\s*(#\w+|\w+\([^()]*\))\s*(?:[,/]\s*([\d.]+%?)\s*)?\)$/.exec(text) ?? [];
  if (inner) return withAlpha(inner, toFraction(alpha));
  const [, origin, opacity = ''] = FADED.exec(text) ?? [];
  const faded = origin && parseColor(origin);
  if (faded) return formatColor({ ...faded, alpha: toFraction(opacity) });
  if (text.startsWith('color-mix(')) {
    const mixed = mix(text.slice('color-mix('.length, -1));
    return mixed && formatColor(mixed);
  }
  const spaced = text.replace(/,\s*([\d.]+%?)\s*\)$/, ' / $1)');
  return [text, spaced, text.replaceAll(',', ' ')].find((spelling) => parseColor(spelling));
}

function toFraction(alpha: string): number {
  return Number.parseFloat(alpha) / (alpha.endsWith('%') ? 100 : 1);
}

export function withAlpha(css: string, alpha: number): string | undefined {
  const color = parseColor(css);
  return color && formatColor({ ...color, alpha: alphaOf(color) * alpha });
}

/** Three numbers at the start of a text. */
export function leadingChannels(text: string): string | undefined {
  return CHANNELS.exec(text)?.[0].replace(/^[\s(]+/, '');
}

/** `215 30% 20%` is HSL, `0.4 0.1 250` OKLCH and `12 140 99` RGB. */
export function colorOfChannels(channels: string): string | undefined {
  const [, first = '', second = '', third = '', alpha = ''] = CHANNELS.exec(channels) ?? [];
  const isOklch = (first.endsWith('%') || Number(first) <= 1) && Number(second) <= 0.5 && /[.%]/.test(first + second);
  const isRgb = [first, second, third].every((channel) => /^\d+$/.test(channel) && Number(channel) <= 255);
  const space = second.endsWith('%') && third.endsWith('%') ? 'hsl' : isOklch ? 'oklch' : isRgb ? 'rgb' : undefined;
  return space && readColor(`${space}(${first} ${second} ${third}${alpha})`);
}

function mix(args: string): Color | undefined {
  const parts = splitLayers(args);
  const space = parts[0]?.[0] === 'in' ? MIX_SPACES[parts.shift()?.[1] ?? ''] : 'oklab';
  const [first, second] = parts.map((words) => {
    const share = words.find((word) => word.endsWith('%'));
    const color = parseColor(readColor(words.find((word) => word !== share) ?? '') ?? '');
    return { color, share: share ? Number.parseFloat(share) : undefined };
  });
  if (typeof space !== 'string' || !first?.color || !second?.color) return undefined;
  const firstShare = first.share ?? 100 - (second.share ?? 50);
  const total = firstShare + (second.share ?? 100 - firstShare);
  if (!(total > 0)) return undefined;
  const mixed = interpolateWithPremultipliedAlpha([first.color, second.color], space)(1 - firstShare / total);
  return { ...mixed, alpha: alphaOf(mixed) * Math.min(1, total / 100) };
}
