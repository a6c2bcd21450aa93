import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { InputError } from '../../model/errors.js';
import type { MatchOptions } from '../../model/options.js';
import type { DesignResult } from '../../model/result.js';
import type { LoopSetup } from '../../refine/loop.js';
import type { LoopOptions } from '../../refine/options.js';
import { formatScore } from '../../report/text.js';

const POLISH = 0.3;
const TYPE_AHEAD_MS = 100;

export interface ModeFlags {
  solo?: boolean;
  iterate?: string | true;
  manual?: boolean;
  dryRun?: boolean;
}

export function addModeFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--dry-run', "print the diff of the tokens implementer's first edit, and write nothing").conflicts([
        'solo',
        'iterate',
        'manual',
        'resume',
        'brief',
        'feedback',
      ]),
    )
    .addOption(new Option('--solo', 'make one edit, check it, and stop').conflicts('rounds'))
    .option(
      '--iterate [note]',
      `polish a page that passes: the gate is its score plus ${POLISH}; the agent gets the note`,
    )
    .option('--manual', 'wait for your edit instead of giving up (default at a terminal with --scope complex or mega)')
    .option('--no-manual', 'give up without waiting');
}

/** The parts of the loop's setup that --solo, --iterate and --manual change. */
export function applyModes(
  { solo, iterate, manual }: ModeFlags,
  { match, loop }: { match: MatchOptions; loop: LoopOptions },
  atTerminal: boolean,
): Pick<LoopSetup, 'options' | 'manual' | 'note'> {
  const note = typeof iterate === 'string' ? iterate.trim() || undefined : undefined;
  const [mode] = Object.entries({ solo, iterate: iterate !== undefined, manual }).find(([, isOn]) => isOn) ?? [];
  if (mode && !loop.implementer) throw new InputError(`--${mode} needs --implementer, --command or --module.`);
  if (note && loop.implementer === 'tokens') {
    throw new InputError("The tokens implementer can't read a note. Leave it out, or name an agent.");
  }
  if (iterate !== undefined && match.baseline) {
    throw new InputError(
      "--iterate can't be used with --baseline: it asks for a higher score, and a baseline ignores the score.",
    );
  }
  const isLarge = match.scope === 'complex' || match.scope === 'mega';
  return {
    // If `tokens` reached the gate first, no agent would see the note.
    options: { ...loop, ...(solo && { rounds: 1 }), ...(note && { tokensFirst: false }) },
    manual: manual ?? (isLarge && atTerminal && !solo),
    note,
  };
}

export function polishGate({ pass, score, gate }: DesignResult): number {
  if (pass) return Math.min(10, Number((score + POLISH).toFixed(2)));
  const why = score < gate ? `scores ${formatScore(score)}, under ${formatScore(gate)}` : 'has a gap that fails it';
  throw new InputError(`--iterate polishes an approved page, and this one ${why}. Run the loop without it first.`);
}

/** Resolves to whether the person wants the loop to go on. */
export async function waitForPerson(print: (text: string) => void, signal: AbortSignal): Promise<boolean> {
  // Discard any Enter that was typed while the loop worked, since it would start more paid rounds.
  process.stdin.resume();
  await sleep(TYPE_AHEAD_MS);
  if (process.stdin.readableEnded) return false;
  // With terminal: false, Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  print('\nEdit the source, then press Enter to go on. Type q and Enter to stop here.');
  try {
    for await (const line of lines) return !/^\s*q/i.test(line);
    return false;
  } finally {
    lines.close();
  }
}
