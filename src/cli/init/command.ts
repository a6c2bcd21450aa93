import type { Command } from 'commander';
import type { InitFlags } from './run.js';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('add a config, a first spec, a DESIGN.md and a GitHub workflow to this project')
    .option('--url <url|file>', "the page that the first spec checks (default: the dev server's, else index.html)")
    .option('--server <command>', 'the command that serves it (default: the "dev" or "start" script)')
    .option(
      '--design <name|file>',
      'a design system to copy, or a file to use (default: your DESIGN.md, else modern-minimal)',
    )
    .option('--implementer <name>', 'what edits the source when a test fails, such as tokens (default: none)')
    .option('--editable <glob...>', 'the files that it may change')
    .option('--workflow', 'add the GitHub workflow (default)')
    .option('--no-workflow', 'add no workflow')
    .option('--install', 'install the packages and the browser, where they are missing (default)')
    .option('--no-install', 'print the install commands instead of running them')
    .option('-y, --yes', 'ask nothing')
    .option('--dry-run', 'list the files, and write none')
    .action(async (flags: InitFlags) => {
      process.exitCode = await (await import('./run.js')).init(process.cwd(), flags);
    });
}
