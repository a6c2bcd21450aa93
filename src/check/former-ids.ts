import type { Gap } from '../model/result.js';
import { formatColor, parseColor } from '../values/color.js';
import { formatHex, formatRgb } from '../values/culori.js';

type Named = Pick<Gap, 'id' | 'rule' | 'property' | 'state'>;

/** Rules that version 1 of gap ids lacks. What they report was then a stray value, or nothing. */
const NEWER_RULES = /^(part-style|banned-effect)$/;
/** Rules whose ids hold the role or variant that an element was taken for. */
const BY_IDENTITY = /^(component-color|component-style|heading-style|role-color|transition)(\/|$)/;
const WIDE_GAMUT_COLOR = /\b(?:(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;

/**
 * An id with its colours in sRGB. A dev server serves Tailwind's `oklch()` where a build serves `lab()`, and both must
 * give one id. Baselines and waivers may still hold either notation.
 */
export function withPlainColors(id: string): string {
  return id.replace(WIDE_GAMUT_COLOR, (written) => {
    const color = parseColor(written);
    const clipped = color && parseColor((color.alpha ?? 1) < 1 ? formatRgb(color) : formatHex(color));
    return clipped ? formatColor(clipped) : written;
  });
}

/**
 * The gaps that had the id `stored` in version 1, and have another now: the same value of the same property, on an
 * element that is now recognised as something else. While a gap still has that id, only the newer rules can share it.
 */
export function renamedFrom(stored: string, gaps: Named[]): string[] {
  const isInUse = gaps.some(({ id }) => id === stored);
  return gaps
    .filter(({ rule }) => NEWER_RULES.test(rule) || (!isInUse && (BY_IDENTITY.test(rule) || BY_IDENTITY.test(stored))))
    .filter((gap) => gap.id !== stored && hasSameValue(stored, gap))
    .map(({ id }) => id);
}

/** Whether a gap is about the same value as the id `stored`. A scale's gap names one side of `padding: 8px 30px`. */
export function hasSameValue(stored: string, { id, property, state }: Named): boolean {
  const key = `/${state ? `${property}:${state}` : property}/`;
  const [before, now] = [stored, id].map((one) => (one.includes(key) ? one.slice(one.indexOf(key) + key.length) : ''));
  if (!before || !now) return false;
  const hasSides = property === 'padding' || property === 'border-radius';
  return before === now || (hasSides && (now.split(' ').includes(before) || before.split(' ').includes(now)));
}
