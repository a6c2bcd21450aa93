import { type Appearance, pixelsOf } from '../../criteria/scene/appearances.js';
import { bodyText } from '../../criteria/scene/body-text.js';
import { hasWords, headingLevelOf, textProminence, wordsIn } from '../../criteria/scene/elements.js';
import type { Scene } from '../../criteria/scene/scene.js';
import {
  fontFamilies,
  fontSizes,
  fontWeights,
  isTypeset,
  letterSpacings,
  lineHeights,
} from '../../criteria/typography/scales.js';
import type { PageElement } from '../../model/capture.js';
import { familyKey, firstFamily, parseFamilies } from '../../values/font.js';
import { formatPixels } from '../../values/length.js';
import type { Draft, TypeStyle } from '../draft/draft.js';
import { freeName } from '../draft/names.js';
import { ascending, common, isOneOff, sift, type Tally, tally, type Use, within } from '../draft/tally.js';
import { keyOf, lineHeightOf, nameOfStyle, quoteFamily, typeNames } from '../draft/type.js';
import { fluidSize } from './fluid.js';
import { usesOf } from './survey.js';

type Typography = Draft['typography'];

const MOST_STYLES_OF_A_LEVEL = 6;
const MOST_PLAIN_STYLES = 6;

export function typeStyleOf(element: PageElement): TypeStyle {
  const size = pixelsOf(element, 'font-size');
  const leading = pixelsOf(element, 'line-height');
  const tracking = trackingOf(element);
  return {
    fontFamily: shortStack(element.style['font-family']),
    fontSize: formatPixels(size),
    fontWeight: pixelsOf(element, 'font-weight'),
    lineHeight: leading && size ? lineHeightOf(leading, size) : undefined,
    letterSpacing: tracking ? `${tracking}em` : undefined,
  };
}

/** In em. */
function trackingOf(element: PageElement): number {
  const whole = element.style['letter-spacing'].endsWith('%') ? 100 : pixelsOf(element, 'font-size');
  return Number((pixelsOf(element, 'letter-spacing') / whole).toFixed(3)) || 0;
}

/** The family that is asked for, and the generic one behind it. */
function shortStack(stack: string): string {
  const generic = parseFamilies(stack).find((family) => /^(serif|sans-serif|monospace|cursive)$/.test(family));
  return [...new Set([firstFamily(stack), generic ?? []].flat())].map(quoteFamily).join(', ');
}

interface StyleUse extends Use {
  style: TypeStyle;
}

function tallyStyles(
  appearances: Appearance[],
  textOf: (element: PageElement) => PageElement | undefined,
): Tally<StyleUse>[] {
  return tally(
    appearances.flatMap((appearance): StyleUse[] => {
      const text = appearance === appearance.all[0] && textOf(appearance.element);
      if (!text) return [];
      const sizes = appearance.all.flatMap(({ element, widths }) =>
        widths.map((width) => ({ width, size: pixelsOf(textOf(element) ?? element, 'font-size') })),
      );
      const style = { ...typeStyleOf(text), fluidSize: fluidSize(sizes) };
      return [{ value: keyOf(style), style, by: text, weight: textProminence(text) }];
    }),
  );
}

const styleIn = ({ uses }: Tally<StyleUse>): TypeStyle[] => uses.slice(0, 1).map(({ style }) => style);

/** The styles of the headings, by level, and of the body text. */
export function roleStyles(pages: Scene[]): Typography {
  const appearances = pages.flatMap((page) => page.appearances);
  const typography: Typography = {};
  for (const level of [1, 2, 3, 4, 5, 6]) {
    const found = tallyStyles(appearances, (element) =>
      headingLevelOf(element) === level ? wordsIn(element) : undefined,
    );
    for (const style of found.slice(0, MOST_STYLES_OF_A_LEVEL).flatMap(styleIn)) {
      typography[freeName(typography, `h${level}`, `h${level}-alt`)] = style;
    }
  }
  const bodies: Typography = {};
  for (const page of pages) {
    // A page may inherit one property from the body and another from a wrapper.
    for (const property of ['font-size', 'font-family', 'line-height', 'font-weight', 'letter-spacing'] as const) {
      for (const { element } of bodyText(page.appearances, property, true)) {
        nameOfStyle(typeStyleOf(element), bodies, 'body', 'body-alt');
      }
    }
  }
  const [commonest] = tallyStyles(appearances, plainText).flatMap(styleIn);
  return { ...typography, ...(commonest && { body: commonest }), ...bodies };
}

function plainText(element: PageElement): PageElement | undefined {
  return hasWords(element) && isTypeset(element) && !headingLevelOf(element) ? element : undefined;
}

/** Adds the commonest other styles to `typography`, and returns the common values that are still in none. */
export function completeType(pages: Scene[], typography: Typography): Draft['otherType'] {
  const add = (style: TypeStyle): string => nameOfStyle(style, typography, ...typeNames(style, typography.body));
  const plain = tallyStyles(
    pages.flatMap((page) => page.appearances),
    plainText,
  );
  for (const style of plain
    .filter((one) => !isOneOff(one))
    .slice(0, MOST_PLAIN_STYLES)
    .flatMap(styleIn))
    add(style);
  for (const { value, uses } of sift(usesOf(fontFamilies, pages), { most: 6 })) {
    const hasStyle = Object.values(typography).some(
      ({ fontFamily }) => familyKey(firstFamily(fontFamily)) === familyKey(value),
    );
    if (!hasStyle && uses[0]) add(typeStyleOf(uses[0].element));
  }

  const others = (uses: Use[], property: keyof TypeStyle, tolerance: number): string[] => {
    const isSame = within(tolerance);
    const isNeeded = (value: string): boolean =>
      Object.values(typography).some((style) => isSame(String(style[property]), value));
    const kept = common(uses, { most: 20, isSame, isNeeded });
    return ascending(kept.filter((value) => !isNeeded(value)));
  };
  const trackings = usesOf(letterSpacings, pages).map((use) => ({ ...use, value: `${trackingOf(use.element)}em` }));
  const leadings = usesOf(lineHeights, pages);
  const otherLeadings = others(leadings, 'lineHeight', 0.045);
  // A list in text would not give such a ratio back, so it gets a style.
  const isUnusual = (value: string): boolean => Number(value) < 0.5 || Number(value) >= 5;
  for (const unusual of otherLeadings.filter(isUnusual)) {
    const use = leadings.find(({ value }) => value === unusual);
    if (use) add(typeStyleOf(use.element));
  }
  return {
    sizes: others(usesOf(fontSizes, pages), 'fontSize', 0.5),
    weights: others(usesOf(fontWeights, pages), 'fontWeight', 10),
    'line heights': otherLeadings.filter((value) => !isUnusual(value)),
    'letter spacing': others(trackings, 'letterSpacing', 0.003),
  };
}
