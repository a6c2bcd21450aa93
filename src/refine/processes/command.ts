import { resolve } from 'node:path';
import which from 'which';
import { BlockedError } from '../../model/errors.js';
import { NESTED } from '../options.js';
import { WINDOWS } from './descendants.js';
import { ProcessTree } from './process-tree.js';

const KEPT_OUTPUT = 20_000;
const KEPT_STDOUT = 64_000_000;
/** Short enough that the command is gone before `withinLimit` abandons it and its edits are undone. */
const PATIENCE_MS = 1000;

/** Holds the program back until a line comes, so that it never runs before the watchdog knows of it. Arguments stay text. */
const GATE = ['/bin/sh', '-c', 'read -r _ && exec "$@"', 'sh'];

interface RunOptions {
  cwd: string;
  signal: AbortSignal;
  input?: string;
  env?: Record<string, string>;
  /** Gets all that it prints, also when it is stopped. */
  onOutput?(text: string): void;
}

export interface Ran {
  exitCode?: number;
  /** What went wrong, such as `exited with code 1`. */
  failure?: string;
  /** The end of what it printed. */
  output: string;
  /** Its standard output alone, and whole. */
  stdout: string;
}

export function requireProgram([program = '']: string[], root: string, option: string): void {
  if (which.sync(/[\\/]/.test(program) ? resolve(root, program) : program, { nothrow: true })) return;
  throw new BlockedError(
    `The program "${program}" was not found.`,
    `Install it or correct "${option}". It runs without a shell, so the program and each argument are separate items.`,
  );
}

/** Runs a command without a shell. When it returns, only a daemon may be left of it, and after a stop nothing. */
export async function runCommand(command: string[], options: RunOptions): Promise<Ran> {
  const { cwd, signal } = options;
  const [program = '', ...args] = WINDOWS ? command : [...GATE, ...command];
  const input = (WINDOWS ? '' : '\n') + (options.input ?? '');
  // Most runs start no command, and this is a hundred modules.
  const { execa } = await import('execa');
  signal.throwIfAborted();
  const tree = new ProcessTree();
  const ours = { [NESTED]: '1', DESIGN_GATE_LEASE: undefined, DESIGN_GATE_ROOT: undefined };
  const env = { ...options.env, ...ours, ...tree.options.env };
  const child = execa(program, args, { ...tree.options, cwd, env, input, buffer: false, reject: false });
  tree.adopt(child);

  let [output, stdout] = ['', ''];
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT);
      if (stream === child.stdout) stdout = (stdout.length > KEPT_STDOUT ? '' : stdout) + text;
      options.onOutput?.(text);
    });
  }
  const stop = (): void => void tree.stop(PATIENCE_MS);
  signal.addEventListener('abort', stop);

  const { exitCode, signal: killedBy, originalMessage } = await child;
  signal.removeEventListener('abort', stop);
  await tree.release();
  signal.throwIfAborted();

  if (killedBy) return { output, stdout, failure: `was ended by ${killedBy}` };
  if (exitCode === undefined) return { output, stdout, failure: `could not be started (${originalMessage})` };
  return { output, stdout, exitCode, failure: exitCode === 0 ? undefined : `exited with code ${exitCode}` };
}
