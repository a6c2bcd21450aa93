import { clampChroma, formatHex, interpolate, oklch, wcagContrast } from '../../values/culori.js';

export const READABLE = 4.5;

/** `share` of the way from one colour to another. */
export function mix(from: string, to: string, share: number): string {
  return formatHex(interpolate([from, to], 'oklab')(share));
}

/** White or black, whichever is easier to read on `ground`. */
export function inkOn(ground: string): string {
  return wcagContrast('#ffffff', ground) >= wcagContrast('#000000', ground) ? '#ffffff' : '#000000';
}

/** The nearest lighter or darker form of `color` that has this contrast on every ground. */
export function readable(color: string, grounds: string[], ratio = READABLE): string {
  const start = oklch(color);
  const step = inkOn(grounds[0] ?? '#ffffff') === '#ffffff' ? 0.02 : -0.02;
  let shade = color;
  for (let l = (start?.l ?? 0) + step; start && l >= 0 && l <= 1; l += step) {
    if (grounds.every((ground) => wcagContrast(shade, ground) >= ratio)) break;
    shade = formatHex(clampChroma({ ...start, l }, 'oklch'));
  }
  return shade;
}

/** A fill with its label and its states, which move away from the label so that it stays readable. */
export function primaryFamily(primary: string, label = inkOn(primary)): Record<string, string> {
  const away = inkOn(label);
  const towards = wcagContrast(primary, away) < 1.3 ? label : away;
  return {
    primary,
    'primary-hover': mix(primary, towards, 0.14),
    'primary-active': mix(primary, towards, 0.26),
    'on-primary': label,
  };
}
