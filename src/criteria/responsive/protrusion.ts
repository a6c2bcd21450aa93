import type { Box, PageElement } from '../../model/capture.js';
import { memoize } from '../../model/collections.js';
import { widthOf } from '../../values/box.js';
import type { Color } from '../../values/color.js';
import { hasEdges } from '../scene/surfaces.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import { type Cause, rigidWidth, whyTextOverflows, whyTooTall, whyTooWide } from './causes.js';
import { contentOf, hasNegativeMargin, isDisplaced, isTilted, pathTo, VISIBLE } from './geometry.js';

/** Does content cross the visible edge of the box that it is in? */
export const protrusion: Detector = ({ view, blank }) => {
  const frameAround = framesOf(blank);
  return view.elements.flatMap((element): Breakage[] => {
    if (element.svg && element.tag !== 'svg') return [];
    const isFramed = element.painted && !element.pseudo && frameAround(element) === element;
    const crossings = [
      ...(element.text > 0 && element.lines.length > 0
        ? [{ boxes: contentOf(element), frame: frameAround(element) }]
        : []),
      ...(element.parent && !isLetOut(element)
        ? [
            {
              boxes: isFramed ? [element.box] : element.lines.length > 0 ? [] : contentOf(element),
              frame: frameAround(element.parent),
            },
          ]
        : []),
    ];
    const cause = crossings.map(({ boxes, frame }) => frame && causeOfCrossing(element, boxes, frame)).find(Boolean);
    return cause ? [breakageFrom(cause, 'protrusion', 'major')] : [];
  });
};

function isLetOut(element: PageElement): boolean {
  return isDisplaced(element) || hasNegativeMargin(element) || element.style.position === 'sticky';
}

/** The nearest box with visible edges, unless something on the way clips the content or lets it out on purpose. */
function framesOf(blank: Color): (element: PageElement) => PageElement | undefined {
  const frameAround = memoize((element: PageElement): PageElement | undefined => {
    const { tag, style, parent, painted } = element;
    if (tag === 'body' || !parent || style['overflow-x'] !== 'visible') return undefined;
    if (painted && style.display !== 'inline' && !style.display.startsWith('table-row') && hasEdges(element, blank))
      return element;
    return isLetOut(element) ? undefined : frameAround(parent);
  });
  return frameAround;
}

function causeOfCrossing(element: PageElement, boxes: Box[], frame: PageElement): Cause | undefined {
  const { left, right, bottom } = frame.box;
  const isAcross = (box: Box): boolean => box.right > right + VISIBLE || box.left < left - VISIBLE;
  if (boxes.some(isAcross)) {
    const path = pathTo(frame, element);
    if (path.some(isDisplaced) || isTilted(element)) return undefined;
    const tooWide = path.findLast((step) => isAcross(step.box) && step.style.display !== 'inline');
    if (tooWide) return whyTooWide(tooWide, widthOf(frame.box))[0];
    const narrow = rigidWidth(frame);
    return narrow
      ? { element: frame, blame: { ...narrow.blame, to: undefined }, target: 'room for the content' }
      : whyTextOverflows(element);
  }
  return boxes.some((box) => box.bottom > bottom + VISIBLE) ? whyTooTall(frame, element) : undefined;
}
