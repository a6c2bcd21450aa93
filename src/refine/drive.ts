import type { Check } from './assertion.js';
import type { Loop } from './loop.js';
import type { Outcome } from './outcome.js';

/** Runs the loop to its end for a driver that can check its page, or all its pages, at will. */
export async function driveLoop(loop: Loop, checkPage: () => Promise<Check | Check[]>): Promise<Outcome | undefined> {
  let checked = false;
  try {
    await loop.prepare();
    if (loop.refusal) return await loop.finish(loop.refusal);
    while (!loop.signal.aborted) {
      const checks = [await checkPage()].flat();
      checked = true;
      if (loop.signal.aborted || !checks.map((check) => loop.record(check)).includes(true)) break;
      await loop.advance(checks.map(({ key }) => key));
      if (loop.halted) break;
    }
  } catch (error) {
    if (!checked && !loop.signal.aborted) {
      await loop.finish();
      throw error;
    }
    loop.fail(error);
  }
  return loop.finish();
}
