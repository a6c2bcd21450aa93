import { CommanderError } from 'commander';
import { BlockedError, InputError, messageOf } from '../../model/errors.js';
import type { Ending } from '../../refine/ending.js';
import { paletteFor, plainLines } from '../../report/text.js';

export const EXIT_CODES: Record<Ending['state'], number> = {
  APPROVED: 0,
  FAILED: 1,
  EXHAUSTED: 1,
  EARLY_ABORT: 1,
  STAGNATED: 1,
  ERROR: 2,
  BLOCKED: 3,
  PAUSED: 4,
};

/** The exit code of Ctrl-C, also used when the user cancels a question. */
export const CANCELLED = 130;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Tells the user what stopped a command, and returns the exit code. */
export function reportError(error: unknown, asJson: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const state = error instanceof BlockedError ? 'BLOCKED' : 'ERROR';
  const message = messageOf(error);
  if (asJson) printJson({ schema: 1, error: { state, message } });
  // Commander has printed its own message.
  if (error instanceof CommanderError) return EXIT_CODES.ERROR;

  const colors = paletteFor(process.stderr);
  const isExpected = error instanceof InputError || error instanceof BlockedError;
  const text = !isExpected && error instanceof Error ? (error.stack ?? message) : message;
  console.error(`${colors.bold(colors.red(state))}  ${plainLines(text)}`);
  return EXIT_CODES[state];
}
