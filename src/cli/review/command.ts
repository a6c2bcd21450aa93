import type { Command } from 'commander';
import { addCriticFlags } from '../shared/critic.js';
import type { ReviewFlags } from './run.js';

export function addReviewCommand(program: Command): void {
  const command = program
    .command('review')
    .description('lint and render one static HTML artifact, and say whether it may ship');
  addCriticFlags(command)
    .argument('<file>', 'the HTML file')
    .option('--design <name>', "a design system's name or a DESIGN.md (default: the nearest DESIGN.md, if any)")
    .option('--findings <file>', "your own reviewer's findings, as a JSON list; - for standard input")
    .option('--review-token <token>', 'the reviewToken of the version that those findings are about')
    .option('--font-hosts <list>', 'where fonts may come from, or "none" (default: Google Fonts)')
    .option('--disclose', 'ship with the open medium findings as disclosures')
    .option('--restart', 'count the rounds from 1 again')
    .option('--timeout <ms>', 'time limit for each step of rendering; 0 for none (default: 30000)', Number)
    .option('--json', 'print JSON')
    .action(async (file: string, flags: ReviewFlags) => (await import('./run.js')).runReview(file, flags));
}
