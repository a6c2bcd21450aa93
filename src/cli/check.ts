import type { Command } from 'commander';
import { InputError } from '../model/errors.js';
import { isNested } from '../refine/options.js';
import { exitOnInterrupt } from '../refine/processes/signals.js';
import { tellGitHub } from '../report/github.js';
import { formatSite } from '../report/site.js';
import { formatResult } from '../report/summary.js';
import { logSafe, paletteFor } from '../report/text.js';
import { addCriticFlags, terminalHost, withCriticOption } from './shared/critic.js';
import { EXIT_CODES, printJson } from './shared/exit.js';
import { addMatchFlags, optionsOf } from './shared/flags.js';
import { addPageFlags, type PageFlags, siteJson, siteOf } from './shared/page-flags.js';
import { StatusLine, withStatus } from './shared/status.js';

export function addCheckCommand(program: Command): void {
  const command = program.command('check').description('score a page, a site or a Storybook against its design');
  addPageFlags(addCriticFlags(addMatchFlags(command)))
    .option('--update-snapshots', 'write the baseline, accepting the gaps that the page has now')
    .action(checkPage);
}

async function checkPage(
  target: string | undefined,
  { updateSnapshots, site, storybook, feedback, ...flags }: PageFlags,
): Promise<void> {
  if (updateSnapshots && isNested())
    throw new InputError("A baseline can't be updated by a command that the loop has started.");
  const { design, match, loop } = optionsOf(withCriticOption(flags));
  if (updateSnapshots) match.baseline ??= !flags.critic;
  exitOnInterrupt();
  const request = { target, site: siteOf(target, { site, storybook }, loop), storybook, feedback, design, match };
  const opening = import('../run/pages.js').then(({ Pages }) => Pages.open(request));
  const pages = await withStatus('Starting the browser', opening);
  const status = new StatusLine();
  const checks = await pages
    .check({
      updateBaseline: updateSnapshots === true,
      critic: { host: terminalHost(status) },
      onProgress: (doing) => status.busy(doing),
    })
    .finally(() => pages.close())
    .finally(() => status.clear());

  const colors = paletteFor(process.stdout);
  const passes = checks.every(({ result }) => result.pass);
  const [only] = request.site || storybook ? [] : checks;
  if (only && flags.json) printJson(only.result);
  else if (only) console.log(formatResult(only.result, only.failOn, colors));
  const failure = checks.some(({ result }) => result.critic?.status === 'unavailable') ? 'BLOCKED' : 'FAILED';
  process.exitCode = EXIT_CODES[passes ? 'APPROVED' : failure];

  const { reportChecks } = await import('../refine/records/report-checks.js');
  const outcome = await reportChecks(process.cwd(), checks);
  if (!outcome) return;
  if (!only && flags.json) printJson(siteJson(outcome));
  else if (!only) console.log(formatSite(outcome, colors));
  const output = flags.json ? process.stderr : process.stdout;
  for (const note of await pages.conclude(outcome)) output.write(`\n${logSafe(note)}\n`);
  if (isNested()) return;
  for (const line of tellGitHub(outcome, process.cwd())) output.write(`${line}\n`);
  if (outcome.recorded && !passes && !flags.json) console.log('\nThe full report is .pdl/report.html.');
}
