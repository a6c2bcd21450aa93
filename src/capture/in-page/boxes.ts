import { FIRST_EDGE as BOX, type Row } from '../wire.js';
import { renderedParent } from './tree.js';

const LINE = BOX + 4;

export const tenths = (pixels: number): number => Math.round(pixels * 10);

/** No API gives the box of a pseudo-element. That of a positioned one can be worked out; any other gets its element's. */
export function boxOfGenerated(element: Element, computed: CSSStyleDeclaration): DOMRect {
  const [left = 0, top = 0, width = 0, height = 0] = [computed.left, computed.top, computed.width, computed.height].map(
    Number.parseFloat,
  );
  if (
    computed.position !== 'absolute' ||
    computed.transform !== 'none' ||
    Number.isNaN(left + top) ||
    !(width > 0 && height > 0)
  ) {
    return element.getBoundingClientRect();
  }
  let container: Element | null = element;
  while (container && getComputedStyle(container).position === 'static') container = renderedParent(container);
  const origin = (container ?? document.documentElement).getBoundingClientRect();
  return new DOMRect(origin.left + left, origin.top + top, width, height);
}

/** Gives `row` the one line of `earlier`, moved as its box has. Returns false if the box has another size. */
export function shiftLines(earlier: Row, row: Row): boolean {
  if (earlier.length !== LINE + 4) return false;
  const moved = (edge: number): number => (row[BOX + edge] ?? 0) - (earlier[BOX + edge] ?? 0);
  if (moved(0) !== moved(2) || moved(1) !== moved(3)) return false;
  for (let edge = 0; edge < 4; edge++) row.push((earlier[LINE + edge] ?? 0) + moved(edge));
  return true;
}
