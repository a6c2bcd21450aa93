import { within } from './deadline.js';
import type { Remote } from './remote.js';

const PATIENCE_MS = 2000;
const FONT_PATIENCE_MS = 5000;

/** Waits for a page to come to rest, and notices one that never does. */
export class Settling {
  /** Whether scripts were still changing the page when our patience ran out. */
  isRestless = false;
  #hasFrames: boolean | undefined;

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

  async untilQuiet(): Promise<void> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    let frames = 0;
    while ((await this.#nextFrame()) && !this.isRestless) {
      // On a busy machine a few frames can take all the time, which says nothing about the page.
      this.isRestless = ++frames > 20 && performance.now() > giveUpAt;
    }
  }

  /** With JavaScript turned off, no frame is ever announced. */
  async #nextFrame(): Promise<boolean> {
    if (this.#hasFrames === false) return false;
    const frame = this.remote.ask((probe) => probe.motion.nextFrame());
    const outcome = this.#hasFrames ? { value: await frame } : await within(PATIENCE_MS, frame);
    this.#hasFrames = outcome !== undefined;
    return outcome?.value ?? false;
  }
}
