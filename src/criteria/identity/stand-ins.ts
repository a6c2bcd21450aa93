import type { PageElement } from '../../model/capture.js';
import { groupBy, minBy, sumBy } from '../../model/collections.js';
import type { Component, ComponentKind, Style } from '../../model/design.js';
import { alphaOf, type Color, deltaE, paintOver, parseColor } from '../../values/color.js';
import type { Standards } from '../compare/comparison.js';
import type { Appearance } from '../scene/appearances.js';
import { closest, contains, headingLevelOf, isOutOfFlow, subtreeOf } from '../scene/elements.js';
import { backdropOf, isFilled, isOutlined, paintOf } from '../scene/surfaces.js';
import type { Instance, Spot } from './instances.js';
import { isAccessory } from './kinds.js';
import { isOneOfASet, rowOf, sortOf } from './twins.js';

type Standing = Required<Pick<Instance, 'variant' | 'identity'>>;
type Sort = [Spot, ...Spot[]];
/** `quiet` is outlined, or filled with a colour much like its backdrop. */
type Build = 'solid' | 'quiet' | 'bare';

/** From this ΔE on, a fill stands out from its backdrop. */
const SOLID = 15;
const WHOLE_BAR =
  /^((top|main|site|page|primary|global|sticky)-)*(nav(bar|igation)?|header|top-?bar|footer)(-(bar|region|section|band|(on-)?(light|dark)|top|main|primary|default))*$/;
/** Most pages have none of these, so nothing stands for one. */
const OCCASIONAL = /destructive|danger|delete|error|success|warning|disabled|loading|icon|close|copy/;
const MAIN_VARIANT = /^(button|card|input|badge)$|primary(-(cta|button))?$|default|standard/;

/**
 * Where nothing on the page has a variant right, the most prominent element of its kind and build stands for it, and so
 * does each element of the same sort. Prominence is a matter of place, which no fault of style changes.
 */
export function findStandIns(spots: Spot[], appearances: Appearance[], standards: Standards): Map<Spot, Standing> {
  const title = appearances.find(({ element }) => headingLevelOf(element) === 1)?.element;
  // A library's marks have said which variant an element is, also where the design lacks that one.
  const free = spots.filter(({ matches, appearance: { element } }) => matches.length > 0 && !element.variant);
  const right = new Set(spots.flatMap(({ identity, variant }) => (identity === 'certain' ? [variant] : [])));
  const standIns = new Map<Spot, Standing>();

  for (const [kind, ofKind] of groupBy(free, (spot) => spot.kind)) {
    const variants = [...new Set(ofKind.flatMap(({ matches }) => matches.map(({ variant }) => variant)))];
    const keyOf = kind === 'card' || kind === 'badge' ? rowOf : sortOf;
    const sorts = [...groupBy(ofKind, ({ appearance }) => keyOf(appearance.element)).values()];
    const chosen =
      kind === 'button'
        ? forButtons(
            sorts,
            variants.filter((variant) => !right.has(variant)),
            variants,
            title,
            standards,
          )
        : variants.some((variant) => right.has(variant))
          ? []
          : forOthers(kind, sorts, variants);
    for (const [sort, standing] of chosen) {
      for (const spot of sort.filter(({ identity }) => identity === 'unknown')) standIns.set(spot, standing);
    }
  }
  return standIns;
}

function forButtons(
  sorts: Sort[],
  missing: Component[],
  variants: Component[],
  title: PageElement | undefined,
  { blank }: Standards,
): [Sort, Standing][] {
  const elementOf = ([first]: Sort): PageElement => first.appearance.element;
  const root = sorts[0] && closest(elementOf(sorts[0]), ({ tag }) => tag === 'body');
  const canvas = backdropOf(root, blank) ?? blank;
  const rankOf = (sort: Sort): number =>
    Math.min(...sort.map(({ appearance }) => placeRank(appearance.element, title)));
  const ranked = sorts.filter((sort) => !isUtility(sort)).sort((a, b) => rankOf(a) - rankOf(b));
  const ofBuild = groupBy(ranked, (sort) => buildOf(elementOf(sort), blank));
  const usual = variants.filter(({ name }) => !OCCASIONAL.test(name));
  const variantsOf = groupBy(usual, (variant) => statedBuild(variant, canvas));
  const withSameFill = ([{ matches }]: Sort): Component[] =>
    matches
      .filter(
        ({ variant, off }) =>
          variant.resting['background-color'] && !off.some(({ property }) => property === 'background-color'),
      )
      .map(({ variant }) => variant);

  const chosen = new Map<Sort, Standing>();
  for (const build of ['solid', 'quiet', 'bare'] as const) {
    // A main button that has been given a pale fill is still the main button.
    const hasFaded = (sort: Sort): boolean =>
      build === 'solid' && isFilled(elementOf(sort)) && withSameFill(sort).length === 0;
    const rivals = ofBuild.get(build)?.filter((sort) => !chosen.has(sort)) ?? ranked.slice(0, 1).filter(hasFaded);
    const [lead] = rivals;
    const own: Component[] = variantsOf.get(build) ?? [];
    if (!lead || lead.some(({ identity }) => identity !== 'unknown')) continue;
    if (lead[0].appearance.element.slot && isFilledByOtherToken(lead[0])) continue;
    const byFill = withSameFill(lead).filter((variant) => own.includes(variant));
    const candidates = byFill.length > 0 ? byFill : own;
    const main =
      candidates.find(({ name }) => MAIN_VARIANT.test(name)) ?? (candidates.length === 1 ? candidates[0] : undefined);
    if (!(main ? [main] : candidates).every((variant) => missing.includes(variant)) || candidates.length === 0)
      continue;
    const isInHero = rankOf(lead) === 0;
    if (build === 'bare' && !isInHero) continue;
    const isSure = main !== undefined && (isInHero || (rivals.length === 1 && rankOf(lead) === 1));
    chosen.set(lead, { variant: main ?? anyOf('button', candidates), identity: isSure ? 'certain' : 'likely' });
  }
  return [...chosen];
}

