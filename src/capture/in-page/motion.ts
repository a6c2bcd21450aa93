/** Finishing an animation sets off whatever waits for its end. Nobody is given less than this to undo something. */
const BRIEF_MS = 1000;
/** An animation of up to this length is seen at its end, like an entrance, and a longer one at its start. */
const ENTRANCE_MS = 3000;
const MOST_CHAINED_TRANSITIONS = 20;

type Roots = (Document | ShadowRoot)[];

/** Shows the page at rest, and leaves its own longer animations running. */
export class Motion {
  #pagesOwn = new WeakSet<Animation>();

  constructor() {
    this.notePagesOwn([document]);
  }

  /** A transition that starts later is taken for the effect of our resize, state or theme. */
  notePagesOwn(roots: Roots): void {
    for (const animation of runningIn(roots)) this.#pagesOwn.add(animation);
  }

  /** Returns whether there were any. A transition of an inherited value starts another in each child, hence the rounds. */
  finishBrief(roots: Roots): boolean {
    const mayFinish = (animation: Animation): boolean =>
      lengthOf(animation) <= BRIEF_MS || (animation instanceof CSSTransition && !this.#pagesOwn.has(animation));
    for (let round = 0; round < MOST_CHAINED_TRANSITIONS; round++) {
      const ending = runningIn(roots).filter(mayFinish);
      if (ending.length === 0) return round > 0;
      for (const animation of ending) animation.finish();
    }
    return true;
  }

  /** Runs `read` with each animation at one end, so that every run sees the same page. No frame passes, so no event fires. */
  holdStill<Result>(roots: Roots, read: () => Result): Result {
    this.finishBrief(roots);
    const times = runningIn(roots).map((animation) => ({ animation, time: animation.currentTime }));
    for (const { animation } of times) {
      const isSeenAtEnd = animation instanceof CSSTransition || lengthOf(animation) <= ENTRANCE_MS;
      animation.currentTime = isSeenAtEnd ? lengthOf(animation) : 0;
    }
    try {
      return read();
    } finally {
      for (const { animation, time } of times) animation.currentTime = time;
    }
  }

  hasScrollDrivenAnimations(): boolean {
    return document.getAnimations().some((animation) => animation.timeline !== document.timeline);
  }
}

function runningIn(roots: Roots): Animation[] {
  return roots
    .flatMap((root) => root.getAnimations())
    .filter((it) => it.playState === 'running' && it.playbackRate !== 0 && it.timeline === document.timeline);
}

function lengthOf(animation: Animation): number {
  return Number(animation.effect?.getComputedTiming().endTime);
}
