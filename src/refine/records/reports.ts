import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Edit, ReportedPage } from '../../report/html/model.js';
import { type Round, standing } from '../assertion.js';
import type { Outcome } from '../outcome.js';
import { withoutSecrets } from '../workspace/diff.js';
import { type Records, UNDO_MARKS } from './records.js';

/** Writes report.html and report.sarif. */
export async function writeReports(
  records: Records,
  outcome: Outcome,
  histories: { rounds: Round[] }[],
): Promise<void> {
  if (records.muted) return;
  const [{ formatHtml }, { formatSarif }] = await Promise.all([
    import('../../report/html/report.js'),
    import('../../report/sarif.js'),
  ]);
  const { root } = records;
  const pages = histories.flatMap(({ rounds }): ReportedPage[] => {
    const last = standing(rounds);
    return last ? [{ ...last.check, rounds: rounds.map((one) => ({ ...one, undone: one.undone && !one.stuck })) }] : [];
  });
  records.write('report.sarif', formatSarif(outcome, root));
  records.write('report.html', formatHtml({ root, outcome, pages, edits: editsIn(records.folder) }));
}

/** From the folder, so that a resumed run shows the edits from before its pause too. */
function editsIn(folder: string): Edit[] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => ({ round: Number(name.match(/^round-(\d+)$/)?.[1]), file: join(folder, name, 'changes.diff') }))
    .filter(({ round, file }) => round > 0 && existsSync(file))
    .sort((a, b) => a.round - b.round)
    .flatMap(({ round, file }) => {
      const text = readFileSync(file, 'utf8');
      const fate = (['undone', 'stuck'] as const).find((one) => text.startsWith(UNDO_MARKS[one]));
      return text ? { round, fate, diff: withoutSecrets(text.slice(fate ? UNDO_MARKS[fate].length : 0)) } : [];
    });
}
