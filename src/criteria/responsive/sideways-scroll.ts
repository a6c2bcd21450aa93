import type { Box, PageElement, View } from '../../model/capture.js';
import { widthOf } from '../../values/box.js';
import { boxesIn, subtreeOf } from '../scene/elements.js';
import { type Breakage, breakageFrom, type Stage } from './breakage.js';
import { type Cause, whyTextOverflows, whyTooWide } from './causes.js';
import { contentOf, isDisplaced, VISIBLE } from './geometry.js';

/** Does the page scroll sideways or, where it hides what sticks out, lose content over the edge? */
export function sidewaysScroll({ view }: Pick<Stage, 'view'>): Breakage[] {
  const [html] = view.elements;
  if (!html || view.scrollWidth <= view.layoutWidth + 1) return [];
  const causes = causesIn(html, view);
  if (view.scrollsSideways) {
    const isUnexplained = causes.length === 0 && html.painted && !view.hasExclusions;
    const unknown: Cause = {
      element: html,
      blame: { property: 'overflow-x', from: 'something too wide' },
      target: 'within the screen',
    };
    return (isUnexplained ? [unknown] : causes).map((cause) => breakageFrom(cause, 'sideways-scroll', 'blocker'));
  }
  return causes.map((cause) => breakageFrom(cause, 'cut-off', 'major'));
}

/** Only the outermost element that sticks out is looked into: it carries the rest with it. */
function causesIn(element: PageElement, view: View): Cause[] {
  const sticksOut = ({ left, right }: Box): boolean => (view.rightToLeft ? left < -1 : right > view.layoutWidth + 1);
  const isContained = element.clipper !== undefined && element.clipper.style['overflow-x'] !== 'visible';
  if (element.style.position === 'fixed' || (element.pseudo && element.style.position !== 'absolute')) return [];

  if (!isContained && sticksOut(element.box) && widthOf(element.box) > 0 && isJudged(element)) {
    const losesContent = (): boolean =>
      !isDisplaced(element) &&
      subtreeOf(element).some(
        (inner) =>
          !inner.clipper && inner.text > 0 && contentOf(inner).some(({ right }) => right > view.layoutWidth + VISIBLE),
      );
    return view.scrollsSideways || losesContent() ? whyTooWide(element, roomFor(element, view)) : [];
  }
  const ownText =
    !isContained && element.style['overflow-x'] === 'visible' && element.text > 0 && element.lines.some(sticksOut);
  return [
    ...(ownText ? [whyTextOverflows(element)] : []),
    ...element.children.flatMap((child) => causesIn(child, view)),
  ];
}

/** The ancestors of a Locator are unpainted and have something painted in them. */
function isJudged(element: PageElement): boolean {
  return element.painted || (element.textWithin === 0 && boxesIn(element).length === 0);
}

function roomFor({ parent }: PageElement, view: View): number {
  let outer = parent;
  while (outer && widthOf(outer.box) === 0) outer = outer.parent;
  if (!outer) return view.layoutWidth;
  return (
    Math.min(view.layoutWidth, widthOf(outer.box)) -
    (Number.parseFloat(outer.style['padding-left']) || 0) -
    (Number.parseFloat(outer.style['padding-right']) || 0)
  );
}
