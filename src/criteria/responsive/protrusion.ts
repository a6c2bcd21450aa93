import type { Box, PageElement } from '../../model/capture.js';
import { memoize } from '../../model/collections.js';
import { widthOf } from '../../values/box.js';
import { alphaOf, type Color, parseColor } from '../../values/color.js';
import { closest, isMedia } from '../scene/elements.js';
import { hasEdges } from '../scene/surfaces.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import { type Cause, rigidWidth, whyTextOverflows, whyTooTall, whyTooWide } from './causes.js';
import { contentOf, excessOver, hasNegativeMargin, isDisplaced, isTilted, pathTo, VISIBLE } from './geometry.js';

/** Does content cross the visible edge of the box that it is in? */
export const protrusion: Detector = ({ view, blank }) => {
  const frameAround = framesOf(blank);
  const breakages: Breakage[] = [];
  for (const element of view.elements) {
    if (!element.painted || element.pseudo || (element.svg && element.tag !== 'svg')) continue;
    const cause = textCrossing(element, frameAround) ?? boxCrossing(element, frameAround);
    if (cause) breakages.push(breakageFrom(cause, 'protrusion', 'major'));
  }
  return breakages;
};

type FrameAround = (element: PageElement) => PageElement | undefined;

function textCrossing(element: PageElement, frameAround: FrameAround): Cause | undefined {
  const frame = element.text > 0 && element.lines.length > 0 ? frameAround(element) : undefined;
  if (!frame || !(crosses(element.box, frame) || element.lines.some((line) => crosses(line, frame)))) return undefined;
  return isInkless(element) ? undefined : causeOfCrossing(element, contentOf(element), frame);
}

/** Transparent letters show only where a background is clipped to them, or a shadow or an outline draws them. */
function isInkless(element: PageElement): boolean {
  const { style } = element;
  const fill = parseColor(style['-webkit-text-fill-color']);
  if (!fill || alphaOf(fill) > 0) return false;
  const isTraced = style['text-shadow'] !== 'none' || style['-webkit-text-stroke-width'] !== '0px';
  return !isTraced && !closest(element, (above) => above.style['background-clip'].includes('text'));
}

function boxCrossing(element: PageElement, frameAround: FrameAround): Cause | undefined {
  const frame = element.parent && frameAround(element.parent);
  if (!frame || !crosses(element.box, frame) || isLetOut(element)) return undefined;
  if (frameAround(element) === element) return causeOfCrossing(element, [element.box], frame);
  return element.lines.length > 0 ? undefined : causeOfCrossing(element, contentOf(element), frame);
}

function crosses({ left, right, bottom }: Box, { box }: PageElement): boolean {
  return left < box.left - VISIBLE || right > box.right + VISIBLE || bottom > box.bottom + VISIBLE;
}

function isLetOut(element: PageElement): boolean {
  return isDisplaced(element) || hasNegativeMargin(element) || element.style.position === 'sticky';
}

/** The nearest box with visible edges, unless something on the way clips the content or lets it out on purpose. */
function framesOf(blank: Color): FrameAround {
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
  const cause = whyItCrosses(element, boxes, frame);
  return cause && { ...cause, excess: excessOver(frame.box, boxes) };
}

function whyItCrosses(element: PageElement, boxes: Box[], frame: PageElement): Cause | undefined {
  const { left, right, bottom } = frame.box;
  const isAcross = (box: Box): boolean => box.right > right + VISIBLE || box.left < left - VISIBLE;
  if (boxes.some(isAcross)) {
    const path = pathTo(frame, element);
    if (path.some(isDisplaced) || isTilted(element)) return undefined;
    const tooWide = path.findLast((step) => isAcross(step.box) && (step.style.display !== 'inline' || isMedia(step)));
    if (tooWide) return whyTooWide(tooWide, widthOf(frame.box))[0];
    const narrow = rigidWidth(frame);
    return narrow
      ? { element: frame, blame: { ...narrow.blame, to: undefined }, target: 'room for the content' }
      : whyTextOverflows(element);
  }
  if (!boxes.some((box) => box.bottom > bottom + VISIBLE)) return undefined;
  return whyTooTall(frame, element) ?? unclearedFloat(frame, element);
}

function unclearedFloat(frame: PageElement, content: PageElement): Cause | undefined {
  const element = pathTo(frame, content).findLast(({ style }) => style.float !== 'none');
  const target = 'in a box with display: flow-root';
  return element && { element, blame: { property: 'float', from: element.style.float }, target };
}
