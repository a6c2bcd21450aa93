#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { endingOf } from '../refine/ending.js';
import { addCheckCommand } from './check.js';
import { addCritiqueCommand } from './critique.js';
import { addDoctorCommand } from './doctor/command.js';
import { addExtractCommand } from './extract/command.js';
import { addInitCommand } from './init/command.js';
import { addLoopCommand } from './loop/command.js';
import { addMcpCommand } from './mcp.js';
import { addMergeCommand } from './merge.js';
import { addNewCommand } from './new/command.js';
import { addReviewCommand } from './review/command.js';
import { reportError } from './shared/exit.js';
import { addSystemsCommand } from './systems.js';
import { addTokensCommand } from './tokens.js';
import { addWatchCommand } from './watch/command.js';
import { addWorkbenchCommand } from './workbench.js';

const { version } = createRequire(import.meta.url)('../../package.json');

const program = new Command('design-gate')
  .description('Scores a rendered page against its DESIGN.md, and refines it until it passes.')
  .version(version)
  .exitOverride();

// Setting the title hides the arguments, which may hold a secret header, from the list of processes.
if (process.argv.some((word) => word.startsWith('--headers'))) process.title = program.name();

addCheckCommand(program);
addLoopCommand(program);
addMergeCommand(program);
addCritiqueCommand(program);
addWatchCommand(program);
addWorkbenchCommand(program);
addInitCommand(program);
addDoctorCommand(program);
addTokensCommand(program);
addSystemsCommand(program);
addExtractCommand(program);
addNewCommand(program);
addReviewCommand(program);
addMcpCommand(program);

// A reader such as `head` may close the pipe early, or the terminal may close, which must not end a loop in mid-edit.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

program.parseAsync().catch(async (error: unknown) => {
  process.exitCode = reportError(error, process.argv.includes('--json'));
  const writesVerdict =
    ['check', 'loop', 'merge'].includes(program.args[0] ?? '') && !program.args.includes('--dry-run');
  if (process.exitCode === 0 || !writesVerdict) return;
  const { withdrawVerdict } = await import('../refine/records/report-checks.js');
  await withdrawVerdict(process.cwd(), endingOf(error));
});
