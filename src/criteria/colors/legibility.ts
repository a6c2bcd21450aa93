import type { PageElement, View } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import type { ComputedStyle } from '../../model/style.js';
import { overlaps } from '../../values/box.js';
import { alphaOf, type Color, paintOver } from '../../values/color.js';
import { wcagContrast } from '../../values/culori.js';
import { parseShadow } from '../../values/shadow.js';
import { closest, contains, isMedia } from '../scene/elements.js';
import { isFilled, paintOf, visibleColor } from '../scene/surfaces.js';

/** Text below this ratio can hardly be made out. */
export const UNREADABLE = 2;

/** The best contrast of the letters' outline or shadow, with their fill or with the backdrop. WCAG counts either. */
export function outlineContrast(style: ComputedStyle, fill: Color, backdrop: Color): number {
  const hasStroke = Number.parseFloat(style['-webkit-text-stroke-width']) > 0;
  const stroke = hasStroke ? visibleColor(style['-webkit-text-stroke-color']) : undefined;
  const shadows = style['text-shadow'] === 'none' ? [] : (parseShadow(style['text-shadow']) ?? []);
  const edges = [stroke ?? [], shadows.flatMap(({ color }) => color ?? [])]
    .flat()
    .map((edge) => paintOver(edge, backdrop));
  return Math.max(0, ...edges.flatMap((edge) => [wcagContrast(edge, backdrop), wcagContrast(edge, fill)]));
}

const surfacesIn = memoizeWeakly(({ elements }: View) =>
  elements.filter(
    (element) => element.painted && (isMedia(element) || (element.svg && !element.text) || isFilled(element)),
  ),
);

export function isOpaque({ style }: PageElement): boolean {
  const { background } = paintOf(style);
  return background !== undefined && alphaOf(background) === 1;
}

/** Whether the text may be painted on something other than its ancestors' backgrounds. */
export function liesOnAnother(text: PageElement, view: View): boolean {
  const ground = closest(text, isOpaque);
  const line = text.lines[0] ?? text.box;
  const isPage = !ground || ground.tag === 'body' || ground.tag === 'html';
  if (!isPage && !text.clipper && !overlaps(ground.box, line)) return true;
  // A dialog without a fill of its own lies on its ::backdrop.
  if (closest(text, (above) => above === ground || above.tag === 'dialog') !== ground) return true;
  return surfacesIn(view).some(
    (surface) =>
      (isWallpaper(surface, view) ||
        (overlaps(surface.box, line, 4) && (!surface.layer || surface.layer === text.layer))) &&
      !contains(surface, text) &&
      (!ground || contains(ground, surface)),
  );
}

/** A fixed layer with no text that fills the screen is behind whatever is scrolled past it. */
function isWallpaper({ layer, box, pseudo }: PageElement, { screen }: View): boolean {
  if (layer?.style.position !== 'fixed' || layer.textWithin > 0) return false;
  return (
    pseudo !== undefined ||
    (box.right - box.left >= (screen.right - screen.left) * 0.9 &&
      box.bottom - box.top >= (screen.bottom - screen.top) * 0.9)
  );
}
