import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Check } from '../assertion.js';
import type { Ending } from '../ending.js';
import { type Outcome, onlyReported } from '../outcome.js';
import { Histories } from '../rounds/histories.js';
import { isLocked } from '../workspace/lock.js';
import { Logbook } from './logbook.js';
import { Records } from './records.js';

export const NOTHING_CHECKED: Ending = {
  state: 'ERROR',
  reason: 'The run ended before any design was checked.',
  next: 'Read its output, remove the cause, and run it again.',
};

/** Writes `.pdl` for checks that no edit will follow. Undefined if there is nothing to report. */
export async function reportChecks(root: string, checks: Check[], overruled?: Ending): Promise<Outcome | undefined> {
  return report(new Records(root), checks, overruled);
}

/** Puts the ending of a run that checked nothing in the place of an earlier run's verdict, if there is one. */
export async function withdrawVerdict(root: string, ending: Ending): Promise<void> {
  const has = (name: string): boolean => existsSync(join(root, '.pdl', name));
  if (!['APPROVED.md', 'FAILED.md', 'report.html'].some(has)) return;
  const records = new Records(root);
  if (has('checkpoint.json')) records.resumedAfter = Number.POSITIVE_INFINITY;
  // The old verdict goes before anything is written, and the run's own error is the one to tell.
  await report(records, [], ending).catch(() => {});
}

function report(records: Records, checks: Check[], overruled?: Ending): Promise<Outcome | undefined> {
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
