import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FullConfig } from '@playwright/test';
import { writeWhole } from '../model/write.js';
import { runCommand } from '../refine/processes/command.js';
import type { Attempt } from './attempt.js';
import { FORCED, RECHECK } from './protocol.js';
import { reporterFlag } from './reporter-flag.js';
import { lastFailedFile } from './undocumented.js';

/** A reporter can't queue a test again, so these run in a child that only reports, with the same command line. */
export async function runAgain(
  testIds: string[],
  forcedKeys: string[],
  config: FullConfig,
  signal: AbortSignal,
): Promise<Attempt[]> {
  const folder = mkdtempSync(join(tmpdir(), 'design-gate-'));
  try {
    const [list, report] = [join(folder, 'tests.json'), join(folder, 'attempts.json')];
    writeWhole(list, lastFailedFile(testIds));
    const overrides = [
      '--last-failed',
      `--last-failed-file=${list}`,
      `--output=${join(folder, 'output')}`,
      reporterFlag(new URL('recheck-reporter.js', import.meta.url), folder),
      '--add-reporter=null',
      '--max-failures=0',
      '--update-snapshots=none',
    ];
    const command = [...config.argv];
    command.splice(command.includes('--') ? command.indexOf('--') : command.length, 0, ...overrides);
    const env = { [RECHECK]: report, [FORCED]: JSON.stringify(forcedKeys) };
    const { output } = await runCommand(command, { cwd: process.cwd(), signal, env });

    const attempts: Attempt[] = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : [];
    if (attempts.length === 0)
      throw new Error(`The tests that ran before the last edit did not run again.\n\n${output}`);
    return attempts;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
