import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import which from 'which';
import { BlockedError } from '../../model/errors.js';
import { NESTED } from '../options.js';
import { killOnDeath, startWatchdog } from './watchdog.js';

const KEPT_OUTPUT = 20_000;
const OUTPUT_GRACE = 2000;
const WINDOWS = process.platform === 'win32';

/** Holds the program back until a line comes, so that it never runs before the watchdog knows of it. Arguments stay text. */
const GATE = ['/bin/sh', '-c', 'read -r _ && exec "$@"', 'sh'];

interface RunOptions {
  cwd: string;
  signal: AbortSignal;
  input?: string;
  env?: Record<string, string>;
}

export interface Ran {
  exitCode?: number;
  /** What went wrong, such as `exited with code 1`. */
  failure?: string;
  /** The end of what it printed. */
  output: string;
}

export function requireProgram([program = '']: string[], root: string, option: string): void {
  if (which.sync(/[\\/]/.test(program) ? resolve(root, program) : program, { nothrow: true })) return;
  throw new BlockedError(
    `The program "${program}" was not found.`,
    `Install it or correct "${option}". It runs without a shell, so the program and each argument are separate items.`,
  );
}

/** Runs a command without a shell. When it returns, nothing that the command started is still running. */
export async function runCommand(command: string[], options: RunOptions): Promise<Ran> {
  const { cwd, signal } = options;
  const [program = '', ...args] = WINDOWS ? command : [...GATE, ...command];
  const input = (WINDOWS ? '' : '\n') + (options.input ?? '');
  // Most runs start no command, and this is a hundred modules.
  const { execa } = await import('execa');
  signal.throwIfAborted();
  const env = { ...options.env, [NESTED]: '1', DESIGN_GATE_LEASE: undefined, DESIGN_GATE_ROOT: undefined };
  startWatchdog();
  const child = execa(program, args, { cwd, env, input, detached: !WINDOWS, buffer: false, reject: false });
  const callOff = child.pid ? killOnDeath(child.pid) : undefined;

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk: Buffer) => {
      output = (output + chunk.toString()).slice(-KEPT_OUTPUT);
    });
  }
  const stop = (): void => killTree(child.pid);
  signal.addEventListener('abort', stop);
  // A child left in the background would hold the pipes open, and could edit files after the round.
  if (!WINDOWS) child.once('exit', stop);
  // One that left the group is out of reach, and is not waited for.
  const closePipes = (): void => void [child.stdout?.destroy(), child.stderr?.destroy()];
  child.once('exit', () => setTimeout(closePipes, OUTPUT_GRACE).unref());

  const { exitCode, signal: killedBy, originalMessage } = await child;
  signal.removeEventListener('abort', stop);
  callOff?.();
  signal.throwIfAborted();

  if (killedBy) return { output, failure: `was ended by ${killedBy}` };
  if (exitCode === undefined) return { output, failure: `could not be started (${originalMessage})` };
  return exitCode === 0 ? { output, exitCode } : { output, exitCode, failure: `exited with code ${exitCode}` };
}

export function killTree(pid: number | undefined, signal: NodeJS.Signals = 'SIGKILL'): void {
  if (pid === undefined) return;
  try {
    if (WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    else process.kill(-pid, signal);
  } catch {
    // The group is already gone.
  }
}
