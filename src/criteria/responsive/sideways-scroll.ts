import type { Box, PageElement, View } from '../../model/capture.js';
import { isCut } from '../../model/style.js';
import { widthOf } from '../../values/box.js';
import { pixelsOf } from '../scene/appearances.js';
import { boxesIn, headingLevelOf, subtreeOf } from '../scene/elements.js';
import { type Breakage, breakageFrom, type Stage } from './breakage.js';
import { type Cause, whyTextOverflows, whyTooWide } from './causes.js';
import { isDisplaced, isTilted, VISIBLE } from './geometry.js';
import { pagePanes } from './page-pane.js';

/** The screen, or a pane that is the page. */
interface Port {
  left: number;
  right: number;
  pane?: PageElement;
  scrolls: boolean;
  rightToLeft: boolean;
}

/** Does the page scroll sideways or, where it hides what sticks out, lose content over the edge? */
export function sidewaysScroll({ view }: Pick<Stage, 'view'>): Breakage[] {
  return [...withExcess(ofDocument(view), view.scrollWidth - view.layoutWidth), ...ofPanes(view)];
}

function withExcess(breakages: Breakage[], excess: number): Breakage[] {
  return breakages.map(({ element, fault }) => ({ element, fault: { ...fault, excess } }));
}

function ofDocument(view: View): Breakage[] {
  const { elements, layoutWidth, scrollsSideways: scrolls, rightToLeft } = view;
  const [html] = elements;
  if (!html || view.scrollWidth <= layoutWidth + 1) return [];
  const breakages = breakagesIn(html, { left: 0, right: layoutWidth, scrolls, rightToLeft });
  if (!scrolls || breakages.length > 0 || !html.painted || view.hasExclusions) return breakages;
  const blame = { property: 'overflow-x', from: 'something too wide' };
  return [breakageFrom({ element: html, blame, target: 'within the screen' }, 'sideways-scroll', 'blocker')];
}

function ofPanes(view: View): Breakage[] {
  return pagePanes(view).flatMap(({ element, pane }) => {
    if (pane.scrollWidth <= pane.clientWidth + 1 || isCut(element.style['overflow-x'])) return [];
    const left = element.box.left + pixelsOf(element, 'border-left-width');
    const port = { left, right: left + pane.clientWidth, pane: element, scrolls: true, rightToLeft: view.rightToLeft };
    const breakages = isMadeToScroll(element, port)
      ? []
      : element.children.flatMap((child) => breakagesIn(child, port));
    return withExcess(breakages, pane.scrollWidth - pane.clientWidth);
  });
}

/** A board, a table or a row of slides is. A page has a title, or a heading with nothing out of sight beside it. */
function isMadeToScroll(pane: PageElement, port: Port): boolean {
  const parts = subtreeOf(pane);
  const outside = parts.filter(({ box }) => box.right > port.right + 1 || box.left < port.left - 1);
  const isSlide = ({ box }: PageElement): boolean =>
    Math.abs(widthOf(box) - widthOf(pane.box)) <= 1 && (box.left >= port.right - 1 || box.right <= port.left + 1);
  const standsAlone = ({ box }: PageElement): boolean =>
    !outside.some((other) => other.box.top < box.bottom && other.box.bottom > box.top);
  const isPage = parts.some((part) => headingLevelOf(part) === 1 || (headingLevelOf(part) && standsAlone(part)));
  return outside.some(isSlide) || !(isPage || pane.tag === 'body');
}

/** Only the outermost element that sticks out is looked into: it carries the rest with it. */
function breakagesIn(element: PageElement, port: Port): Breakage[] {
  const beyond = ({ left, right }: Box): number => (port.rightToLeft ? port.left - left : right - port.right);
  const isContained = element.clipper !== port.pane && element.clipper?.style['overflow-x'] !== 'visible';
  if (element.style.position === 'fixed' || (element.pseudo && element.style.position !== 'absolute')) return [];
  const lettersLost = (text: PageElement): number =>
    text.clipper === port.pane &&
    text.writing &&
    text.style.visibility === 'visible' &&
    !text.revealed &&
    !isTilted(text)
      ? Math.max(0, ...text.lines.map(beyond).filter((lost) => lost > VISIBLE)) / pixelsOf(text, 'font-size')
      : 0;
  const report = (causes: Cause[], lost: number): Breakage[] =>
    causes.map((cause) =>
      port.scrolls
        ? breakageFrom(cause, 'sideways-scroll', 'blocker')
        : breakageFrom(cause, 'cut-off', lost >= 1 ? 'blocker' : 'major'),
    );

  if (!isContained && beyond(element.box) > 1 && widthOf(element.box) > 0 && isJudged(element)) {
    const mayLose = !port.scrolls && !isDisplaced(element) && element.painted;
    const lost = mayLose ? subtreeOf(element).reduce((most, text) => Math.max(most, lettersLost(text)), 0) : 0;
    return port.scrolls || lost > 0 ? report(whyTooWide(element, roomFor(element, port)), lost) : [];
  }
  const isOwnTextOut =
    !isContained &&
    element.style['overflow-x'] === 'visible' &&
    element.text > 0 &&
    element.lines.some((line) => beyond(line) > 1);
  return [
    ...(isOwnTextOut ? report([whyTextOverflows(element)], lettersLost(element)) : []),
    ...element.children.flatMap((child) => breakagesIn(child, port)),
  ];
}

/** The ancestors of a Locator are unpainted and have something painted in them. */
function isJudged(element: PageElement): boolean {
  return element.painted || (element.textWithin === 0 && boxesIn(element).length === 0);
}

function roomFor({ parent }: PageElement, { left, right }: Port): number {
  let outer = parent;
  while (outer && widthOf(outer.box) === 0) outer = outer.parent;
  if (!outer) return right - left;
  return (
    Math.min(right - left, widthOf(outer.box)) - pixelsOf(outer, 'padding-left') - pixelsOf(outer, 'padding-right')
  );
}
