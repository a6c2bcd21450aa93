import { allElements, renderedParent } from './tree.js';

const MOST_STOPS = 60;
const FAINT = 0.5;
const LOWEST_PLACEHOLDER = 100;
const POPUPS = 'dialog, [popover], [role=dialog], [role=menu], [role=tooltip], [role=listbox]';

interface Stop {
  scroller: Element;
  top: number;
}

/** Scrolling sets things off, such as read receipts. So it goes only to what waits to be scrolled to, and back. */
export class Scrolling {
  #start = new Map<Element, { top: number; left: number }>();
  #stops: Stop[] = [];
  #hidden: Element[] = [];

  constructor(private readonly revealed: Set<Element>) {
    for (const element of allElements()) {
      if (element.scrollTop || element.scrollLeft || element === document.scrollingElement) this.#noteStart(element);
    }
  }

  /** Plans the stops from today's heights, so that an endless list ends. Returns how many there are. */
  plan(isJudged: (element: Element) => boolean, shownByState: string): number {
    const elements = allElements();
    this.#hidden = elements.filter(isHidden);
    const mayAppear = (element: Element): boolean =>
      (element.textContent?.trim() !== '' || element.matches('img, :has(img, svg)')) &&
      !element.matches(shownByState) &&
      !element.closest(POPUPS);
    const awaited = [...this.#hidden.filter(mayAppear), ...elements.filter(isPlaceholder)];

    this.#stops = [];
    for (const stop of awaited.filter(isJudged).flatMap((element) => stopFor(element) ?? [])) {
      const isNear = ({ scroller, top }: Stop): boolean =>
        scroller === stop.scroller && Math.abs(top - stop.top) < scroller.clientHeight / 4;
      if (this.#stops.length < MOST_STOPS && !this.#stops.some(isNear)) this.#stops.push(stop);
    }
    for (const { scroller } of this.#stops) if (!this.#start.has(scroller)) this.#noteStart(scroller);
    return this.#stops.length;
  }

  goTo(index: number): void {
    this.noteRevealed();
    const stop = this.#stops[index];
    stop?.scroller.scrollTo({ top: stop.top, behavior: 'instant' });
  }

  /** Some pages hide an element again once it has been scrolled past. */
  noteRevealed(): void {
    for (const element of this.#hidden) if (!isHidden(element)) this.revealed.add(element);
  }

  restore(): void {
    for (const [element, { top, left }] of this.#start) element.scrollTo({ top, left, behavior: 'instant' });
  }

  #noteStart(element: Element): void {
    this.#start.set(element, { top: element.scrollTop, left: element.scrollLeft });
  }
}

function isHidden(element: Element): boolean {
  const { opacity, visibility } = getComputedStyle(element);
  const hidesItself = (): boolean => getComputedStyle(renderedParent(element) ?? element).visibility === 'visible';
  return Number(opacity) < FAINT || (visibility === 'hidden' && hidesItself());
}

/** An empty box that a script may fill once it comes into sight. */
function isPlaceholder(element: Element): boolean {
  if (element.firstElementChild || !/^(div|section)$/.test(element.localName) || element.textContent?.trim())
    return false;
  if (element.clientHeight < LOWEST_PLACEHOLDER) return false;
  const { position, backgroundImage } = getComputedStyle(element);
  return position !== 'absolute' && backgroundImage === 'none';
}

/** Undefined where the element is well in sight already, or no scrolling brings it there. */
function stopFor(element: Element): Stop | undefined {
  const scroller = scrollerOf(element);
  if (!scroller || !element.checkVisibility()) return undefined;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const origin = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  const box = element.getBoundingClientRect();
  if (box.bottom > origin && box.top - origin < clientHeight * 0.6) return undefined;
  const top = Math.max(0, Math.min(scrollHeight - clientHeight, scrollTop + box.top - origin - clientHeight * 0.35));
  return Math.abs(top - scrollTop) > 1 ? { scroller, top } : undefined;
}

function scrollerOf(element: Element): Element | null {
  for (let step: Element | null = element; step; step = renderedParent(step)) {
    const { position, overflowY } = getComputedStyle(step);
    const isPane = step !== element && step.clientHeight >= innerHeight / 2 && /auto|scroll/.test(overflowY);
    if (isPane && step.scrollHeight > step.clientHeight) return step;
    if (position === 'fixed') return null;
  }
  return document.scrollingElement;
}
