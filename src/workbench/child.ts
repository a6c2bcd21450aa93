import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { killTree } from '../refine/processes/command.js';
import { killOnDeath, startWatchdog } from '../refine/processes/watchdog.js';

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
  let isStopping = false;
  child.once('exit', () => {
    if (!WINDOWS && !isStopping) killTree(pid);
    // A process that left the group may hold the pipes open.
    setTimeout(() => [stdout.destroy(), stderr.destroy()], GRACE_MS).unref();
  });
  const ended = child.then(({ exitCode, signal, originalMessage }) => {
    if (signal) return `was ended by ${signal}`;
    return exitCode === undefined ? `could not be started (${originalMessage})` : `exited with code ${exitCode}`;
  });
  void ended.then(callOff);
  const stop = async (): Promise<string> => {
    if (isStopping || child.exitCode !== null || child.signalCode !== null) return ended;
    isStopping = true;
    // Asked first, so that it can end what it keeps in other groups, as Claude Code does its shells.
    killTree(pid, 'SIGTERM');
    await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
    killTree(pid);
    return ended;
  };
  return { stdin, stdout, stderr, ended, stop };
}
