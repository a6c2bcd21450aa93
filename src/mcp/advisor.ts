import { isDeepStrictEqual } from 'node:util';
import type { Check, Round } from '../refine/assertion.js';
import { endingFor } from '../refine/rounds/stop-rules.js';
import { formatScore } from '../report/text.js';

const MOST_EDITS = 6;

/** The agent is the implementer here, and the loop's stop rules tell it when to give up. */
export class Advisor {
  private readonly histories = new Map<string, Round[]>();

  /** Enters a check, and returns what to do next. */
  add(check: Check): string | undefined {
    const before = this.histories.get(check.key) ?? [];
    // The server can't see edits, so an unchanged result may be a mere repeat and doesn't count as a round.
    if (isDeepStrictEqual(before.at(-1)?.check.result, check.result)) {
      return 'The result is the same as last time. If you edited, see that the page serves the files that you changed.';
    }
    const history = [...before, { check, generation: before.length }];
    const ending = endingFor(history, MOST_EDITS);
    if (ending) this.histories.delete(check.key);
    else this.histories.set(check.key, history);

    if (ending?.state === 'APPROVED') return undefined;
    const scores = history.map((round) => formatScore(round.check.result.score)).join(' → ');
    return ending
      ? `${ending.state} (${scores}). ${ending.reason} Stop, and show the open gaps to the user.`
      : `Round ${history.length} (${scores}). Close the worst gaps with the least edit, and check again.`;
  }
}
