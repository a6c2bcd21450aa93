import type { Command } from 'commander';
import { tellGitHub } from '../report/github.js';
import { pagesOf, shareGaps } from '../report/run.js';
import { formatPages } from '../report/summary.js';
import { logSafe, paletteFor } from '../report/text.js';
import { EXIT_CODES, printJson } from './shared/exit.js';
import { withStatus } from './shared/status.js';

export function addMergeCommand(program: Command): void {
  program
    .command('merge')
    .description('make one report of the shards of a test run, and exit with its verdict')
    .argument('[folder]', 'where the blob reports are', 'blob-report')
    .option('--config <file>', 'the Playwright config, if it is in another folder or the shards ran in different ones')
    .option('--json', 'print the verdict as JSON')
    .action(merge);
}

async function merge(folder: string, { config, json }: { config?: string; json?: boolean }): Promise<void> {
  const [{ mergeBlobs }, { formatOutcome }] = await Promise.all([
    import('../playwright/blobs.js'),
    import('../refine/records/progress.js'),
  ]);
  const { outcome, root } = await withStatus('Merging', mergeBlobs(folder, config));
  process.exitCode = EXIT_CODES[outcome.state];

  const output = json ? process.stderr : process.stdout;
  const colors = paletteFor(output);
  for (const line of tellGitHub(outcome, root)) output.write(`${line}\n`);
  if (json) {
    const pages = pagesOf(outcome);
    const gaps = shareGaps(pages).map(({ gap, pages: on }) => ({ ...gap, pages: on.map(({ title }) => title) }));
    printJson({
      schema: 1,
      pass: outcome.state === 'APPROVED',
      state: outcome.state,
      reason: outcome.reason,
      pages,
      gaps,
    });
  } else console.log(logSafe(`${formatPages(outcome, colors)}\n\n${formatOutcome(outcome, colors)}`));
}
