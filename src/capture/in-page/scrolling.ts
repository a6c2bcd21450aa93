import { allElements } from './tree.js';

const MOST_STOPS = 60;

/** Scrolls through the page to bring out what appears on scrolling, and back. */
export class Scrolling {
  #start = allElements()
    .filter((element) => element.scrollTop || element.scrollLeft || element === document.scrollingElement)
    .map((element) => ({ element, top: element.scrollTop, left: element.scrollLeft }));
  #stops: { scroller: Element; top: number }[] = [];
  #transparent: Element[] = [];

  constructor(private readonly revealed: Set<Element>) {}

  /** Plans the stops from today's heights, so that an endless list ends. Returns how many there are. */
  plan(root: Element): number {
    const elements = allElements();
    const panes = elements.filter(
      (element) => isMainPane(element) && (root.contains(element) || element.contains(root)),
    );
    const box = root.getBoundingClientRect();
    const inSight = box.top >= 0 && box.bottom <= innerHeight && root !== document.documentElement;
    const scrollers = inSight ? panes.filter((pane) => root.contains(pane)) : [document.scrollingElement, ...panes];
    this.#stops = scrollers.flatMap((scroller) => (scroller ? stopsOf(scroller) : []));
    this.#transparent = elements.filter((element) => getComputedStyle(element).opacity === '0');
    for (const scroller of panes) {
      if (!this.#start.some(({ element }) => element === scroller))
        this.#start.push({ element: scroller, top: 0, left: 0 });
    }
    return this.#stops.length;
  }

  goTo(index: number): void {
    const stop = this.#stops[index];
    stop?.scroller.scrollTo({ top: stop.top, behavior: 'instant' });
  }

  /** Some pages hide an element again once it has been scrolled past. */
  noteRevealed(): void {
    for (const element of this.#transparent) {
      if (getComputedStyle(element).opacity !== '0') this.revealed.add(element);
    }
  }

  restore(): void {
    for (const { element, top, left } of this.#start) element.scrollTo({ top, left, behavior: 'instant' });
  }
}

function isMainPane(element: Element): boolean {
  if (element === document.scrollingElement || element.clientHeight < innerHeight / 2) return false;
  return element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
}

function stopsOf(scroller: Element): { scroller: Element; top: number }[] {
  const distance = scroller.scrollHeight - scroller.clientHeight;
  if (distance <= 0) return [];
  const steps = Math.min(MOST_STOPS, Math.ceil(distance / (scroller.clientHeight * 0.8)));
  return Array.from({ length: steps + 1 }, (_, step) => ({ scroller, top: (distance * step) / steps }));
}
