import type { PageElement } from '../../model/capture.js';
import { heightOf } from '../../values/box.js';
import { boxesIn, elementsById, hasWords, isOutOfFlow } from '../scene/elements.js';
import type { Breakage, Detector } from './breakage.js';

const LEAST_ITEMS = 3;
/** Taller items are cards, which are meant to flow. */
const TALLEST_ITEM = 80;

/** Has the last item of a row, and only that one, dropped to a line of its own? */
export const loneWrap: Detector = ({ view, widest }) => {
  const wrapped = view.elements.filter((parent) => {
    const items = itemsOf(parent);
    const last = items.at(-1);
    return last && !isOneRow(items) && isOneRow(items.slice(0, -1));
  });
  return wrapped.flatMap((parent): Breakage[] => {
    const roomy = elementsById(widest).get(parent.id);
    // A row that only narrow screens have can't be seen with more room.
    if (roomy && (itemsOf(roomy).length === 0 || !isOneRow(itemsOf(roomy)))) return [];
    const property = parent.style.display.includes('flex') ? 'flex-wrap' : 'display';
    const blames = [{ property, from: parent.style[property] }];
    return [
      {
        element: parent,
        fault: {
          severity: 'minor',
          role: 'lone-wrap',
          property,
          current: 'one item alone',
          target: 'an even row',
          blames,
        },
      },
    ];
  });
};

function itemsOf(parent: PageElement): PageElement[] {
  if (parent.children.length < LEAST_ITEMS || hasWords(parent) || parent.svg || parent.style.display.includes('grid'))
    return [];
  const items = boxesIn(parent).filter((item) => !isOutOfFlow(item));
  const isRow =
    items.length >= LEAST_ITEMS &&
    items.every(({ tag, box }) => tag === items[0]?.tag && heightOf(box) <= TALLEST_ITEM);
  return isRow ? items : [];
}

function isOneRow(items: PageElement[]): boolean {
  return Math.max(...items.map(({ box }) => box.top)) < Math.min(...items.map(({ box }) => box.bottom)) - 1;
}
