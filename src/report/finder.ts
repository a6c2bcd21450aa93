// Runs in the page while its screenshots are taken.
import { allElements } from '../capture/in-page/tree.js';
import { intersect, type Rect, showsEnough } from './boxes.js';
import { findElements, scrollToFirst, visibleBox } from './elements.js';

/** The selectors of each gap, by its id. */
export type Wanted = [id: string, selectors: string[]][];

const MOST_BOXES = 12;

/** Says where the elements of gaps are, from the corner of the viewport, and scrolls to them. */
export class Finder {
  #root: Element = document.documentElement;
  #scrolled = new Map<Element, ScrollToOptions>();

  /** Scrolls to the element that was checked, or to the start of the page. Returns whether anything moved. */
  frame(root: Element): boolean {
    this.#root = root;
    const before = root.getBoundingClientRect();
    this.#remember();
    if (root === document.documentElement) scrollTo({ top: 0, left: 0, behavior: 'instant' });
    else root.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const after = root.getBoundingClientRect();
    return before.x !== after.x || before.y !== after.y;
  }

  /** All of the element that was checked, and the part that its panes let show. */
  root(): { whole: Rect; shown?: Rect } {
    return { whole: this.#root.getBoundingClientRect().toJSON(), shown: this.#shown(this.#root, false) };
  }

  /** Returns false if none of these elements takes up room. */
  scrollTo(selectors: string[]): boolean {
    return scrollToFirst(this.#find(selectors)) !== undefined;
  }

  boxes(wanted: Wanted, inViewport: boolean): Record<string, Rect[]> {
    const boxesOf = (selectors: string[]): Rect[] => {
      const boxes: Rect[] = [];
      for (const element of this.#find(selectors)) {
        const box = this.#shown(element, inViewport);
        if (box && showsEnough(box, element.getBoundingClientRect()) && boxes.push(box) === MOST_BOXES) break;
      }
      return boxes;
    };
    return Object.fromEntries(wanted.map(([id, selectors]) => [id, boxesOf(selectors)]));
  }

  /** Puts the page and its panes back to where `frame` found them. */
  restore(): void {
    for (const element of allElements()) {
      const { top = 0, left = 0 } = this.#scrolled.get(element) ?? {};
      if (element.scrollTop !== top || element.scrollLeft !== left)
        element.scrollTo({ top, left, behavior: 'instant' });
    }
  }

  #remember(): void {
    const scrolled = allElements().filter(({ scrollTop, scrollLeft }) => scrollTop || scrollLeft);
    this.#scrolled = new Map(scrolled.map((one) => [one, { top: one.scrollTop, left: one.scrollLeft }]));
  }

  #find(selectors: string[]): Element[] {
    const root = this.#root;
    return findElements(selectors).filter((one) => one.getRootNode() !== root.getRootNode() || root.contains(one));
  }

  /** A screenshot reaches past the viewport of the page, but not past that of an iframe. */
  #shown(element: Element, inViewport: boolean): Rect | undefined {
    const box = visibleBox(element);
    const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    return box && (inViewport || window !== top) ? intersect(box, viewport) : box;
  }
}
