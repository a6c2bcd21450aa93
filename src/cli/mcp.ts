import type { Command } from 'commander';
import { repeated } from '../model/flag.js';
import { projectRoot } from '../model/root.js';
import { addFlag } from './shared/flags.js';

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve the design tools to a coding agent, over standard input and output')
    .option('--root <folder>', "the project's folder, which no path may leave (default: the working folder)")
    .action(async ({ root = projectRoot(), origin = [] }: { root?: string; origin?: string[] }) => {
      (await import('../mcp/server.js')).serve(root, program.version() ?? '', origin);
    });
  addFlag(
    command,
    'origin',
    "a site, besides those on this machine, that may get the config's headers",
    repeated('<url>'),
  );
}
