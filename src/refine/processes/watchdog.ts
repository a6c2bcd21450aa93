import { type ChildProcess, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';

/** What to write down of a round that our death cuts short. */
interface Witness {
  files: string[];
  /** When the round began, by the file system's clock. */
  since: number;
  /** A file whose time says when the last writer was gone. */
  stopped: string;
  /** A file that gets, for each of `files` that the round changed, whether it still exists. */
  touched: string;
}

/** Its input closes when we die, by SIGKILL too. It then acts on its latest orders. */
const WATCHDOG = `
const fs = require('fs');
const send = (pid, signal) => { try { return process.kill(pid, signal); } catch { return false; } };
const orders = { groups: [] };
require('readline').createInterface({ input: process.stdin })
  .on('line', (line) => { try { Object.assign(orders, JSON.parse(line)); } catch {} })
  .on('close', async () => {
    const { groups, witness } = orders;
    for (const pid of groups) {
      if (process.platform === 'win32') require('child_process').spawnSync('taskkill', ['/pid', pid, '/T', '/F']);
      else send(-pid, 'SIGKILL');
    }
    for (let tries = 0; tries < 10 && groups.some((pid) => send(-pid, 0)); tries++) {
      await new Promise((wake) => setTimeout(wake, 2));
    }
    if (!witness) return;
    fs.writeFileSync(witness.stopped, '.');
    const touched = {};
    for (const file of witness.files) {
      try { if (fs.lstatSync(file).ctimeMs >= witness.since) touched[file] = true; } catch { touched[file] = false; }
    }
    fs.writeFileSync(witness.touched + '.part', JSON.stringify(touched));
    fs.renameSync(witness.touched + '.part', witness.touched);
  });`;

const groups = new Set<number>();
let watchdog: ChildProcess | undefined;

/** Starts this process's watchdog unless it has one, and returns its process id. */
export function startWatchdog(): number | undefined {
  if (watchdog) return watchdog.pid;
  const env = { ...process.env, NODE_OPTIONS: undefined };
  const options = { cwd: tmpdir(), env, detached: true, windowsHide: true };
  const forget = (): void => {
    watchdog = undefined;
  };
  watchdog = spawn(process.execPath, ['-e', WATCHDOG], { ...options, stdio: ['pipe', 'ignore', 'ignore'] });
  watchdog.on('exit', forget).on('error', forget).unref();
  (watchdog.stdin as Socket).on('error', () => {}).unref();
  return watchdog.pid;
}

/** Has a process group killed if we die. Returns a function that calls this off. */
export function killOnDeath(group: number): () => void {
  groups.add(group);
  void order({ groups: [...groups] });
  return () => {
    groups.delete(group);
    void order({ groups: [...groups] });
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

function order(orders: { groups: number[] } | { witness: Witness | null }): Promise<void> {
  startWatchdog();
  return new Promise((sent) => watchdog?.stdin?.write(`${JSON.stringify(orders)}\n`, () => sent()));
}
