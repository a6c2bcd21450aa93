import type { Command } from 'commander';
import { InputError } from '../../model/errors.js';
import type { Watched } from '../../watch/watched.js';
import { addLoopFlags, addMatchFlags, type Flags, readFlags } from '../shared/flags.js';
import { withStatus } from '../shared/status.js';

interface WatchFlags extends Flags {
  config?: string;
  project?: string[];
  grep?: string;
}

export function addWatchCommand(program: Command): void {
  const command = program.command('watch').description("check a page, or the project's design tests, after each save");
  addLoopFlags(addMatchFlags(command))
    .option('--config <file>', 'without a page: the Playwright config (default: the nearest)')
    .option('--project <name...>', 'without a page: only these Playwright projects')
    .option('--grep <pattern>', 'without a page: only the tests whose title matches')
    .action(async (target: string | undefined, flags: WatchFlags) => {
      const [{ WatchView }, watched] = await withStatus(
        'Starting',
        Promise.all([import('./view.js'), openWatched(target, flags)]),
      );
      process.exitCode = await new WatchView(watched, flags.json === true).run();
    });
  const [page] = command.registeredArguments;
  if (page) page.argOptional().description = "the page (default: the project's Playwright design tests)";
}

async function openWatched(target: string | undefined, given: WatchFlags): Promise<Watched> {
  const { config, project = [], grep, ...flags } = given;
  const { match, loop } = readFlags(flags);
  if (loop.resume) throw new InputError('Watch mode starts each loop afresh. Resume one with "design-gate loop".');
  const selection = [...project.map((name) => `--project=${name}`), ...(grep ? [`--grep=${grep}`] : [])];
  if (target !== undefined) {
    if (config || selection.length > 0)
      throw new InputError('--config, --project and --grep select tests. Give them or a page, not both.');
    const { watchedPage } = await import('../../watch/watched-page.js');
    return watchedPage({ root: process.cwd(), target, design: flags.design, match, loop });
  }
  if (flags.design || Object.keys(match).length > 0) {
    throw new InputError(
      'The tests name their own design and options. Set them there or in design-gate.config.ts, or name a page to watch.',
    );
  }
  const { watchedTests } = await import('../../watch/watched-tests.js');
  return watchedTests({ folder: process.cwd(), config, selection, loop });
}
