import type { Pane, TransparentBlock } from '../../model/capture.js';
import { sumBy } from '../../model/collections.js';
import type { ComputedStyle } from '../../model/style.js';
import type { Row } from '../wire.js';
import type { Registry } from './registry.js';

const LOWEST_BLOCK = 100;

/** The elements that scroll and are at least half as high as the screen. */
export function panesIn(rows: Row[], styles: ComputedStyle[], registry: Registry): Pane[] {
  const scrolls = styles.map((style) => /auto|scroll/.test(style['overflow-y']));
  return rows
    .filter((row) => scrolls[row[4]])
    .flatMap(([id]) => {
      const { element, pseudo } = registry.get(id);
      const { clientWidth, clientHeight, scrollWidth, scrollHeight, scrollTop } = element;
      if (pseudo || element === document.scrollingElement || clientHeight < innerHeight / 2) return [];
      return { id, clientWidth, scrollWidth, hiddenBelow: scrollHeight - clientHeight - scrollTop };
    });
}

/** Of the transparent elements, those that take up room in the flow and that no animation is bringing in. */
export function largeOnes(transparent: Element[], registry: Registry): TransparentBlock[] {
  return transparent.flatMap((element) => {
    if (!(element instanceof HTMLElement) || element.clientHeight < LOWEST_BLOCK) return [];
    const { position, animationName } = getComputedStyle(element);
    if (/absolute|fixed/.test(position) || animationName !== 'none') return [];
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const box = { left: left + scrollX, top: top + scrollY, right: right + scrollX, bottom: bottom + scrollY };
    return { id: registry.idOf(element), box, text: textIn(element) };
  });
}

/** Scripts, styles and closed parts are no text of the page. */
function textIn(element: Element): number {
  if (!element.checkVisibility()) return 0;
  const lengthOf = (node: Node): number =>
    node instanceof Element ? textIn(node) : node instanceof Text ? node.data.trim().length : 0;
  return sumBy(element.childNodes, lengthOf);
}
