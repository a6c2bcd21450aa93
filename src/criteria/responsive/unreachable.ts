import type { Box, PageElement, View } from '../../model/capture.js';
import { isCut } from '../../model/style.js';
import { heightOf, overlaps, union, widthOf } from '../../values/box.js';
import { alphaOf } from '../../values/color.js';
import { closest, hasWords, isAside, isPopup, subtreeOf } from '../scene/elements.js';
import { isFilled, paintOf } from '../scene/surfaces.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import type { Cause } from './causes.js';
import { inkOf, isDisplaced, isTilted, pathTo, TALLEST_BAR, VISIBLE } from './geometry.js';
import { mayBeLocked, pagePanes } from './page-pane.js';

/** Is there text that no scrolling brings into sight? */
export const unreachable: Detector = ({ view }) =>
  [...belowLockedPage(view), ...pastTheScreen(view), ...inClippedPopups(view), ...underBottomBar(view)].map(
    (cause): Breakage => breakageFrom(cause, 'unreachable', 'blocker'),
  );

const middleOf = ({ top, bottom }: Box): number => (top + bottom) / 2;

/** A script may move a locked page from slide to slide. */
function belowLockedPage(view: View): Cause[] {
  const { elements, screen, lockedBy } = view;
  if (lockedBy === undefined || view.scrollHeight <= heightOf(screen) + VISIBLE || !elements[0]?.painted) return [];
  const isSlide = ({ box, tag }: PageElement): boolean =>
    tag !== 'body' && Math.abs(heightOf(box) - heightOf(screen)) <= 1 && box.top >= screen.bottom - 1;
  const isLost = (text: PageElement): boolean =>
    hasWords(text) &&
    !text.layer &&
    !text.clipper &&
    text.lines.some((line) => middleOf(line) > screen.bottom) &&
    !isAside(text) &&
    !pathTo(undefined, text).some((step) => isDisplaced(step) || isSlide(step));
  const element = elements.find(({ id }) => id === lockedBy);
  if (!element || !elements.some(isLost) || mayBeLocked(view)) return [];
  return [
    { element, blame: { property: 'overflow-y', from: element.style['overflow-y'] }, target: 'a page that scrolls' },
  ];
}

/** A fixed box stays where it is, so what it holds beyond the screen's edge stays there. */
function pastTheScreen(view: View): Cause[] {
  const { elements, screen } = view;
  return elements.flatMap((element): Cause[] => {
    const { style, box, textWithin, pseudo } = element;
    if (style.position !== 'fixed' || pseudo || textWithin === 0 || isAside(element)) return [];
    const parts = subtreeOf(element);
    const isOwn = (part: PageElement): boolean =>
      part.layer === element &&
      !closest(part, (step) => step.layer === element && /auto|scroll/.test(step.style['overflow-y']));
    const isCutOff = (line: Box): boolean => middleOf(line) > screen.bottom || middleOf(line) < screen.top;
    const texts = parts.filter(
      (part) => part.writing === 'words' && part.style.visibility === 'visible' && part.lines.length > 0,
    );
    const lost = texts.filter(
      (text) => text.lines.some(isCutOff) && isOwn(text) && !isAside(text) && !isBeyondClip(text, element),
    );
    // A script scrolls such a box by moving it, or slides it in.
    const isInPlace = (text: PageElement): boolean =>
      !pathTo(element, text).some(
        (step) => step.style.position === 'absolute' || step.style['animation-iteration-count'] === 'infinite',
      );
    const isTooTall = lost.length > 0 && heightOf(union([box, ...lost.map((text) => text.box)])) > heightOf(screen);
    const isScrolledByScript =
      textWithin >= view.root.textWithin * 0.8 &&
      (view.scrollHeight > heightOf(screen) * 1.1 ||
        parts.some((part) => part.style.transform !== 'none' && heightOf(part.box) > heightOf(screen))) &&
      !isPopup(element) &&
      widthOf(box) >= widthOf(screen) - VISIBLE;
    const mayPeek = style.transform !== 'none' || style.translate !== 'none' || style['transition-duration'] !== '0s';
    const isSurface = parts.some((part) => isFilled(part) || part.focusable);
    if (!lost.some(isInPlace) || !isSurface || isScrolledByScript || isTilted(element) || (mayPeek && !isTooTall))
      return [];
    const blame = { property: 'overflow-y', from: style['overflow-y'] };
    return [{ element, blame, target: 'auto, with a max-height that fits the screen' }];
  });
}

