import type { Check } from '../assertion.js';
import type { Ending } from '../ending.js';
import { type Outcome, onlyReported } from '../outcome.js';
import { Histories } from '../rounds/histories.js';
import { isLocked } from '../workspace/lock.js';
import { Logbook } from './logbook.js';
import { Records } from './records.js';

/** Writes `.pdl` for checks that no edit will follow. Undefined if there is nothing to report. */
export async function reportChecks(root: string, checks: Check[], overruled?: Ending): Promise<Outcome | undefined> {
  const records = new Records(root);
  records.muted ||= isLocked(records.folder);
  const histories = new Histories({});
  const logbook = new Logbook(records, histories);
  for (const check of checks) {
    logbook.add(check);
    histories.add(check, 0);
  }
  logbook.closeRound();
  return logbook.conclude({ halt: onlyReported({}), overruled });
}
