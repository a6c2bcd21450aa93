import type { Blame } from '../criteria/finding.js';
import { PALETTE } from '../design/words/tailwind-theme.js';
import { toPixels } from '../values/length.js';
import { parseUtility } from './utilities.js';
import { spellsOut } from './variables.js';

/** How the source gives a value. */
export type Writing =
  /** Spelled out, as in `13px` or Tailwind's `p-[13px]`. */
  | { as: 'literal' }
  /** Through a variable, a theme or a class of the theme. */
  | { as: 'token' }
  /** As a shade of a framework's own palette, such as `blue-500`. */
  | { as: 'shade'; name: string }
  /** As so many units, as in `p-1.5`. `units` has what the unit may be, in pixels. */
  | { as: 'multiple'; units: number[] }
  /** Not at all: a library chose it. */
  | { as: 'default' };

const HUES = [...Object.keys(PALETTE), 'grey', 'grape', 'dark', 'brown', '(deep|light)[a-z]+', 'bluegrey'];
const SHADE = new RegExp(`^(black|white|(${HUES.join('|')})[-.[]A?\\d+\\]?)$`, 'i');
const SPACING = /^(padding|margin)|gap$/;

/** `blue-500` of Tailwind, `blue.5` of Mantine and Chakra, and `blue[500]` of MUI. */
export const isShade = (name: string): boolean => SHADE.test(name);

/** Undefined for a keyword, a share of something else, and whatever else no token would stand for. */
export function writingOfValue(value: string, blame: Blame): Writing | undefined {
  if (spellsOut(value, blame)) return { as: 'literal' };
  return /var\(|[$@][\w{]|theme\(|--spacing\(|\w\.[a-z-]+\(/.test(value) ? { as: 'token' } : undefined;
}

export function writingOfClass(name: string, blame: Blame): Writing | undefined {
  const { prefix, value } = parseUtility(name);
  const key = value.replace(/\/[^/()]*$/, '');
  if (key.endsWith(']')) return { as: /--|theme\(|inherit|currentcolor/i.test(key) ? 'token' : 'literal' };
  if (!prefix) return undefined;
  if (isShade(key)) return { as: 'shade', name: key };
  return multiplesOf([Number(key)], blame, 2) ?? { as: 'token' };
}

/** A spacing that is written as a count of some unit. With `parts` of 2 a count may be a half, and with 4 a quarter. */
export function multiplesOf(counts: number[], { property, from }: Blame, parts: number): Writing | undefined {
  const steps = counts.filter((count) => count && Number.isInteger(count * parts));
  if (steps.length === 0 || !SPACING.test(property)) return undefined;
  return { as: 'multiple', units: steps.map((count) => Math.abs((toPixels(from) ?? 0) / count)) };
}
