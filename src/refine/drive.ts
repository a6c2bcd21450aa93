import type { Check } from './assertion.js';
import type { Loop } from './loop.js';
import type { Outcome } from './outcome.js';

/** The checks of the files as they are now and, where tests made them, the titles of the tests that passed. */
type Checked = { checks: Check[]; passed?: string[] };

/** Runs the loop to its end for a front end that can check its page, or all its pages, at will. */
export async function driveLoop(loop: Loop, look: () => Promise<Check | Checked>): Promise<Outcome | undefined> {
  let before: { passed: string[]; generation: number } | undefined;
  let checked = false;
  try {
    await loop.prepare();
    if (loop.refusal) return await loop.finish(loop.refusal);
    while (!loop.signal.aborted) {
      const seen = await look();
      const { checks, passed = [] }: Checked = 'checks' in seen ? seen : { checks: [seen] };
      checked = true;
      if (loop.signal.aborted) break;
      const goesOn = checks.map((check) => loop.record(check)).includes(true);
      const broken = before?.passed.find((title) => !passed.includes(title));
      if (before && broken) return await loop.finish(loop.rejectForBreaking(broken, before.generation));
      if (!goesOn) break;
      if (!loop.mustUndo) before = { passed, generation: loop.generation };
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
