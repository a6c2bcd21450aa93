import { walk } from 'css-tree/dist/csstree.esm';
import type { PageElement } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import { BORDER_COLORS, BORDER_WIDTHS, type ComputedStyle, type Longhand } from '../../model/style.js';
import { alphaOf, type Color, deltaE, paintOver, parseColor } from '../../values/color.js';
import { parseValue, textOf } from '../../values/css.js';
import { parseShadow, type ShadowLayer } from '../../values/shadow.js';

/** What a style paints, parsed once. */
interface Paint {
  background?: Color;
  hasImage: boolean;
  /** The colour longhand of each side that shows. */
  borders: Longhand[];
  shadows: ShadowLayer[];
}

export function visibleColor(css: string): Color | undefined {
  const color = parseColor(css);
  return color && alphaOf(color) > 0 ? color : undefined;
}

export function gradientStops(image: string): string[] {
  const stops = new Set<string>();
  for (const layer of image.includes('gradient(') ? (parseValue(image) ?? []) : []) {
    walk(layer, (node) => {
      if (node.type === 'Function' && visibleColor(textOf(node, image))) stops.add(textOf(node, image));
    });
  }
  return [...stops];
}

export const paintOf = memoizeWeakly(
  (style: ComputedStyle): Paint => ({
    background: visibleColor(style['background-color']),
    hasImage: style['background-image'] !== 'none',
    borders: BORDER_COLORS.filter(
      (color, side) => style[BORDER_WIDTHS[side] as Longhand] !== '0px' && visibleColor(style[color]),
    ),
    shadows: parseShadow(style['box-shadow']) ?? [],
  }),
);

/** A shadow with neither offset nor blur, which is a border by other means. */
export function isRing({ lengths: [x, y, blur] }: ShadowLayer): boolean {
  return !x && !y && !blur;
}

/** An outline that the page has drawn, unlike the browser's focus ring. */
export function hasOwnOutline(style: ComputedStyle): boolean {
  const isDrawn = !['none', 'auto'].includes(style['outline-style']) && style['outline-width'] !== '0px';
  return isDrawn && visibleColor(style['outline-color']) !== undefined;
}

export function isFilled({ style }: PageElement): boolean {
  const { background, hasImage } = paintOf(style);
  return background !== undefined || hasImage;
}

export function isOutlined({ style }: PageElement): boolean {
  const { borders, shadows } = paintOf(style);
  return borders.length === 4 || shadows.length > 0;
}

/** The colour that an element's content lies on, going by its ancestors. Undefined over an image or gradient. */
export function backdropOf(element: PageElement | undefined, blank: Color): Color | undefined {
  if (!element) return blank;
  const { background, hasImage } = paintOf(element.style);
  if (hasImage) return undefined;
  if (background && alphaOf(background) === 1) return background;
  const below = backdropOf(element.parent, blank);
  return background && below ? paintOver(background, below) : below;
}

/** Whether a person can see where the element ends. */
export function hasEdges(element: PageElement, blank: Color): boolean {
  if (isOutlined(element)) return true;
  if (!isFilled(element)) return false;
  const [inside, outside] = [backdropOf(element, blank), backdropOf(element.parent, blank)];
  return !inside || !outside || deltaE(inside, outside) > 0.5;
}
