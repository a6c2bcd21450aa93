import type { PageElement, View } from '../../model/capture.js';
import { isCut } from '../../model/style.js';
import { heightOf, middleOf, overlaps, widthOf } from '../../values/box.js';
import { alphaOf } from '../../values/color.js';
import { hasWords, isAside, isPopup, subtreeOf } from '../scene/elements.js';
import { isFilled, paintOf } from '../scene/surfaces.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import type { Cause } from './causes.js';
import { overlongFixedBoxes } from './fixed-boxes.js';
import { inkOf, isDisplaced, isTilted, pathTo, TALLEST_BAR, VISIBLE } from './geometry.js';
import { mayBeLocked, pagePanes } from './page-pane.js';

/** A menu opens this far from what it belongs to, at most. */
const MENU_OFFSET = 16;

/** Is there text that no scrolling brings into sight? */
export const unreachable: Detector = ({ view }) =>
  [...belowLockedPage(view), ...overlongFixedBoxes(view), ...inClippedPopups(view), ...underBottomBar(view)].map(
    (cause): Breakage => breakageFrom(cause, 'unreachable', 'blocker'),
  );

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
      ? overlaps(box, card.box, popup.painted || maySlideIn ? VISIBLE : -MENU_OFFSET)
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
