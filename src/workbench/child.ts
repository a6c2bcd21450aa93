import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { killTree } from '../refine/process.js';
import { killOnDeath, startWatchdog } from '../refine/watchdog.js';

const GRACE_MS = 3000;
const WINDOWS = process.platform === 'win32';

/** A process that lives beside the workbench, and ends with all that it started. */
export interface Child {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves to words such as `exited with code 1`. */
  ended: Promise<string>;
  stop(): Promise<string>;
}

export function startChild(program: string, args: string[], options: { cwd: string; shell?: boolean }): Child {
  startWatchdog();
  const child = execa(program, args, { ...options, detached: !WINDOWS, buffer: false, reject: false });
  const { pid, stdin, stdout, stderr } = child;
  const callOff = pid ? killOnDeath(pid) : undefined;
  stdin.on('error', () => {});
  child.once('exit', () => {
    if (!WINDOWS) killTree(pid);
    // A process that left the group may hold the pipes open.
    setTimeout(() => [stdout.destroy(), stderr.destroy()], GRACE_MS).unref();
  });
  const ended = child.then(({ exitCode, signal, originalMessage }) => {
    callOff?.();
    if (signal) return `was ended by ${signal}`;
    return exitCode === undefined ? `could not be started (${originalMessage})` : `exited with code ${exitCode}`;
  });
  const stop = async (): Promise<string> => {
    // Asked first, so that it can end what it keeps in other groups, as Claude Code does its shells.
    if (pid && !WINDOWS && child.exitCode === null && child.signalCode === null) {
      process.kill(-pid, 'SIGTERM');
      if (await Promise.race([ended, sleep(GRACE_MS, false, { ref: false })])) return ended;
    }
    if (child.exitCode === null && child.signalCode === null) killTree(pid);
    return ended;
  };
  return { stdin, stdout, stderr, ended, stop };
}
