import type { Box, PageElement } from '../../model/capture.js';
import { intersection } from '../../values/box.js';
import { pixelsOf } from '../scene/appearances.js';
import { closest, isFormControl, isMedia, isOutOfFlow } from '../scene/elements.js';

/** Less than this is rounding, or the overhang of a glyph. */
export const VISIBLE = 2;

/** Anything taller is a menu or a dialog, which is meant to cover the page. */
export const TALLEST_BAR = 240;

/** A line box is taller than its letters, so lines that are set tight overlap without touching. */
export function inkOf(element: PageElement): Box[] {
  if (element.text === 0 || element.svg) return [];
  const size = pixelsOf(element, 'font-size');
  return element.lines.map(({ left, top, right, bottom }) => {
    const spare = Math.max(0, (bottom - top - size * 0.6) / 2);
    return { left, top: top + spare, right, bottom: bottom - spare };
  });
}

/** What a person would miss if it were cut off: the element's text, and the whole of a control or picture. */
export function contentOf(element: PageElement): Box[] {
  if (!element.painted || element.pseudo || element.revealed) return [];
  const boxes = isFormControl(element) || isMedia(element) ? [element.box, ...inkOf(element)] : inkOf(element);
  return boxes.length > 0 && isTilted(element) ? [] : boxes;
}

/** The box of something that is rotated or skewed is larger than what shows. */
export function isTilted(element: PageElement): boolean {
  return closest(element, tilts) !== undefined;
}

function tilts({ style }: PageElement): boolean {
  return style.rotate !== 'none' || (style.transform !== 'none' && !/^matrix\([^,]+, 0, 0,/.test(style.transform));
}

/** The part of `box` that the element's clipping ancestors let through, as they are scrolled now. */
export function shownPart(box: Box, element: PageElement): Box {
  let shown =
    element.style['overflow-x'] === 'visible' || element.style.display === 'inline'
      ? box
      : intersection(box, element.box);
  for (let clipper = element.clipper; clipper; clipper = clipper.clipper) shown = intersection(shown, clipper.box);
  return shown;
}

/** Whether the author has put the element somewhere other than where the flow would. */
export function isMoved(element: PageElement): boolean {
  const { style } = element;
  const isTransformed = !['none', 'matrix(1, 0, 0, 1, 0, 0)'].includes(style.transform) || style.translate !== 'none';
  return isOutOfFlow(element) || isTransformed;
}

/** The same, or it may be on its way to its place. */
export function isDisplaced(element: PageElement): boolean {
  return isMoved(element) || element.style['animation-name'] !== 'none' || element.revealed === true;
}

export function hasNegativeMargin({ style }: PageElement): boolean {
  return [style['margin-top'], style['margin-right'], style['margin-bottom'], style['margin-left']].some((margin) =>
    margin.startsWith('-'),
  );
}

/** The element and its ancestors, up to but without `outer`. */
export function pathTo(outer: PageElement | undefined, element: PageElement): PageElement[] {
  const path: PageElement[] = [];
  for (let step: PageElement | undefined = element; step && step !== outer; step = step.parent) path.push(step);
  return path;
}

/** How far the furthest of the boxes is past the sides or the bottom of a frame. */
export function excessOver(frame: Box, boxes: Box[]): number {
  return Math.max(
    ...boxes.map((box) => Math.max(box.right - frame.right, frame.left - box.left, box.bottom - frame.bottom)),
  );
}
