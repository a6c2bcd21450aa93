import { SAME_COLOR } from '../../criteria/scene/palette.js';
import { alphaOf, deltaE, parseColor } from '../../values/color.js';
import { oklch, wcagContrast } from '../../values/culori.js';
import type { Draft, Look } from './draft.js';
import { freeName } from './names.js';
import { sift, type Tally, tally, type Use } from './tally.js';

export interface PaintUse extends Use {
  as: 'text' | 'surface' | 'line' | 'shape';
}

const MOST_COLORS = 32;
/** Below this chroma a colour is a grey, warm or cool. */
const LEAST_CHROMA = 0.06;
/** Where each name's hues end, in oklch. */
const HUES = { pink: 10, red: 40, orange: 75, yellow: 115, green: 170, teal: 220, blue: 280, violet: 325 };

export function isColourful(css: string): boolean {
  return (oklch(css)?.c ?? 0) >= LEAST_CHROMA;
}

/** Whether `other` is `token` to the eye, perhaps at a lower opacity. */
function covers(token: string, other: string): boolean {
  const [a, b] = [parseColor(token), parseColor(other)];
  return a !== undefined && b !== undefined && alphaOf(b) <= alphaOf(a) + 0.05 && deltaE(a, b) <= SAME_COLOR;
}

/**
 * Clusters the colours in use by ΔE, and names them. `named` holds those whose role is known, and `needed`
 * others that stay however rare they are.
 */
export function namePalette(uses: PaintUse[], named: Record<string, string>, needed: string[]): Draft['colors'] {
  const known = Object.values(named);
  const isNeeded = (value: string): boolean => [...known, ...needed].some((other) => covers(value, other));
  const kept = sift(uses, { most: MOST_COLORS, isSame: covers, isNeeded });
  const isCovered = ({ value }: Tally): boolean =>
    known.some((other) => covers(other, value)) ||
    kept.some((other) => other.value !== value && covers(other.value, value) && !covers(value, other.value));

  const others: Draft['colors'] = {};
  for (const color of kept.filter((one) => !isCovered(one))) {
    others[freeName({ ...named, ...others }, ...namesFor(color, named.canvas ?? '#ffffff'))] = color.value;
  }
  const inOrder = Object.entries(others).sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
  return { ...named, ...Object.fromEntries(inOrder) };
}

function namesFor({ value, uses }: Tally<PaintUse>, canvas: string): string[] {
  if (isColourful(value)) {
    const hue = oklch(value)?.h ?? 0;
    return [`accent-${Object.entries(HUES).find(([, end]) => hue < end)?.[0] ?? 'pink'}`];
  }
  // Lines are thin and many, so neither area nor count alone says what a colour is mainly for.
  const [main] = tally(uses.map((use) => ({ ...use, value: use.as, weight: Math.sqrt(use.weight) })));
  const contrast = wcagContrast(value, canvas);
  if (main?.value === 'text') return contrast < 1.5 ? ['ink-inverse'] : contrast > 10 ? ['ink-strong'] : ['ink-muted'];
  if (main?.value === 'line') return ['hairline'];
  if (main?.value === 'shape') return ['graphic'];
  if ((oklch(value)?.alpha ?? 1) < 1) return ['overlay'];
  return contrast > 4.5 ? ['surface-inverse'] : ['surface'];
}

/** The colours that the primary button gives a name to. */
export function primaryColors({ 'button-primary': button }: Draft['components']): Record<string, string> {
  const primary = button?.resting.backgroundColor;
  if (!button || !primary || primary === 'transparent') return {};
  const all = {
    primary,
    'primary-hover': button.hover?.backgroundColor,
    'primary-active': button.active?.backgroundColor,
    'on-primary': button.resting.textColor,
    focus: button.focus?.outlineColor,
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, css]) => (css && css !== 'transparent' ? [[name, css]] : [])),
  );
}

export function colorsIn(components: Draft['components']): string[] {
  return Object.values(components)
    .flatMap((variant): Look[] => Object.values(variant))
    .flatMap((look) => [look?.backgroundColor, look?.textColor, look?.borderColor, look?.outlineColor])
    .filter((css) => css !== undefined);
}