/** Text that a box within `outer` hides is that box's business, as in a closed accordion. */
function isBeyondClip(text: PageElement, outer: PageElement): boolean {
  return pathTo(outer, text).some(({ style, box }) => isCut(style['overflow-y']) && !overlaps(box, text.box));
}

/** A menu is told from a picture that is cropped on purpose by its role, or by its several controls. */
function inClippedPopups({ elements }: View): Cause[] {
  return elements.flatMap((popup): Cause[] => {
    const { style, clipper: card, box } = popup;
    if (style.position !== 'absolute' || !card?.painted || style.visibility !== 'visible' || popup.pseudo) return [];
    if (!isCut(card.style['overflow-y']) || !isFilled(popup) || isAside(popup) || isTilted(popup)) return [];
    const parts = subtreeOf(popup);
    const hasRole = parts.some(isPopup);
    const isList = parts.filter(({ focusable }) => focusable).length >= 2;
    const maySlideIn = style['transition-duration'] !== '0s' || style.transform !== 'none';
    const isOpen = hasRole
      ? overlaps(box, card.box, popup.painted || maySlideIn ? VISIBLE : -16)
      : isList && popup.textWithin > 0 && !maySlideIn;
    const isLost = (text: PageElement): boolean =>
      text.clipper === card &&
      text.writing === 'words' &&
      text.lines.some((line) => middleOf(line) > card.box.bottom || middleOf(line) < card.box.top);
    if (!isOpen || !parts.some(isLost)) return [];
    return [
      {
        element: card,
        blame: { property: 'overflow-y', from: card.style['overflow-y'] },
        target: 'visible, for the menu that it holds',
      },
    ];
  });
}

/** At the end of the page, does a bar that stays cover text? A notice that the visitor closes doesn't stay. */
function underBottomBar(view: View): Cause[] {
  const { elements, screen } = view;
  const isBar = (element: PageElement): boolean => {
    const { style, box, painted, pseudo, dismissible, role } = element;
    if (style.position !== 'fixed' || !painted || pseudo || dismissible || isPopup(element)) return false;
    const { background } = paintOf(style);
    const isAtBottom = Math.abs(box.bottom - screen.bottom) <= 1 && heightOf(box) <= TALLEST_BAR;
    const isNotice = role === 'alert' || role === 'status';
    return isAtBottom && !isNotice && widthOf(box) > widthOf(screen) / 2 && !!background && alphaOf(background) > 0.8;
  };
  const [scroller] = pagePanes(view);
  const hiddenBelow = scroller?.pane.hiddenBelow ?? view.scrollHeight - screen.bottom;
  return elements.filter(isBar).flatMap((bar): Cause[] => {
    const atTheEnd = { ...bar.box, top: bar.box.top + hiddenBelow, bottom: bar.box.bottom + hiddenBelow };
    const isCovered = (text: PageElement): boolean =>
      text.box.bottom > atTheEnd.top &&
      hasWords(text) &&
      text.layer === scroller?.element.layer &&
      text.clipper === scroller?.element &&
      inkOf(text).some((ink) => middleOf(ink) > atTheEnd.top && overlaps(ink, atTheEnd)) &&
      !pathTo(scroller?.element, text).some(isDisplaced);
    if (!elements.some(isCovered)) return [];
    return [
      {
        element: bar,
        blame: { property: 'position', from: 'fixed' },
        target: 'sticky, or room for it below the content',
      },
    ];
  });
}
