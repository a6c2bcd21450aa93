import { type ChildProcess, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Lineage } from './descendants.js';

/** What to write down of a round that our death cuts short. */
export interface Witness {
  files: string[];
  /** When the round began, by the file system's clock. */
  since: number;
  /** A file whose time says when the last writer was gone. */
  stopped: string;
  /** A file that gets, for each of `files` that the round changed, whether it still exists. */
  touched: string;
}

export interface Orders {
  commands: Lineage[];
  witness: Witness | null;
}

const PROGRAM = fileURLToPath(new URL('watchdog-process.js', import.meta.url));

const commands = new Set<Lineage>();
let watchdog: ChildProcess | undefined;

/** Starts this process's watchdog unless it has one, and returns its process id. */
export function startWatchdog(): number | undefined {
  if (watchdog) return watchdog.pid;
  const env = { ...process.env, NODE_OPTIONS: undefined };
  const options = { cwd: tmpdir(), env, detached: true, windowsHide: true };
  const forget = (): void => {
    watchdog = undefined;
  };
  watchdog = spawn(process.execPath, [PROGRAM], { ...options, stdio: ['pipe', 'ignore', 'ignore'] });
  watchdog.on('exit', forget).on('error', forget).unref();
  (watchdog.stdin as Socket).on('error', () => {}).unref();
  return watchdog.pid;
}

/** Has a command and its descendants killed if we die. Returns a function that calls this off. */
export function killOnDeath(command: Lineage): () => void {
  commands.add(command);
  void order({ commands: [...commands] });
  return () => {
    commands.delete(command);
    void order({ commands: [...commands] });
  };
}

/** Resolves when the order is out, so that a process id never waits behind a long list of files. */
export function witnessOnDeath(witness: Witness | null): Promise<void> {
  return order({ witness });
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A container without an init process never clears its dead away. */
function isZombie(pid: number): boolean {
  return process.platform === 'linux' && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

function order(orders: Partial<Orders>): Promise<void> {
  startWatchdog();
  return new Promise((sent) => watchdog?.stdin?.write(`${JSON.stringify(orders)}\n`, () => sent()));
}
