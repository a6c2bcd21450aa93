import type { Box, PageElement, View } from '../../model/capture.js';
import { heightOf, overlaps, widthOf } from '../../values/box.js';
import { alphaOf } from '../../values/color.js';
import { elementsById, hasWords } from '../scene/elements.js';
import { paintOf } from '../scene/surfaces.js';
import { breakageFrom, type Detector } from './breakage.js';
import { whyTextOverflows, whyTooWide } from './causes.js';
import { contentOf, isDisplaced, pathTo, TALLEST_BAR, VISIBLE } from './geometry.js';

/** Is text cut by an edge of the screen that no scrolling moves: the left one, or either one in a fixed bar? */
export const outOfReach: Detector = ({ view }) => {
  if (view.rightToLeft) return [];
  const nearEdges = view.elements.filter(({ layer, lines }) => layer || lines.some(({ left }) => left < -VISIBLE));
  return nearEdges.flatMap((text) => {
    if (!hasWords(text) || text.clipper) return [];
    const bar = text.layer?.style.position === 'fixed' ? text.layer : undefined;
    const isCut = ({ left, right }: Box): boolean =>
      left < -VISIBLE || (bar !== undefined && right > view.layoutWidth + VISIBLE);
    if (!text.lines.some(isCut) || !contentOf(text).some(isCut) || pathTo(bar, text).some(isDisplaced)) return [];
    // A drawer may peep out from the side.
    if (bar && (bar.style.transform !== 'none' || Math.abs(bar.box.left) > VISIBLE)) return [];
    const outermost = pathTo(bar?.parent, text).findLast(({ box, painted }) => painted && isCut(box));
    const causes = outermost ? whyTooWide(outermost, view.layoutWidth) : [whyTextOverflows(text)];
    return causes.map((cause) => breakageFrom(cause, 'cut-off', 'major'));
  });
};

/** At the very top of the page, does a fixed bar hide text that it is clear of when there is room? */
export const underBar: Detector = ({ view, widest }) => {
  const roomy = elementsById(widest);
  const isClearWithRoom = (bar: PageElement, text: PageElement): boolean => {
    const [wideBar, wideText] = [roomy.get(bar.id), roomy.get(text.id)];
    return wideText?.painted === true && !(wideBar && hides(wideBar, wideText));
  };
  return view.elements
    .filter((element) => isTopBar(element, view))
    .filter((bar) => view.elements.some((text) => hides(bar, text) && isClearWithRoom(bar, text)))
    .map((element) => ({ element, blame: { property: 'position', from: 'fixed' }, target: 'clear of the content' }))
    .map((cause) => breakageFrom(cause, 'collision', 'major'));
};

/** Boxes are measured from the top of the document, so on a scrolled page no bar is at 0. */
function isTopBar({ style, box, painted, pseudo, textWithin }: PageElement, { layoutWidth }: View): boolean {
  if (style.position !== 'fixed' || !painted || pseudo || textWithin === 0) return false;
  const { background } = paintOf(style);
  const isOpaque = background !== undefined && alphaOf(background) > 0.8;
  return isOpaque && Math.abs(box.top) <= 1 && heightOf(box) <= TALLEST_BAR && widthOf(box) > layoutWidth / 2;
}

function hides(bar: PageElement, text: PageElement): boolean {
  if (text.box.top >= bar.box.bottom || text.layer || !hasWords(text)) return false;
  const isCovered = contentOf(text).some((ink) => overlaps(ink, bar.box, VISIBLE));
  return isCovered && !pathTo(undefined, text).some(isDisplaced);
}
