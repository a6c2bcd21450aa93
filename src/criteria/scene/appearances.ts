import type { PageElement, View } from '../../model/capture.js';
import { memoize } from '../../model/collections.js';
import type { Longhand } from '../../model/style.js';
import type { Sighting } from '../finding.js';

/** One of the styles that an element has, with the widths at which it has it. */
export interface Appearance extends Sighting {
  /** The widest of `widths`, which `element` was seen at. */
  width: number;
  /** All the appearances of this element, widest first. */
  all: [Appearance, ...Appearance[]];
}

/** Below this width, a design's sizes are an upper bound. */
export const DESKTOP = 1280;

/** An element that `isJudgedByWidth` has an appearance for each width, even if its style stays the same. */
export function collectAppearances(views: View[], isJudgedByWidth: (element: PageElement) => boolean): Appearance[] {
  const byId = new Map<number, Appearance[]>();
  const staysApart = memoize(isJudgedByWidth);
  for (const { width, elements } of views.toReversed()) {
    for (const element of elements) {
      if (!element.painted) continue;
      const all = byId.get(element.id) ?? [];
      const same = all.find((other) => looksTheSame(other.element, element));
      if (same && !staysApart(same.element)) same.widths.unshift(width);
      else all.push({ element, width, widths: [width], all: all as Appearance['all'] });
      byId.set(element.id, all);
    }
  }
  return [...byId.values()].flat();
}

function looksTheSame(a: PageElement, b: PageElement): boolean {
  return a.style === b.style && a.text > 0 === b.text > 0;
}

export function pixelsOf({ style }: PageElement, property: Longhand): number {
  return Number.parseFloat(style[property]) || 0;
}

/** Whether the page has made this size smaller for a narrow screen, as far as can be told. */
export function hasShrunk({ element, width, all }: Appearance, property: Longhand): boolean {
  if (width >= DESKTOP) return false;
  const [widest] = all;
  return pixelsOf(element, property) < pixelsOf(widest.element, property);
}

export function isSeenOnDesktop({ all }: Appearance): boolean {
  return all[0].width >= DESKTOP;
}

/** A length in rem changes with a root size that the page makes smaller for narrow screens. */
function followsRoot(element: PageElement, widest: PageElement, property: Longhand): boolean {
  const rootSizeOf = (one: PageElement): number => (one.parent ? rootSizeOf(one.parent) : pixelsOf(one, 'font-size'));
  const scale = element === widest ? 1 : rootSizeOf(element) / rootSizeOf(widest);
  return scale !== 1 && Math.abs(pixelsOf(element, property) - pixelsOf(widest, property) * scale) < 0.1;
}

/** Whether this is a passing value of `clamp()`, `5vw` or a changing `rem`, which only its ends can be held to. */
export function isInPassing({ element, all }: Appearance, property: Longhand): boolean {
  if (followsRoot(element, all[0].element, property)) return true;
  if (all.length < 3) return false;
  const values = all.flatMap((other) => other.widths.map(() => pixelsOf(other.element, property)));
  const own = pixelsOf(element, property);
  const isFluid = new Set(values).size >= 3 && values.some((value) => !Number.isInteger(value));
  return isFluid && values.filter((value) => value === own).length === 1 && own !== values[0];
}
