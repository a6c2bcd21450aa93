import type { Capture, PageElement } from '../../model/capture.js';
import { groupBy, memoize, minBy } from '../../model/collections.js';
import { type Component, type ComponentKind, type Design, selectorsIn } from '../../model/design.js';
import type { Comparison, Standards } from '../compare/comparison.js';
import { compareStyle } from '../compare/style.js';
import type { Appearance } from '../scene/appearances.js';
import { contains, isDisabled, wordsIn } from '../scene/elements.js';
import { isFilled, isOutlined, paintOf, visibleColor } from '../scene/surfaces.js';
import { kindOf } from './kinds.js';
import { findStandIns } from './stand-ins.js';
import { hasOnlyClassesOf, isOneOfASet, rowOf, sortOf } from './twins.js';

/** An element that is a component, and the variant of the design that it is. */
export interface Instance {
  /** Its widest appearance, which its identity is taken from. */
  appearance: Appearance;
  kind: ComponentKind;
  /** What it is held to or, where its identity is unknown, the variant that it is most like. */
  variant?: Component;
  /**
   * `certain` and `likely`: every difference from the variant counts, as a blocker or as a major gap.
   * `variation`: a twin of a correct one that differs only by having another token's colour or shadow.
   * `unknown`: a variant or a size that the design lacks.
   */
  identity: 'certain' | 'likely' | 'variation' | 'unknown';
  /** The variant that it is most like, and the share of that one's properties that match. */
  nearest?: Component;
  likeness: number;
}

/** An instance while its identity is being settled. */
export interface Spot extends Instance {
  /** How it compares with each variant that it could be. */
  matches: Match[];
}

interface Match {
  variant: Component;
  matched: number;
  /** One comparison for each facet that is off. */
  off: Comparison[];
}

const CONTAINERS: ComponentKind[] = ['card', 'nav', 'footer', 'other'];
const KNOWN_BY_MARKUP: ComponentKind[] = ['button', 'input', 'nav', 'footer'];

export function isContainer(kind: ComponentKind): boolean {
  return CONTAINERS.includes(kind);
}

/** Identity comes from what an element is, never from how few of its values are wrong, so a fault can't hide another. */
export function recognise(
  appearances: Appearance[],
  design: Design,
  capture: Capture,
  standards: Standards,
): Instance[] {
  const variantsOf = groupBy(design.components, ({ kind }) => kind);
  // Where the page uses the design's class names, an element without a variant's class is not that variant.
  const selected = memoize((selector: string) => new Set(capture.selected[selector]));
  const usesSelectors = selectorsIn(design).some((selector) => selector.includes('.') && selected(selector).size > 0);
  const mayBe = ({ id }: PageElement, { selector }: Component): boolean =>
    !selector || !usesSelectors || selected(selector).has(id);
  const nameOf = namer(design, capture);
  const spots = appearances.flatMap((appearance): Spot[] => {
    const { element, all } = appearance;
    if (appearance !== all[0] || element.pseudo) return [];
    const named = nameOf(element);
    const kind = named?.kind ?? kindOf(element, appearance.width, standards.blank);
    if (!kind) return [];
    const variants = named
      ? [named]
      : isComparable(element, kind)
        ? (variantsOf.get(kind) ?? []).filter((variant) => mayBe(element, variant))
        : [];
    const matches = variants.map((variant) => measure(appearance, variant, standards));
    const best = minBy(matches, cost);
    const isWholly =
      best?.off.length === 0 &&
      best.matched >= (KNOWN_BY_MARKUP.includes(kind) ? 1 : 2) &&
      !onlyLooksLike(element, best.variant);
    const identity = (named || isWholly) && !isDisabled(element) ? 'certain' : 'unknown';
    const likeness = best ? best.matched / (best.matched + best.off.length || 1) : 0;
    return [{ appearance, kind, variant: best?.variant, nearest: best?.variant, identity, likeness, matches }];
  });

  const single = withoutNestedBars(spots);
  recogniseTwins(single);
  for (const [spot, standing] of findStandIns(single, appearances, standards)) Object.assign(spot, standing);
  return single.map(({ matches: _, ...instance }) => instance);
}

