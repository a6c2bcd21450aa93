import type { Box, PageElement, View } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import { isCut } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { pixelsOf } from '../scene/appearances.js';
import { hasWords, isAside, subtreeOf } from '../scene/elements.js';
import { isFilled, isOutlined } from '../scene/surfaces.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import { type Cause, whyTextOverflows, whyTooTall, whyTooWide } from './causes.js';
import { excessOver, inkOf, isDisplaced, pathTo, VISIBLE } from './geometry.js';
import { isThePage, mayBeLocked } from './page-pane.js';

/** Is text cut off by a box that neither scrolls nor marks the cut with an ellipsis? */
export const clipping: Detector = ({ view }) =>
  view.elements
    .filter((element) => mayBeCut(element) || isLostInPage(element, view))
    .flatMap((element): Breakage[] => {
      const cut = cutOf(element);
      return cut
        ? [breakageFrom(cut.cause, 'clipped-text', isOutOfReach(element, cut.clipper, view) ? 'blocker' : 'major')]
        : [];
    });

/** More than a letter of it is cut off by what a visitor takes for the page, or for a dialog. */
function isOutOfReach(text: PageElement, clipper: PageElement, view: View): boolean {
  const [{ box }, letter] = [clipper, pixelsOf(text, 'font-size')];
  const isFarOut = ({ left, right, bottom }: Box): boolean =>
    Math.max(right - box.right, box.left - left, bottom - box.bottom + letter / 4) >= letter;
  const isDialog = clipper.tag === 'dialog' || clipper.role === 'dialog';
  return (
    clipper !== text &&
    (isDialog || (isThePage(clipper, view) && widthOf(box) >= widthOf(view.screen) * 0.6)) &&
    text.lines.some(isFarOut) &&
    !isAside(text)
  );
}

/** Wholly beyond the edge of an app shell, and in no slide of the shell's own size. */
function isLostInPage(text: PageElement, view: View): boolean {
  const { clipper: page, lines, writing, style } = text;
  if (!page || text.text > 0 || lines.length === 0 || writing !== 'words' || style.visibility !== 'visible')
    return false;
  const isSlide = ({ box }: PageElement): boolean =>
    Math.abs(widthOf(box) - widthOf(page.box)) <= 1 &&
    (box.left >= page.box.right - 1 ||
      box.right <= page.box.left + 1 ||
      Math.abs(heightOf(box) - heightOf(page.box)) <= 1);
  const fillsScreen =
    heightOf(page.box) >= heightOf(view.screen) * 0.9 && widthOf(page.box) >= widthOf(view.screen) - 1;
  const isShell = page.painted && (page.tag === 'body' || fillsScreen);
  const isAhead =
    text.box.top >= page.box.bottom - VISIBLE || (!view.rightToLeft && text.box.left >= page.box.right - VISIBLE);
  return (
    isShell &&
    isAhead &&
    isThePage(page, view) &&
    !mayBeLocked(view) &&
    !pathTo(page, text).some(isSlide) &&
    !isAside(text)
  );
}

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

function cutOf(text: PageElement): { cause: Cause; clipper: PageElement } | undefined {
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
      const cause = tooWide ? whyTooWide(tooWide, widthOf(box))[0] : whyTextOverflows(text);
      return cause && { cause: { ...cause, excess: excessOver(box, ink) }, clipper };
    }
    if (isCut(style['overflow-y']) && ink.some(({ bottom }) => bottom > box.bottom + VISIBLE)) {
      const blame = { property: 'overflow-y', from: style['overflow-y'] };
      const cause = whyTooTall(clipper, text) ?? { element: clipper, blame, target: 'room for the content' };
      return { cause: { ...cause, excess: excessOver(box, ink) }, clipper };
    }
    if (/auto|scroll/.test(style['overflow-x'] + style['overflow-y'])) return undefined;
  }
  return undefined;
}
