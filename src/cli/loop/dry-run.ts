import { InputError } from '../../model/errors.js';
import { dryRun } from '../../refine/dry-run.js';
import { exitOnInterrupt } from '../../refine/processes/signals.js';
import { Project } from '../../refine/workspace/project.js';
import { counted, logSafe, plain, plainLines, someOf } from '../../report/text.js';
import { Pages } from '../../run/pages.js';
import { withCriticOption } from '../shared/critic.js';
import { EXIT_CODES, printJson } from '../shared/exit.js';
import { optionsOf } from '../shared/flags.js';
import { type PageFlags, siteOf } from '../shared/page-flags.js';
import { withStatus } from '../shared/status.js';

/** The diff alone goes to standard output, so that it can be piped to `git apply`. */
export async function printDryRun(target: string | undefined, { site, storybook, ...flags }: PageFlags): Promise<void> {
  const { design, match, loop, files: guarded } = optionsOf(withCriticOption(flags));
  if ((loop.implementer ?? 'tokens') !== 'tokens')
    throw new InputError("An agent's edit can't be known before it is made. Give --implementer tokens with --dry-run.");
  if (!loop.editable) throw new InputError('--dry-run needs --editable, the files that may be changed.');
  const project = new Project(process.cwd(), loop.editable);
  project.guard(guarded);

  exitOnInterrupt();
  const pages = await withStatus(
    'Starting the browser',
    Pages.open({ target, site: siteOf(target, { site, storybook }, loop), storybook, design, match }),
  );
  const checks = await withStatus(
    'Checking',
    pages.check({ screenshots: false }).finally(() => pages.close()),
  );
  const pass = checks.every(({ result }) => result.pass);
  const { diff, files, left } = dryRun(project, checks, loop);
  process.exitCode = EXIT_CODES[pass ? 'APPROVED' : 'FAILED'];
  if (flags.json) return printJson({ schema: 1, pass, dryRun: { diff, files, left } });

  process.stdout.write(process.stdout.isTTY ? diff.replace(/[^\t\n]+/g, plainLines) : logSafe(diff));
  const summary = pass
    ? 'The gate passes, so the loop would change nothing.'
    : `tokens would change ${someOf(files) || 'nothing'}, and has no edit for ${counted(left.length, 'gap')}. Nothing was written.`;
  const reasons = left.map(({ gap, reason }) => `  ${plain(gap)}: ${plain(reason, 300)}`);
  console.error(logSafe([...(diff ? [''] : []), summary, ...reasons].join('\n')));
}
