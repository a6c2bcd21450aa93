import { readFileSync, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { codeOf, InputError, messageOf } from '../model/errors.js';
import { pathFrom } from '../model/paths.js';

const MOST_BYTES = 2 * 1024 * 1024;

/** The text of a design or token file, and the name that locations in it carry. */
export interface DesignFile {
  /** Absent for a design that was given as text. */
  path?: string;
  /** The folder that `name` starts at. */
  root?: string;
  name: string;
  text: string;
}

export function fromText(text: string, name: string): DesignFile {
  refuseIfLarge(Buffer.byteLength(text), name);
  if (text.includes('\0')) throw new InputError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  if (!text.trim()) throw new InputError(`${name} is empty.`);
  return {
    name,
    text: text
      .normalize()
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00a0', ' '),
  };
}

export async function openFile(path: string, root: string): Promise<DesignFile> {
  return openFileSync(path, root);
}

export function openFileSync(path: string, root: string): DesignFile {
  const name = pathFrom(root, path) || '.';
  try {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new InputError(
        `${name} is ${stats.isDirectory() ? 'a folder' : 'not a file'}. Name a DESIGN.md or a token file.`,
      );
    refuseIfLarge(stats.size, name);
    return { ...fromText(readFileSync(path, 'utf8'), name), path, root };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      codeOf(error) === 'ENOENT'
        ? `${name} does not exist (looked for ${path}).`
        : `${name} can't be read: ${messageOf(error)}`,
    );
  }
}

export async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}

function refuseIfLarge(bytes: number, name: string): void {
  if (bytes > MOST_BYTES) throw new InputError(`${name} is over 2 MB, which is the limit for a design.`);
}
