import { allRoots } from './tree.js';

/** An animation with less than this to go is finished, as if we had waited. A longer one is left running. */
const WORTH_FINISHING_MS = 3000;
const MOST_CHAINED_TRANSITIONS = 20;

/** Brings the page to rest, and knows whether it has stayed so. */
export class Motion {
  #roots = allRoots();
  #changed = false;
  #changedSinceAsked = false;
  #observer = new MutationObserver(() => {
    this.#changed = true;
    this.#changedSinceAsked = true;
  });

  constructor() {
    for (const root of this.#roots) {
      this.#observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
  }

  /** Waits for a frame, and says whether anything changed since the last one. */
  async nextFrame(): Promise<boolean> {
    await frameDrawn();
    // Observers are called in no fixed order, so the page's own may still be to come.
    await nextTask();
    const finished = this.finishAnimations();
    const changed = this.#changed;
    this.#changed = false;
    if (changed) this.#roots = allRoots();
    return changed || (finished && document.scripts.length > 0);
  }

  /** A transition of an inherited value starts another in each child, hence the rounds. */
  finishAnimations(): boolean {
    for (let round = 0; round < MOST_CHAINED_TRANSITIONS; round++) {
      const ending = this.#running().filter((it) => it instanceof CSSTransition || timeLeft(it) < WORTH_FINISHING_MS);
      if (ending.length === 0) return round > 0;
      for (const animation of ending) animation.finish();
    }
    return true;
  }

  /** Runs `read` with every long or endless animation at its start, so that each run sees the same page. */
  holdStill<Result>(read: () => Result): Result {
    this.finishAnimations();
    const times = this.#running().map((animation) => ({ animation, time: animation.currentTime }));
    for (const { animation } of times) animation.currentTime = 0;
    try {
      return read();
    } finally {
      for (const { animation, time } of times) animation.currentTime = time;
    }
  }

  /** Whether the DOM is as it was when last asked. */
  hasStoodStill(): boolean {
    const changed = this.#changedSinceAsked;
    this.#changedSinceAsked = false;
    return !changed;
  }

  hasShadowRoots(): boolean {
    return this.#roots.length > 1;
  }

  hasScrollDrivenAnimations(): boolean {
    return document.getAnimations().some((animation) => animation.timeline !== document.timeline);
  }

  stop(): void {
    this.#observer.disconnect();
  }

  #running(): Animation[] {
    return this.#roots
      .flatMap((root) => root.getAnimations())
      .filter((it) => it.playState === 'running' && it.playbackRate !== 0 && it.timeline === document.timeline);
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

function timeLeft(animation: Animation): number {
  return Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
}
