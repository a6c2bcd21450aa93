import type { Box, PageElement } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import { isCut } from '../../model/style.js';
import { widthOf } from '../../values/box.js';
import { pixelsOf } from '../scene/appearances.js';
import { hasWords, subtreeOf } from '../scene/elements.js';
import { isFilled, isOutlined } from '../scene/surfaces.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import { type Cause, whyTextOverflows, whyTooTall, whyTooWide } from './causes.js';
import { inkOf, isDisplaced, pathTo, VISIBLE } from './geometry.js';

/** Is text cut off by a box that neither scrolls nor marks the cut with an ellipsis? */
export const clipping: Detector = ({ view }) =>
  view.elements.filter(mayBeCut).flatMap((element): Breakage[] => {
    const cause = causeOfCut(element);
    return cause ? [breakageFrom(cause, 'clipped-text', 'major')] : [];
  });

function mayBeCut(element: PageElement): boolean {
  if (!hasWords(element)) return isLostInCard(element);
  return element.clipper !== undefined || element.style['overflow-x'] !== 'visible';
}

/** Text that is wholly out of sight is mostly meant to be, but not below the edge of a card that nothing can open. */
function isLostInCard({ clipper: card, lines, writing, style }: PageElement): boolean {
  const [line] = lines;
  if (!card || !line || writing !== 'words' || style.visibility !== 'visible') return false;
  if (card.textWithin === 0 || line.top < card.box.bottom - VISIBLE) return false;
  const isCard = (isFilled(card) || isOutlined(card)) && pixelsOf(card, 'padding-top') > 0;
  return isCard && isCut(card.style['overflow-y']) && !mayOpen(card);
}

const mayOpen = memoizeWeakly(
  (card: PageElement) =>
    card.style['transition-duration'] !== '0s' ||
    subtreeOf(card).some(({ focusable, style }) => focusable || style.cursor === 'pointer'),
);

/** Scripts leave a transform on the track of a carousel, also at its first slide. */
const isTrack = ({ style }: PageElement): boolean => style.transform !== 'none' && style.display.includes('flex');

function causeOfCut(text: PageElement): Cause | undefined {
  const ink = hasWords(text) ? inkOf(text) : text.lines;
  const clipsItself = text.style['overflow-x'] !== 'visible' && text.style.display !== 'inline';
  for (let clipper = clipsItself ? text : text.clipper; clipper; clipper = clipper.clipper) {
    const { style, box } = clipper;
    const path = pathTo(clipper, text);
    // Carousels, tickers and drawers move content out of sight on purpose.
    if (
      path.some((step) => isDisplaced(step) || isTrack(step)) ||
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
