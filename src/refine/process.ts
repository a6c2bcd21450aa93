import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { BlockedError } from '../model/errors.js';
import { NESTED } from './options.js';

const TIME_LIMIT_MINUTES = 30;
const KEPT_OUTPUT = 20_000;
const WINDOWS = process.platform === 'win32';

/** Its input closes when we die, by SIGKILL too, and it then ends the process group that it was given. */
const WATCHDOG = `process.stdin.resume().on('close', () => process.kill(-process.argv[1], 'SIGKILL'))`;

export interface RunOptions {
  cwd: string;
  signal: AbortSignal;
  input?: string;
  env?: Record<string, string>;
}

export interface Ran {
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
export async function runCommand([program = '', ...args]: string[], options: RunOptions): Promise<Ran> {
  const { cwd, signal, input = '' } = options;
  signal.throwIfAborted();
  const env = { ...options.env, [NESTED]: '1', DESIGN_GATE_LEASE: undefined, DESIGN_GATE_ROOT: undefined };
  const child = execa(program, args, { cwd, env, input, detached: !WINDOWS, buffer: false, reject: false });
  const watchdog = WINDOWS || !child.pid ? undefined : watch(child.pid);

  let output = '';
  let overdue = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk: Buffer) => {
      output = (output + chunk.toString()).slice(-KEPT_OUTPUT);
    });
  }
  const stop = (): void => killTree(child.pid);
  const timer = setTimeout(() => {
    overdue = true;
    stop();
  }, TIME_LIMIT_MINUTES * 60_000);
  signal.addEventListener('abort', stop);
  // A child left in the background would hold the pipes open, and could edit files after the round.
  if (!WINDOWS) child.once('exit', stop);

  const { exitCode, signal: killedBy, originalMessage } = await child;
  clearTimeout(timer);
  signal.removeEventListener('abort', stop);
  watchdog?.kill('SIGKILL');
  signal.throwIfAborted();

  if (overdue) return { output, failure: `ran for more than ${TIME_LIMIT_MINUTES} minutes` };
  if (killedBy) return { output, failure: `was ended by ${killedBy}` };
  if (exitCode === undefined) return { output, failure: `could not be started (${originalMessage})` };
  return exitCode === 0 ? { output } : { output, failure: `exited with code ${exitCode}` };
}

function watch(group: number): { kill(signal: 'SIGKILL'): boolean } {
  const options = { detached: true, reject: false, stdout: 'ignore', stderr: 'ignore' } as const;
  return execa(process.execPath, ['-e', WATCHDOG, String(group)], options);
}

function killTree(pid: number | undefined): void {
  if (pid === undefined) return;
  try {
    if (WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is already gone.
  }
}
