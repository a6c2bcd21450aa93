import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../model/errors.js';
import { writeWhole } from '../model/write.js';
import { exitOnInterrupt } from '../refine/processes/signals.js';
import { CRITIQUE_MARK, critiqueMarkdown, rankDebt } from '../report/critique.js';
import { countGaps } from '../report/gaps.js';
import { formatScore, plain } from '../report/text.js';
import { printJson } from './shared/exit.js';
import { addMatchFlags, type Flags, optionsOf } from './shared/flags.js';
import { withStatus } from './shared/status.js';

export function addCritiqueCommand(program: Command): void {
  addMatchFlags(program.command('critique').description("write a page's design debt, in order of impact"))
    .option('--out <file>', 'where to write it', 'CRITIQUE.md')
    .action(critiquePage);
}

async function critiquePage(target: string, { out, ...flags }: Flags & { out: string }): Promise<void> {
  const { design, match } = optionsOf(flags);
  if (existsSync(out) && !(statSync(out).isFile() && readFileSync(out, 'utf8').includes(CRITIQUE_MARK))) {
    throw new InputError(`${out} exists, and is not a critique that this command wrote. Move it, or give --out.`);
  }
  const [{ checkOnce }, { impactOfGaps }] = await Promise.all([
    import('../run/checker.js'),
    import('../check/impact.js'),
  ]);
  exitOnInterrupt();
  let impact = new Map<string, number>();
  const checking = checkOnce(target, design, match, {
    observe: (evidence) => {
      impact = impactOfGaps(evidence);
    },
  });
  const check = await withStatus(`Checking ${target}`, checking);

  const { result } = check;
  const debt = rankDebt(check, impact);
  writeWhole(out, critiqueMarkdown(check, debt));
  if (flags.json) printJson({ ...result, critique: debt.map(({ gap, points }) => ({ gap: gap.id, points })) });
  else console.log(`Wrote ${plain(out)}: score ${formatScore(result.score)}, ${countGaps(result.gaps)}.`);
}
