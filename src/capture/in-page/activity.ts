import type { FrameOutcome, Patience } from '../wire.js';
import type { Motion } from './motion.js';
import { uniquePath } from './selectors.js';
import { OUR_EVENTS, Timers } from './timers.js';
import { allRoots, DEV_OVERLAYS } from './tree.js';

const CAROUSELS = '[aria-roledescription=carousel i], .carousel, .swiper, .slick-slider, .splide, .slideshow';
const MOST_NAMED = 3;

/** Watches what the page's scripts do, and tells their answers to us from what they do by themselves. */
export class Activity {
  #roots = allRoots();
  #changed = new Set<Node>();
  #moving = new Set<Node>();
  #hasChangedSinceAsked = false;
  #hasRested = false;
  #timers = new Timers();
  #observer = new MutationObserver((records) => {
    this.#hasChangedSinceAsked = true;
    const isByItself = this.#hasRested && !this.#timers.isAnswering();
    for (const { target } of records) (isByItself ? this.#moving : this.#changed).add(target);
  });

  constructor(private readonly motion: Motion) {
    for (const root of this.#roots) {
      this.#observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
    for (const type of OUR_EVENTS) addEventListener(type, this.expectAnswer, true);
  }

  /** What the page does from now until it rests is an answer to us. */
  expectAnswer = (): void => {
    this.#timers.depth = 0;
  };

  async nextFrame({ forChanges, isLoading }: Patience): Promise<FrameOutcome> {
    if (isLoading) this.#timers.depth ??= 0;
    await frameDrawn();
    // Observers are called in no fixed order, so the page's own may still be to come.
    await nextTask();
    if (!this.#hasRested) this.motion.notePagesOwn(this.#roots);
    const hasFinished = this.motion.finishBrief(this.#roots) && document.scripts.length > 0;
    const changed = [...this.#changed];
    this.#changed.clear();
    if (changed.length > 0) this.#roots = allRoots();
    if (!forChanges) for (const node of changed) this.#moving.add(node);
    else if (changed.length > 0 || hasFinished) return 'changing';
    this.#hasRested = true;
    if (!isLoading) this.#timers.depth = undefined;
    return this.#timers.arePending() || document.fonts.status === 'loading' ? 'waiting' : 'quiet';
  }

  holdStill<Result>(read: () => Result): Result {
    return this.motion.holdStill(this.#roots, read);
  }

  /** Whether the DOM is as it was when last asked. */
  hasStoodStill(): boolean {
    const changed = this.#hasChangedSinceAsked;
    this.#hasChangedSinceAsked = false;
    return !changed;
  }

  hasShadowRoots(): boolean {
    return this.#roots.length > 1;
  }

  changedByThemselves(): Element[] {
    return [...this.#moving].flatMap((node) => (node instanceof Element ? node : (node.parentElement ?? [])));
  }

  /** Selectors for what has changed by itself, or is made to. */
  movingParts(isJudged: (element: Element) => boolean): string[] {
    const changed = this.changedByThemselves();
    const parts = [...(document.scripts.length > 0 ? document.querySelectorAll(CAROUSELS) : []), ...changed];
    const outermost: Element[] = [];
    for (const part of parts) {
      if (outermost.length === MOST_NAMED) break;
      const isNew = !outermost.some((outer) => outer.contains(part)) && !part.closest(DEV_OVERLAYS);
      if (isNew && part.checkVisibility() && isJudged(part)) outermost.push(part);
    }
    return outermost.map((part) => uniquePath(part, part.getRootNode() as Document | ShadowRoot));
  }

  stop(): void {
    this.motion.finishBrief(this.#roots);
    this.#observer.disconnect();
    this.#timers.stop();
    for (const type of OUR_EVENTS) removeEventListener(type, this.expectAnswer, true);
  }
}

/** Unlike requestAnimationFrame, this is untouched by page.clock. */
function frameDrawn(): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(() => {
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
  });
}

/** Unlike setTimeout, this is untouched by page.clock. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
}
