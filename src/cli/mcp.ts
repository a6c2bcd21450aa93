import type { Command } from 'commander';
import { projectRoot } from '../model/root.js';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the design tools to a coding agent, over standard input and output')
    .option('--root <folder>', "the project's folder, which no path may leave (default: the working folder)")
    .action(async ({ root = projectRoot() }: { root?: string }) => {
      (await import('../mcp/server.js')).serve(root, program.version() ?? '');
    });
}
