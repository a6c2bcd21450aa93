import type { Capture, PageElement, View } from '../../model/capture.js';
import { minBy } from '../../model/collections.js';
import type { Design, Stated } from '../../model/design.js';
import { toneOf } from '../../model/themes.js';
import { heightOf, widthOf } from '../../values/box.js';
import { alphaOf, type Color, deltaE, parseColor } from '../../values/color.js';
import { boxesIn } from './elements.js';
import { LEAST_PALETTE } from './palette.js';
import { backdropOf, gradientStops, isFilled } from './surfaces.js';

const BLACK: Color = { mode: 'rgb', r: 0, g: 0, b: 0 };
const WHITE: Color = { mode: 'rgb', r: 1, g: 1, b: 1 };

export interface Canvas {
  /** The element that paints it, or else the body. */
  element: PageElement;
  /** Undefined where it is an image or a gradient. */
  color?: Color;
  /** What tells its theme: its colour, or else the first opaque one of its gradient. */
  ground?: Color;
}

/** The page's background is that of the body, or of a wrapper that covers it, as app shells have. */
export function findCanvas(view: View, blank: Color): Canvas | undefined {
  const [html] = view.elements;
  const body = html?.children.find(({ tag, pseudo }) => tag === 'body' && !pseudo) ?? html;
  if (!html || !body) return undefined;
  const covers = ({ box, textWithin }: PageElement): boolean =>
    textWithin >= body.textWithin * 0.9 &&
    widthOf(box) >= widthOf(body.box) - 1 &&
    heightOf(box) >= heightOf(body.box) - 1;

  let element = isFilled(body) || !isFilled(html) ? body : html;
  // A part of a page says nothing of what covers the whole.
  for (
    let wrapper = html.painted ? boxesIn(body).find(covers) : undefined;
    wrapper;
    wrapper = boxesIn(wrapper).find(covers)
  ) {
    if (isFilled(wrapper)) element = wrapper;
  }
  const color = backdropOf(element, blank);
  const { 'background-color': fill, 'background-image': image } = element.style;
  const layers = image.includes('url(') ? [] : [...gradientStops(image), fill].flatMap((css) => parseColor(css) ?? []);
  return { element, color, ground: color ?? layers.find((layer) => alphaOf(layer) === 1) };
}

/** The colour behind the content of a page with a sidebar, where the body's own hardly shows. */
export function mainPaneColor({ root, elements, layoutWidth }: View, blank: Color): Color | undefined {
  const isMainPane = (element: PageElement): boolean =>
    element.textWithin >= root.textWithin / 3 &&
    widthOf(element.box) >= layoutWidth * 0.6 &&
    heightOf(element.box) >= heightOf(root.box) * 0.6 &&
    (element.box.left <= 1 || element.box.right >= layoutWidth - 1) &&
    isFilled(element);
  const pane = elements.findLast(isMainPane);
  return pane && backdropOf(pane, blank);
}

/** A page is judged by the theme that it shows, which is the one whose canvas is nearest its own. */
export function themeShown(design: Design, canvas: Color | undefined): string | undefined {
  const distanceTo = (theme: string): number => {
    const stated =
      design.roles.canvas?.filter((value) => value.theme === theme).flatMap(({ value }) => parseColor(value) ?? []) ??
      [];
    const colors = stated.length > 0 ? stated : [toneOf(theme) === 'dark' ? BLACK : WHITE];
    return canvas ? Math.min(...colors.map((color) => deltaE(color, canvas))) : 0;
  };
  return minBy(design.themes, distanceTo);
}

export function toneOfColor(color: Color): 'dark' | 'light' {
  return deltaE(color, BLACK) < deltaE(color, WHITE) ? 'dark' : 'light';
}

/** The page has switched to a theme that the design allows, and gives no canvas for. */
export function themeLeftOpen(design: Design, capture: Capture, canvas: Color | undefined): string | undefined {
  if (capture.theme) return design.themes.includes(capture.theme) ? undefined : capture.theme;
  const stated = (design.roles.canvas ?? []).flatMap(({ value }) => parseColor(value) ?? []).map(toneOfColor);
  const shown = canvas && capture.followsColorScheme ? toneOfColor(canvas) : undefined;
  const isLeftOpen =
    shown && stated.length > 0 && !stated.includes(shown) && design.mentions.includes(`${shown} theme`);
  return isLeftOpen ? shown : undefined;
}

/** The design without the values of its other themes. */
export function inTheme(design: Design, theme: string | undefined): Design {
  return theme === undefined ? design : keeping(design, (stated) => (stated.theme ?? theme) === theme);
}

/** A canvas with no theme is that of the design's main look. Its text and surfaces are not those of the opposite one. */
export function withoutOtherLook(design: Design, theme: string | undefined): Design {
  const tones = (design.roles.canvas ?? []).flatMap((one) => (one.theme ? [] : (parseColor(one.value) ?? [])));
  const tone = toneOf(theme ?? '');
  if (!tone || tones.length === 0 || tones.some((color) => toneOfColor(color) === tone)) return design;
  const isOwn = (stated: Partial<Stated>): boolean => stated.theme !== undefined || !parseColor(stated.value ?? '');
  const own = keeping(design, isOwn);
  // A theme that is only sketched leaves its other colours to the page.
  if (own.tokens.filter(({ group }) => group === 'color').length < LEAST_PALETTE)
    return { ...own, scales: { ...design.scales, color: 'partial' } };
  const { roles, parts } = own;
  return { ...design, parts, roles: { ...roles, primary: design.roles.primary } };
}

export function withoutColors(design: Design): Design {
  return keeping(design, ({ value = '' }) => !parseColor(value));
}

export function keeping(design: Design, isKept: (stated: Partial<Stated>) => boolean): Design {
  const narrow = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.filter((item) => isKept(item ?? {})).map(narrow);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, narrow(inner)]));
  };
  return narrow(design) as Design;
}
