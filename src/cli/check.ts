import { constants } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../model/errors.js';
import { isNested } from '../refine/options.js';
import { onInterrupt } from '../refine/signals.js';
import { tellGitHub } from '../report/github.js';
import { formatResult } from '../report/summary.js';
import { paletteFor } from '../report/text.js';
import { addCriticFlags, terminalHost, withCriticOption } from './critic.js';
import { EXIT_CODES, printJson } from './exit.js';
import { addMatchFlags, type Flags, optionsOf } from './flags.js';
import { StatusLine, withStatus } from './status.js';

export function addCheckCommand(program: Command): void {
  addCriticFlags(addMatchFlags(program.command('check').description('score one page against its design')))
    .option('--update-snapshots', 'write the baseline, accepting the gaps that the page has now')
    .action(checkPage);
}

async function checkPage(target: string, { updateSnapshots, ...flags }: Flags): Promise<void> {
  if (updateSnapshots && isNested()) throw new InputError('A baseline is not updated from within the loop.');
  const { match } = optionsOf(withCriticOption(updateSnapshots ? { baseline: !flags.critic, ...flags } : flags));
  // Playwright closes its browser when the process exits.
  onInterrupt((signal) => process.exit(128 + constants.signals[signal]));
  const opening = import('../watch/checker.js').then(({ openChecker }) => openChecker(target, flags.design, match));
  const checker = await withStatus('Starting the browser', opening);
  const status = new StatusLine();
  status.busy(`Checking ${target}`);
  const check = await checker
    .check({ updateBaseline: updateSnapshots === true, critic: { host: terminalHost(status) } })
    .finally(() => checker.close())
    .finally(() => status.clear());

  if (flags.json) printJson(check.result);
  else console.log(formatResult(check.result, check.failOn, paletteFor(process.stdout)));
  const failure = check.result.critic?.status === 'unavailable' ? 'BLOCKED' : 'FAILED';
  process.exitCode = EXIT_CODES[check.result.pass ? 'APPROVED' : failure];

  const { Loop } = await import('../refine/loop.js');
  const report = new Loop({ root: process.cwd(), options: {}, onProgress() {} });
  report.record(check);
  const outcome = await report.finish();
  if (!outcome || isNested()) return;
  const output = flags.json ? process.stderr : process.stdout;
  for (const line of tellGitHub(outcome, process.cwd())) output.write(`${line}\n`);
  if (outcome.recorded && !check.result.pass && !flags.json) console.log('\nThe full report is .pdl/report.html.');
}
