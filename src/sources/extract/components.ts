import { type Instance, isContainer } from '../../criteria/identity/instances.js';
import { boxProminence, isDisabled, wordsIn } from '../../criteria/scene/elements.js';
import { displayColor } from '../../criteria/scene/palette.js';
import type { Scene } from '../../criteria/scene/scene.js';
import { hasEdges, hasOwnOutline, isRing, paintOf } from '../../criteria/scene/surfaces.js';
import type { PageElement } from '../../model/capture.js';
import { minBy } from '../../model/collections.js';
import type { ComponentKind, State } from '../../model/design.js';
import { type ComputedStyle, type Longhand, PADDINGS, RADII } from '../../model/style.js';
import { collapseSides, type Sides } from '../../values/css.js';
import { oklch } from '../../values/culori.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { formatShadow } from '../../values/shadow.js';
import { changesTo, type Draft, type Look, type TypeStyle, type Variant } from '../draft/draft.js';
import { freeName, isPill } from '../draft/names.js';
import { isOneOff, type Tally, tally, type Use } from '../draft/tally.js';
import { nameOfStyle } from '../draft/type.js';
import { typeStyleOf } from './type.js';

/** One element that is a component. */
interface Specimen extends Use {
  kind: ComponentKind;
  page: Scene;
  element: PageElement;
  variant: Variant;
  label?: TypeStyle;
}

/** All the elements that look alike at rest. */
export type Family = Tally<Specimen>;

const MOST_VARIANTS: Partial<Record<ComponentKind, number>> = {
  button: 6,
  input: 2,
  card: 3,
  badge: 2,
  nav: 1,
  footer: 1,
};

export function familiesIn(pages: Scene[]): Family[] {
  return tally(pages.flatMap((page) => page.instances.flatMap((instance) => specimenOf(instance, page) ?? [])));
}

/** The commonest looks of each kind, the primary button first. A card or badge that occurs once is no component. */
export function mainFamilies(families: Family[]): Family[] {
  return Object.entries(MOST_VARIANTS).flatMap(([kind, most]) => {
    const own = families.filter(({ uses }) => uses[0]?.kind === kind);
    const primary = kind === 'button' ? minBy(own, (family) => -boldnessOf(family)) : undefined;
    const others = own.filter(
      (family, rank) => family !== primary && (rank === 0 || !isOneOff(family) || !/card|badge/.test(kind)),
    );
    return [primary ?? [], others].flat().slice(0, most);
  });
}

/** How much a button stands out from the page, by its fill and by how often it is used. */
function boldnessOf({ uses: [first], weight }: Family): number {
  const fill = oklch(first && paintOf(first.element.style).background);
  const canvas = oklch(first?.page.canvas?.color);
  return fill ? (Math.abs(fill.l - (canvas?.l ?? 1)) + fill.c * 5) * (fill.alpha ?? 1) * weight : 0;
}

/** Adds a family to the draft, and returns its name there. */
export function addComponent(
  { kind, variant, label }: Specimen,
  draft: Pick<Draft, 'components' | 'typography'>,
): string {
  const { backgroundColor, borderColor } = variant.resting;
  const unfilled = backgroundColor === 'transparent' && (borderColor ? 'button-outlined' : 'button-ghost');
  const buttonNames = unfilled ? [unfilled] : ['button-primary', 'button-secondary', 'button-tertiary', 'button-alt'];
  const name = freeName(draft.components, ...(kind === 'button' ? buttonNames : [kind, `${kind}-alt`]));
  const typography = label && nameOfStyle(label, draft.typography, kind === 'button' ? 'button' : 'label');
  draft.components[name] = structuredClone({ ...variant, resting: { ...variant.resting, typography } });
  return name;
}

function specimenOf({ kind, appearance: { element } }: Instance, page: Scene): Specimen | undefined {
  const words = wordsIn(element);
  if (!(kind in MOST_VARIANTS) || isDisabled(element) || element.invalid) return undefined;
  if (kind === 'button' && !words) return undefined;
  if (
    (kind === 'nav' || kind === 'footer') &&
    !hasEdges(element, page.blank) &&
    paintOf(element.style).borders.length === 0
  )
    return undefined;

  const text = isContainer(kind) ? undefined : words;
  const resting = lookOf(element.style, text?.style);
  const variant: Variant = { resting: { ...resting, ...shapeOf(element.style) } };
  const { states } = page.capture;
  const styleIn = (part: PageElement | undefined, state: State): ComputedStyle | undefined =>
    part && (states?.get(part.id)?.[state] ?? part.style);
  for (const state of ['hover', 'focus', 'active'] as const) {
    const style = states?.get(element.id)?.[state];
    const before = state === 'active' ? { ...resting, ...variant.hover } : resting;
    const changes = style && changesTo(before, lookOf(style, styleIn(text, state)));
    if (changes) variant[state] = changes;
  }
  const label = text && kind !== 'input' ? typeStyleOf(text) : undefined;
  const value = JSON.stringify([kind, variant.resting, label]);
  return { value, by: element, weight: Math.min(100, boxProminence(element)), kind, page, element, variant, label };
}

/** The properties that a state such as hover may change. */
function lookOf(style: ComputedStyle, text: ComputedStyle | undefined): Look {
  const {
    borders: [side],
    hasImage,
    shadows,
  } = paintOf(style);
  return {
    backgroundColor: hasImage ? undefined : displayColor(style['background-color']),
    textColor: text && displayColor(text.color),
    borderColor: side && displayColor(style[side]),
    outlineColor: hasOwnOutline(style) ? displayColor(style['outline-color']) : undefined,
    boxShadow: shadows.length > 0 && !shadows.every(isRing) ? formatShadow(shadows) : undefined,
  };
}

function shapeOf(style: ComputedStyle): Look {
  const sidesOf = (longhands: readonly Longhand[]): string | undefined => {
    const lengths = longhands.flatMap((longhand) => toPixels(style[longhand]) ?? []);
    return lengths.length === 4 ? collapseSides(lengths.map(formatPixels) as Sides) : undefined;
  };
  const [side] = paintOf(style).borders;
  const rounded = sidesOf(RADII);
  const padding = sidesOf(PADDINGS);
  return {
    borderWidth: side && style[side.replace('color', 'width') as Longhand],
    rounded: rounded && isPill(rounded) ? '9999px' : rounded,
    padding: padding === '0px' ? undefined : padding,
  };
}
