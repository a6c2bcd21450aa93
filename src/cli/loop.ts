import { constants } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../model/errors.js';
import { resolveOptions } from '../model/options.js';
import { readCheckpoint } from '../refine/checkpoint.js';
import { driveLoop } from '../refine/drive.js';
import { Loop } from '../refine/loop.js';
import { isNested } from '../refine/options.js';
import type { Outcome } from '../refine/outcome.js';
import { formatOutcome, formatProgress, type Progress } from '../refine/progress.js';
import { onInterrupt } from '../refine/signals.js';
import { tellGitHub } from '../report/github.js';
import { formatResult } from '../report/summary.js';
import { logSafe, paletteFor } from '../report/text.js';
import { openChecker } from '../watch/checker.js';
import { EXIT_CODES, printJson } from './exit.js';
import { addLoopFlags, addMatchFlags, type Flags, optionsOf } from './flags.js';

export function addLoopCommand(program: Command): void {
  const command = program.command('loop').description('edit the source until one page passes');
  addLoopFlags(addMatchFlags(command)).action(refinePage);
}

async function refinePage(target: string, flags: Flags): Promise<void> {
  const { match, loop: options } = optionsOf(flags);
  if (options.resume && !readCheckpoint(process.cwd())) {
    throw new InputError('There is no paused loop to resume: .pdl/checkpoint.json is missing. Leave out --resume.');
  }
  const output = flags.json ? process.stderr : process.stdout;
  const colors = paletteFor(output);
  const print = (text: string): boolean => output.write(`${logSafe(text)}\n`);
  const onProgress = (progress: Progress): boolean => print(formatProgress(progress, colors));

  const checker = await openChecker(target, flags.design, match);
  const loop = new Loop({ root: process.cwd(), options, onProgress });
  let interruptCode: number | undefined;
  const stopListening = onInterrupt((signal) => {
    interruptCode = 128 + constants.signals[signal];
    void Promise.allSettled([loop.interrupt(), checker.close()]);
  });
  const outcome = await driveLoop(loop, () => checker.check()).finally(() => checker.close().finally(stopListening));
  process.exitCode = interruptCode ?? EXIT_CODES[outcome?.state ?? 'ERROR'];
  if (!outcome) return;

  const result = outcome.assertions[0]?.result;
  if (flags.json) printJson(toJson(outcome));
  else if (result && process.exitCode === 1) print(`\n${formatResult(result, resolveOptions(match).failOn, colors)}`);
  if (!isNested()) for (const line of tellGitHub(outcome, process.cwd())) output.write(`${line}\n`);
  print(`\n${formatOutcome(outcome, colors)}`);
}

function toJson({ state, reason, next, edited, notes, assertions: [only] }: Outcome): object {
  return { ...only?.result, loop: { state, reason, next, edited, notes, rounds: only?.scores } };
}
