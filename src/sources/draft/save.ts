import { existsSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../model/errors.js';

/** Called before the slow work, so that none of it is done in vain. */
export function refuseTaken(path: string, force: boolean): void {
  if (!existsSync(path)) return;
  if (statSync(path).isDirectory()) throw new InputError(`${path} is a folder. Name a file, such as DESIGN.md in it.`);
  if (!force) throw taken(path);
}

/** Without `force`, a file that has appeared in the meantime is not replaced either. */
export async function saveFile(path: string, content: string | Buffer, force: boolean): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await (force ? writeFileAtomic(path, content) : writeFile(path, content, { flag: 'wx' }));
  } catch (error) {
    throw existsSync(path) && !force
      ? taken(path)
      : new InputError(`Could not write ${path}: ${(error as Error).message}`);
  }
}

function taken(path: string): InputError {
  return new InputError(`${path} already exists. Move it, or replace it with --force.`);
}
