import type { Request } from '@playwright/test';
import { within } from './deadline.js';
import type { Remote } from './remote.js';
import type { FrameOutcome, Patience } from './wire.js';

const PATIENCE_MS = 2000;
const FONT_PATIENCE_MS = 5000;
/** On a busy machine a few frames can take all the time, which says nothing about the page. */
const LEAST_FRAMES = 20;
const MAY_CHANGE_LAYOUT = ['fetch', 'xhr', 'script', 'stylesheet'];

/** Waits for a page to come to rest, and notices one that never does. */
export class Settling {
  /** Whether scripts were still changing the page when our patience ran out. */
  isRestless = false;
  /** False once timers or requests have outlasted our patience, as all timers do under a paused clock. */
  #waitsForPending = true;
  #hasFrames: boolean | undefined;
  #requests = new Set<Request>();

  constructor(private readonly remote: Remote) {}

  /** Returns false if fonts are still loading. */
  async forFonts(): Promise<boolean> {
    const ready = this.remote.ask(async () => {
      // Fonts start to load when layout first needs them.
      document.documentElement.getBoundingClientRect();
      if (document.fonts.status === 'loading') await document.fonts.ready;
    });
    return (await within(FONT_PATIENCE_MS, ready)) !== undefined;
  }

  /** Does something to the page, and waits for the changes, timers and requests that it sets off. */
  async after(action: () => Promise<unknown>): Promise<void> {
    const { page } = this.remote;
    const onStart = (request: Request): unknown =>
      MAY_CHANGE_LAYOUT.includes(request.resourceType()) && this.#requests.add(request);
    const onEnd = (request: Request): unknown => this.#requests.delete(request);
    page.on('request', onStart).on('requestfinished', onEnd).on('requestfailed', onEnd);
    try {
      await action();
      await this.untilQuiet();
    } finally {
      page.off('request', onStart).off('requestfinished', onEnd).off('requestfailed', onEnd);
      this.#requests.clear();
    }
  }

  /** Without `forPending`, it waits only until a frame passes in which nothing changes. */
  async untilQuiet(forPending = true): Promise<void> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    for (let frames = 0; ; frames++) {
      const isLoading = this.#requests.size > 0;
      const outcome = await this.#nextFrame({ forChanges: !this.isRestless, isLoading });
      const isPending = outcome === 'waiting' || isLoading || this.#requests.size > 0;
      if (outcome !== 'changing' && !(isPending && forPending && this.#waitsForPending)) return;
      if (frames < LEAST_FRAMES || performance.now() < giveUpAt) continue;
      if (outcome === 'changing') this.isRestless = true;
      else this.#waitsForPending = false;
    }
  }

  /** With JavaScript turned off, no frame is ever announced. */
  async #nextFrame(patience: Patience): Promise<FrameOutcome> {
    if (this.#hasFrames === false) return 'quiet';
    const frame = this.remote.ask((probe, given: Patience) => probe.activity.nextFrame(given), patience);
    const outcome = this.#hasFrames ? { value: await frame } : await within(PATIENCE_MS, frame);
    this.#hasFrames = outcome !== undefined;
    return outcome?.value ?? 'quiet';
  }
}
