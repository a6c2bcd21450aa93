import type { Loop } from '../refine/loop.js';
import type { Outcome } from '../refine/outcome.js';
import { plain } from '../report/text.js';
import type { Survey, Watched } from './watched.js';

/** Drives the loop to its end for all the checks at once. */
export async function refineWatched(loop: Loop, watched: Watched): Promise<Outcome | undefined> {
  const { signal } = loop;
  let before: (Survey & { generation: number }) | undefined;
  try {
    await loop.prepare();
    if (loop.refusal) return await loop.finish(loop.refusal);
    while (!signal.aborted) {
      const survey = await watched.survey({ signal, inLoop: true });
      const keys = survey.checks.filter((check) => loop.record(check)).map(({ key }) => key);
      const broken = before?.passed.find((title) => !survey.passed.includes(title));
      if (before && broken) {
        const what = `broke "${plain(broken, 80)}", which had passed`;
        loop.reject({ generation: before.generation, what });
        const next = 'Look at changes.diff in .pdl, and close the gaps in a way that keeps that test passing.';
        return await loop.finish({ state: 'STAGNATED', reason: `An edit ${what}.`, next });
      }
      if (keys.length === 0) break;
      if (!loop.mustUndo) before = { ...survey, generation: loop.generation };
      await loop.advance(keys);
      if (loop.halted) break;
    }
  } catch (error) {
    if (!before && !signal.aborted) {
      await loop.finish();
      throw error;
    }
    loop.fail(error);
  }
  return loop.finish();
}
