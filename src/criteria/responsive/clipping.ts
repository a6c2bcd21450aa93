import type { Box, PageElement } from '../../model/capture.js';
import { widthOf } from '../../values/box.js';
import { hasWords } from '../scene/elements.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import { type Cause, whyTextOverflows, whyTooTall, whyTooWide } from './causes.js';
import { inkOf, isDisplaced, pathTo, VISIBLE } from './geometry.js';

const isCut = (overflow: string): boolean => overflow === 'hidden' || overflow === 'clip';

/** Is text cut off by a box that neither scrolls nor marks the cut with an ellipsis? */
export const clipping: Detector = ({ view }) =>
  view.elements.filter(mayBeCut).flatMap((element): Breakage[] => {
    const cause = causeOfCut(element);
    return cause ? [breakageFrom(cause, 'clipped-text', 'major')] : [];
  });

function mayBeCut(element: PageElement): boolean {
  return hasWords(element) && (element.clipper !== undefined || element.style['overflow-x'] !== 'visible');
}

function causeOfCut(text: PageElement): Cause | undefined {
  const ink = inkOf(text);
  const clipsItself = text.style['overflow-x'] !== 'visible' && text.style.display !== 'inline';
  for (let clipper = clipsItself ? text : text.clipper; clipper; clipper = clipper.clipper) {
    const { style, box } = clipper;
    const path = pathTo(clipper, text);
    // Carousels, tickers and drawers move content out of sight on purpose.
    if (
      path.some(isDisplaced) ||
      style['text-overflow'] === 'ellipsis' ||
      !['none', ''].includes(style['-webkit-line-clamp'])
    )
      return undefined;
    const isAcross = ({ left, right }: Box): boolean => right > box.right + VISIBLE || left < box.left - VISIBLE;
    if (isCut(style['overflow-x']) && ink.some(isAcross)) {
      const tooWide = path.findLast((step) => isAcross(step.box) && step.style.display !== 'inline');
      return tooWide ? whyTooWide(tooWide, widthOf(box))[0] : whyTextOverflows(text);
    }
    if (isCut(style['overflow-y']) && ink.some(({ bottom }) => bottom > box.bottom + VISIBLE)) {
      return (
        whyTooTall(clipper, text) ?? {
          element: clipper,
          blame: { property: 'overflow-y', from: style['overflow-y'] },
          target: 'room for the content',
        }
      );
    }
    if (/auto|scroll/.test(style['overflow-x'] + style['overflow-y'])) return undefined;
  }
  return undefined;
}
