import type { Readable, Writable } from 'node:stream';
import { execa } from 'execa';
import { ProcessTree } from '../refine/processes/process-tree.js';

const PATIENCE_MS = 3000;

/** A process that lives beside the workbench, and ends with all that it started. */
export interface Child {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves to words such as `exited with code 1`. */
  ended: Promise<string>;
  /** Also ends a daemon that has outlived it. */
  stop(): Promise<void>;
}

export function startChild(program: string, args: string[], options: { cwd: string; shell?: boolean }): Child {
  const tree = new ProcessTree();
  const child = execa(program, args, { ...options, ...tree.options, buffer: false, reject: false });
  tree.adopt(child);
  const { stdin, stdout, stderr } = child;
  stdin.on('error', () => {});
  const ended = child.then(async ({ exitCode, signal, originalMessage }) => {
    await tree.release();
    if (signal) return `was ended by ${signal}`;
    return exitCode === undefined ? `could not be started (${originalMessage})` : `exited with code ${exitCode}`;
  });
  const stop = async (): Promise<void> => {
    await tree.stop(PATIENCE_MS);
    await ended;
  };
  return { stdin, stdout, stderr, ended, stop };
}