/** A library's button comes in many variants, and one with a fill of its own from the palette is another of them. */
function isFilledByOtherToken({ matches }: Spot): boolean {
  return matches.every(({ off }) => off.some(({ property, isToken }) => property === 'background-color' && isToken));
}

/** 0 beside the page's title, 1 elsewhere in its content, and 2 in a bar or a footer. */
function placeRank(element: PageElement, title: PageElement | undefined): number {
  const hero = closest(title?.parent, ({ tag }) => /^(section|header|main|body)$/.test(tag));
  const isInBar = closest(element, ({ tag }) => /^(nav|footer|aside)$/.test(tag)) !== undefined;
  if (isInBar || (element.layer && !title?.layer)) return 2;
  return title &&
    hero &&
    contains(hero, element) &&
    element.box.top >= title.box.top &&
    element.box.top < title.box.bottom + 600
    ? 0
    : 1;
}

/** Copy buttons, whatever is pinned to a corner, and rows of filters or tabs, are no calls to action. */
function isUtility([
  {
    appearance: { element },
  },
]: Sort): boolean {
  return isOutOfFlow(element) || isAccessory(element) || isOneOfASet(element) || element.textWithin < 2;
}

function buildOf(element: PageElement, blank: Color): Build {
  const { background, hasImage } = paintOf(element.style);
  const below =
    backdropOf(element.parent, blank) ??
    backdropOf(
      closest(element.parent, ({ tag }) => tag === 'body'),
      blank,
    );
  const standsOut =
    background && (below ? deltaE(paintOver(background, below), below) >= SOLID : alphaOf(background) > 0.6);
  if (hasImage || standsOut) return 'solid';
  return background || isOutlined(element) ? 'quiet' : 'bare';
}

function statedBuild({ name, resting }: Component, canvas: Color): Build {
  const fill = parseColor(resting['background-color']?.[0]?.value ?? '');
  if (fill && alphaOf(fill) > 0)
    return deltaE(paintOver(fill, canvas), canvas) >= SOLID || /primary$/.test(name) ? 'solid' : 'quiet';
  if (!fill && MAIN_VARIANT.test(name)) return 'solid';
  return resting['border-color'] || resting['border-width'] || /outline|secondary/.test(name) ? 'quiet' : 'bare';
}

/** The first bar, footer or field, and the largest row of cards. Cards and badges are known by shape alone. */
function forOthers(kind: ComponentKind, sorts: Sort[], variants: Component[]): [Sort, Standing][] {
  const hasTitle = ([{ appearance }]: Sort): boolean => subtreeOf(appearance.element).some(headingLevelOf);
  const isAlone = sorts.length === 1;
  const leads: Partial<Record<ComponentKind, Sort | undefined>> = {
    nav: sorts[0],
    footer: sorts.at(-1),
    input: sorts.find(
      ([
        {
          appearance: { element },
        },
      ]) => element.tag === 'input' && placeRank(element, undefined) < 2,
    ),
    badge: isAlone ? sorts[0] : undefined,
    card: minBy(
      sorts.filter((sort) => (sort.length > 1 && hasTitle(sort)) || (isAlone && (sort.length > 1 || hasTitle(sort)))),
      (sort) => -sumBy(sort, ({ appearance }) => appearance.element.textWithin),
    ),
  };
  const [lead, [only]] = [leads[kind], variants];
  if (!lead || !only) return [];
  // A "nav lane" or a "footer strip" may be a piece of the bar.
  if (/nav|footer/.test(kind) && !variants.some(({ name }) => WHOLE_BAR.test(name))) return [];
  if (variants.length > 1) return [[lead, { variant: anyOf(kind, variants), identity: 'likely' }]];
  // A "pricing card" may be some other box than the page's main cards.
  const isGeneral = !/^(card|badge)$/.test(kind) || MAIN_VARIANT.test(only.name) || isAlone;
  return [[lead, { variant: only, identity: isGeneral ? 'certain' : 'likely' }]];
}

/** A variant that allows, for each property that all of these state, what any of them does. */
function anyOf(kind: ComponentKind, variants: Component[]): Component {
  const [first] = variants as [Component];
  const shared = (Object.keys(first.resting) as (keyof Style)[]).filter((property) =>
    variants.every(({ resting }) => resting[property]),
  );
  const resting = shared.map((property) => [property, variants.flatMap((variant) => variant.resting[property] ?? [])]);
  return { name: kind, kind, resting: Object.fromEntries(resting), states: {}, source: first.source };
}