/** The component that `data-design`, the `components` option, a selector of the design or a library's marks name. */
function namer(design: Design, { selected }: Capture): (element: PageElement) => Component | undefined {
  const byName = memoize((name: string | undefined) => design.components.find((component) => component.name === name));
  const selectors = selectorsIn(design);
  // Of two selectors that match, the one that matches fewer elements names the variant.
  const bySelector = new Map(
    design.components
      .flatMap((component) => (component.selector ? [{ component, ids: selected[component.selector] ?? [] }] : []))
      .sort((a, b) => b.ids.length - a.ids.length)
      .flatMap(({ component, ids }) => ids.map((id) => [id, component] as const)),
  );
  const byMarks = ({ slot, variant = 'default', size = 'default' }: PageElement): Component | undefined => {
    const names = variant === 'default' ? [`${slot}-primary`, slot] : [`${slot}-${variant}`];
    return names.map((name) => byName(size === 'default' ? name : `${name}-${size}`)).find(Boolean);
  };
  return (element) => {
    const ofSelector = bySelector.get(element.id);
    return (
      byName(element.named) ??
      (ofSelector && hasOnlyClassesOf(element, selectors) ? ofSelector : undefined) ??
      // Without `data-variant`, a library's button may be any of its variants.
      (element.slot && (element.variant || element.slot !== 'button') ? byMarks(element) : undefined)
    );
  };
}

/** Disabled or invalid controls and icon buttons are held to no variant. Links have a rule of their own. */
function isComparable(element: PageElement, kind: ComponentKind): boolean {
  return (
    kind !== 'link' && !element.invalid && !isDisabled(element) && (kind !== 'button' || wordsIn(element) !== undefined)
  );
}

/** An outlined button on a band of the variant's colour, or the chosen one of some tabs, is not that variant. */
function onlyLooksLike(element: PageElement, { kind, resting }: Component): boolean {
  if (kind !== 'button') return false;
  const hasFill = resting['background-color']?.every(({ value }) => visibleColor(value));
  const isChosen =
    isOneOfASet(element) && element.parent?.children.filter((other) => sortOf(other) === sortOf(element)).length === 1;
  return isChosen || (hasFill === true && !isFilled(element) && isOutlined(element) && !resting['border-color']);
}

/** The properties of the type count as one facet, and so do those of the border. */
function facetOf({ property }: Comparison): string {
  if (/^(font|line|letter)-/.test(property)) return 'type';
  return property === 'border-width' ? 'border-color' : property;
}

function measure({ element, width }: Appearance, variant: Component, standards: Standards): Match {
  const pose = { width, isContainer: isContainer(variant.kind) };
  const facets = [...groupBy(compareStyle(element, variant.resting, pose, standards), facetOf).values()];
  const off = facets.flatMap((facet) => facet.find(({ fit }) => fit === 'off') ?? []);
  return { variant, matched: facets.length - off.length, off };
}

/** A variant that states next to nothing matches too easily. In a tie, the one with the same fill is nearer. */
function cost({ matched, off }: Match): number {
  const hasOtherFill = off.some(({ property }) => property === 'background-color');
  const isVague = matched + off.length < 2;
  return (
    (off.length === 0 && !isVague ? -10 : 0) +
    off.length +
    (isVague ? 1.5 : 0) +
    (hasOtherFill ? 0.1 : 0) -
    matched * 0.12
  );
}

/** In a row of twins of which one is right, the others are that variant too. */
function recogniseTwins(spots: Spot[]): void {
  for (const row of groupBy(spots, ({ appearance }) => rowOf(appearance.element)).values()) {
    const variant = row.find(({ identity, likeness }) => identity === 'certain' && likeness === 1)?.variant;
    for (const spot of row.filter(
      ({ identity, appearance }) => identity === 'unknown' && !appearance.element.variant,
    )) {
      const match = spot.matches.find((candidate) => candidate.variant === variant);
      const isRecoloured = match?.off.every(({ property, isToken }) => /color$|shadow$/.test(property) && isToken);
      if (match) Object.assign(spot, { variant, identity: isRecoloured ? 'variation' : 'certain' });
    }
  }
}

/** A `header` and the `nav` in it are one bar. The one that is named stands for it, else the outermost that paints. */
function withoutNestedBars(spots: Spot[]): Spot[] {
  const bars = spots.filter(({ kind }) => kind === 'nav');
  const claimOf = ({ appearance: { element }, identity }: Spot): number =>
    (element.named ? 4 : 0) +
    (identity === 'certain' ? 2 : 0) +
    Number(isFilled(element) || paintOf(element.style).borders.length > 0);
  const isOutdone = (bar: Spot): boolean =>
    !bar.appearance.element.named &&
    bars.some((other) => {
      const [own, its] = [bar.appearance.element, other.appearance.element];
      if (other === bar || !(contains(own, its) || contains(its, own))) return false;
      return claimOf(other) > claimOf(bar) || (claimOf(other) === claimOf(bar) && contains(its, own));
    });
  return spots.filter((spot) => spot.kind !== 'nav' || !isOutdone(spot));
}
