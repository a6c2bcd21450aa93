import { randomInt } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { BlockedError, codeOf, InputError, messageOf } from './errors.js';

/** What a file is called until it is whole. Only a kill leaves one behind. */
export const PARTIAL_NAME = /^(.+)\.\d{5,10}$/;

const NO_ROOM: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is over the limit on file size',
};

const LONGEST_WAIT_MS = 2000;

interface WriteOptions {
  /** By default a file keeps the mode that it has. */
  mode?: number;
  /** False for what the next run makes again, which need not outlast a power cut. */
  flush?: boolean;
}

/**
 * Writes all of the content, or throws and leaves the file as it was. It follows a link and makes missing folders.
 * `write-file-atomic` and `atomically` won't do: both take a short write for a whole one.
 */
export function writeWhole(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  const old = fs.existsSync(path) ? fs.statSync(path) : undefined;
  // A device or a pipe, such as /dev/stdout, must not be replaced.
  if (old && !old.isFile() && !old.isDirectory()) return void fs.writeFileSync(path, content);
  const file = old ? fs.realpathSync(path) : path;
  const mode = options.mode ?? old?.mode;
  withPartial(file, content, { ...options, mode }, (partial) => {
    if (old) whereAllowed(() => fs.chownSync(partial, old.uid, old.gid));
    if (mode !== undefined) whereAllowed(() => fs.chmodSync(partial, mode));
    replace(partial, file);
  });
}

/** Like `writeWhole`, but returns false and writes nothing if the name is taken. */
export function createWhole(file: string, content: string | Uint8Array): boolean {
  if (fs.existsSync(file)) return false;
  return withPartial(file, content, {}, (partial) => {
    try {
      fs.linkSync(partial, file);
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      // Some file systems have no hard links.
      fs.renameSync(partial, file);
    }
    return true;
  });
}

export function appendWhole(file: string, text: string): void {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  try {
    fs.appendFileSync(file, text);
  } catch (error) {
    if (NO_ROOM[codeOf(error)] && fs.existsSync(file)) fs.truncateSync(file, size);
    throw explain(error, file);
  }
}

/** Makes a folder that ignores itself in git, so that the user's `.gitignore` needs no line for it. */
export function makeIgnoredFolder(folder: string): void {
  createWhole(join(folder, '.gitignore'), '*\n');
}

/** On Windows a rename fails while a virus scanner, an indexer or a dev server has the file open. */
function replace(partial: string, file: string): void {
  for (let wait = 5; ; wait *= 2) {
    try {
      return void fs.renameSync(partial, file);
    } catch (error) {
      const isHeld = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error));
      if (!isHeld || wait > LONGEST_WAIT_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
}

function withPartial<Result>(
  file: string,
  content: string | Uint8Array,
  { mode, flush = true }: WriteOptions,
  publish: (partial: string) => Result,
): Result {
  const partial = `${file}.${randomInt(1e9, 1e10)}`;
  try {
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(partial, content, { mode, flush });
    return publish(partial);
  } catch (error) {
    throw explain(error, file);
  } finally {
    if (fs.existsSync(partial)) fs.rmSync(partial);
  }
}

/** The system's code stays on it, for the callers that do without a file in a read-only checkout. */
function explain(error: unknown, file: string): Error {
  const code = codeOf(error);
  const cause = NO_ROOM[code];
  if (cause) return new BlockedError(`${file} was not written, because ${cause}.`, 'Make room, and run it again.');
  return Object.assign(new InputError(`Could not write ${file}: ${messageOf(error)}`), { code });
}

/** Only root may give a file away, and some file systems have no owners or modes. */
function whereAllowed(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'].includes(codeOf(error))) throw error;
  }
}
