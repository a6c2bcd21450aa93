import type { PageElement, View } from '../../model/capture.js';
import { isCut } from '../../model/style.js';
import { heightOf, middleOf, overlaps, union, widthOf } from '../../values/box.js';
import { isAside, isPopup, subtreeOf } from '../scene/elements.js';
import { isFilled } from '../scene/surfaces.js';
import type { Cause } from './causes.js';
import { isDisplaced, isTilted, pathTo, VISIBLE } from './geometry.js';

/** A fixed box stays where it is, so what it holds above or below the screen stays there. */
export function overlongFixedBoxes(view: View): Cause[] {
  return view.elements
    .filter(({ style, pseudo, textWithin }) => style.position === 'fixed' && !pseudo && textWithin > 0)
    .filter((element) => losesText(element, view))
    .map((element) => ({
      element,
      blame: { property: 'overflow-y', from: element.style['overflow-y'] },
      target: 'auto, with a max-height that fits the screen',
    }));
}

function losesText(fixed: PageElement, view: View): boolean {
  const parts = subtreeOf(fixed);
  const lost = parts.filter((part) => isOffScreen(part, view) && isHeldBy(fixed, part));
  const isDecoration = !parts.some((part) => isFilled(part) || part.focusable) || isTilted(fixed);
  if (lost.length === 0 || isDecoration || isScrolledByScript(fixed, parts, view)) return false;
  const { transform, translate, 'transition-duration': duration } = fixed.style;
  // A sheet that peeks up from the edge would fit, once it has slid in.
  const maySlideIn = transform !== 'none' || translate !== 'none' || duration !== '0s';
  return !maySlideIn || heightOf(union([fixed, ...lost].map(({ box }) => box))) > heightOf(view.screen);
}

function isOffScreen({ writing, style, lines }: PageElement, { screen }: View): boolean {
  const isText = writing === 'words' && style.visibility === 'visible';
  return isText && lines.some((line) => middleOf(line) > screen.bottom || middleOf(line) < screen.top);
}

/** Nothing between the two scrolls the text, folds it away or moves it out of sight, as with a closed menu. */
function isHeldBy(fixed: PageElement, text: PageElement): boolean {
  const scrolls = ({ style }: PageElement): boolean => /auto|scroll/.test(style['overflow-y']);
  const putsAway = (step: PageElement): boolean =>
    (isCut(step.style['overflow-y']) && !overlaps(step.box, text.box)) || (isDisplaced(step) && !isPopup(step));
  const path = pathTo(fixed, text);
  return text.layer === fixed && ![fixed, ...path].some(scrolls) && !path.some(putsAway) && !isAside(text);
}

/** Smooth-scrolling libraries fix the whole page in place, and move it with a transform. */
function isScrolledByScript(fixed: PageElement, parts: PageElement[], { root, screen, scrollHeight }: View): boolean {
  const isThePage = fixed.textWithin >= root.textWithin * 0.8 && widthOf(fixed.box) >= widthOf(screen) - VISIBLE;
  const isTrack = ({ style, box }: PageElement): boolean =>
    style.transform !== 'none' && heightOf(box) > heightOf(screen);
  return isThePage && !isPopup(fixed) && (scrollHeight > heightOf(screen) * 1.1 || parts.some(isTrack));
}
