import { groupBy, minBy } from '../../model/collections.js';
import type { Component, ComponentKind } from '../../model/design.js';
import type { Comparison, Setting } from '../compare/comparison.js';
import { compareStyle } from '../compare/style.js';
import type { Appearance } from '../scene/appearances.js';
import { contains, isDisabled, wordsIn } from '../scene/elements.js';
import { kindOf } from './kinds.js';

/** An element that is a component, beside the variant of the design that it is nearest to. */
export interface Instance {
  /** Its widest appearance, which its identity is taken from. */
  appearance: Appearance;
  kind: ComponentKind;
  variant?: Component;
  /**
   * `certain`: it is named, or all but one of the variant's resting properties match.
   * `variation`: beside a correct one, it differs only by having another token's colour or shadow, as a red Delete button does.
   */
  identity: 'certain' | 'variation' | 'unknown';
  /** The share of the variant's properties that match. */
  likeness: number;
}

interface Candidate {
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

export function recognise(appearances: Appearance[], components: Component[], setting: Setting): Instance[] {
  const variantsOf = groupBy(components, ({ kind }) => kind);
  const spotted = appearances.flatMap((appearance) => {
    const { element, all } = appearance;
    if (appearance !== all[0] || element.pseudo) return [];
    const named = components.find(({ name }) => name === element.named);
    const kind = named?.kind ?? kindOf(element, appearance.width, setting.blank);
    if (!kind) return [];
    const variants = named ? [named] : isComparable(appearance, kind) ? (variantsOf.get(kind) ?? []) : [];
    return [
      {
        appearance,
        kind,
        isNamed: named !== undefined,
        candidates: variants.map((variant) => measure(appearance, variant, setting)),
      },
    ];
  });

  const withCorrectInstance = new Set(
    spotted.flatMap(({ candidates }) => candidates.filter(({ off }) => off.length === 0).map(({ variant }) => variant)),
  );
  const instances = spotted.map(({ appearance, kind, isNamed, candidates }): Instance => {
    const best = minBy(candidates, (candidate) => cost(candidate, withCorrectInstance.has(candidate.variant)));
    if (!best) return { appearance, kind, identity: 'unknown', likeness: 0 };
    const identity =
      isNamed && !isDisabled(appearance.element)
        ? 'certain'
        : isNamed
          ? 'unknown'
          : identityOf(best, kind, withCorrectInstance.has(best.variant));
    return {
      appearance,
      kind,
      variant: best.variant,
      identity,
      likeness: best.matched / (best.matched + best.off.length || 1),
    };
  });
  return withoutNestedBars(instances);
}

/** Disabled or invalid controls and icon buttons are held to no variant. Links have a rule of their own. */
function isComparable({ element }: Appearance, kind: ComponentKind): boolean {
  return (
    kind !== 'link' && !element.invalid && !isDisabled(element) && (kind !== 'button' || wordsIn(element) !== undefined)
  );
}

/** The properties of the type count as one facet, and so do those of the border. */
function facetOf({ property }: Comparison): string {
  if (/^(font|line|letter)-/.test(property)) return 'type';
  return property === 'border-width' ? 'border-color' : property;
}

function measure({ element, width }: Appearance, variant: Component, setting: Setting): Candidate {
  const comparisons = compareStyle(
    element,
    variant.resting,
    { width, isContainer: isContainer(variant.kind) },
    setting,
  );
  const facets = [...groupBy(comparisons, facetOf).values()];
  const off = facets.flatMap((facet) => facet.find(({ fit }) => fit === 'off') ?? []);
  return { variant, matched: facets.length - off.length, off };
}

/** Between equals, a variant that the page has no correct instance of is the likelier, then one with the same fill. */
function cost({ matched, off }: Candidate, hasCorrectInstance: boolean): number {
  const hasOtherFill = off.some(({ property }) => property === 'background-color');
  const isVague = matched + off.length < 2;
  return (
    off.length +
    (isVague ? 1.5 : 0) +
    (hasCorrectInstance && off.length > 0 ? 0.2 : 0) +
    (hasOtherFill ? 0.1 : 0) -
    matched * 0.12
  );
}

function identityOf(
  { matched, off }: Candidate,
  kind: ComponentKind,
  hasCorrectInstance: boolean,
): Instance['identity'] {
  const isRecoloured =
    off.length > 0 && off.every(({ property, isToken }) => /color$|shadow$/.test(property) && isToken);
  if (isRecoloured && hasCorrectInstance && matched > 0) return 'variation';
  const leastMatched = KNOWN_BY_MARKUP.includes(kind) && (off.length === 0 || !hasCorrectInstance) ? 1 : 2;
  return off.length <= 1 && matched >= leastMatched ? 'certain' : 'unknown';
}

/** A `header` and the `nav` in it are one bar, and the one that is more like the design stands for it. */
function withoutNestedBars(instances: Instance[]): Instance[] {
  const bars = instances.filter(({ kind }) => kind === 'nav');
  const isOutdone = (bar: Instance): boolean =>
    !bar.appearance.element.named &&
    bars.some((other) => {
      const [own, its] = [bar.appearance.element, other.appearance.element];
      if (other === bar || !(contains(own, its) || contains(its, own))) return false;
      return (
        its.named !== undefined ||
        other.likeness > bar.likeness ||
        (other.likeness === bar.likeness && contains(its, own))
      );
    });
  return instances.filter((instance) => instance.kind !== 'nav' || !isOutdone(instance));
}
