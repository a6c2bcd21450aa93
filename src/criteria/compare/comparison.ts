import type { PageElement } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import type { Allowed, Stated, Token, TokenGroup } from '../../model/design.js';
import type { ComputedStyle } from '../../model/style.js';
import type { Color } from '../../values/color.js';
import { type Blame, blockerIfCertain, type Fault } from '../finding.js';
import { DESKTOP } from '../scene/appearances.js';
import type { Palette } from '../scene/palette.js';

/** What a comparison needs to know of the design and the page as a whole. */
export interface Standards {
  tokens(group: TokenGroup): Token[];
  /** Whether the design lists all the values of this group that a page may use. */
  isWhole(group: TokenGroup): boolean;
  palette: Palette;
  blank: Color;
  /** The pixels that the design means by 1rem. */
  rootFontSize: number;
}

/** An element at one width, in the style of the state that is being compared. */
export interface Sample {
  element: PageElement;
  style: ComputedStyle;
  width: number;
}

/** A near miss is a minor gap, but still counts as a match. */
export type Fit = 'exact' | 'near' | 'off';

export interface Comparison {
  /** The element whose value it is: for a button's colour, the one that holds its label. */
  element: PageElement;
  property: string;
  /** The property as the design states it, where that is narrower: `padding-top`. */
  statedAs?: string;
  fit: Fit;
  current: string;
  target: string;
  stated: Stated;
  blames: Blame[];
  /** Whether the current value is in the design, though not for this. */
  isToken: boolean;
}

/** Undefined where there is nothing to compare. */
export type Comparer = (sample: Sample, allowed: Allowed, standards: Standards) => Comparison | undefined;

/** The many elements that share a style are compared once. `alsoRead` is all else that the comparer looks at. */
export function oncePerStyle(
  compare: Comparer,
  alsoRead?: (sample: Sample, standards: Standards) => unknown,
): Comparer {
  const known = memoizeWeakly((_: ComputedStyle) => new Map<Allowed, Map<string, Comparison | undefined>>());
  return (sample, allowed, standards) => {
    if (allowed.length === 0) return undefined;
    const { element, style, width } = sample;
    const key = `${width} ${alsoRead?.(sample, standards)}`;
    const byKey = known(style).get(allowed) ?? new Map<string, Comparison | undefined>();
    if (!byKey.has(key)) known(style).set(allowed, byKey.set(key, compare(sample, heldAt(allowed, width), standards)));
    const comparison = byKey.get(key);
    return comparison && { ...comparison, element };
  };
}

/** Between a phone and a desktop, a page may have switched to the narrow screen's value or not. */
function heldAt(allowed: Allowed, width: number): Allowed {
  if (allowed.every(({ widths }) => !widths)) return allowed;
  const own = allowed.filter(({ widths }) => widths && width >= widths[0] && width <= widths[1]);
  const general = allowed.filter(({ widths }) => !widths);
  return own.length > 0 || general.length === 0 || width >= DESKTOP ? [...own, ...general] : allowed;
}

export function fitOf(distance: number, exact: number, near: number): Fit {
  return distance <= exact ? 'exact' : distance <= near ? 'near' : 'off';
}

/** The fault of a role or component that contradicts the design. */
export function contradiction(comparison: Comparison, role?: string): Fault | undefined {
  const { fit, property, current, target, stated, blames, isToken } = comparison;
  if (fit === 'exact') return undefined;
  const severity = fit === 'near' ? 'minor' : blockerIfCertain(stated);
  return { severity, role, property, current, target, stated, blames, isWrongToken: isToken, isGuess: !stated.certain };
}
