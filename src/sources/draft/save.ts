import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../model/errors.js';
import { createWhole, writeWhole } from '../../model/write.js';

/** Called before the slow work, so that none of it is done in vain. */
export function refuseTaken(path: string, force: boolean): void {
  if (!existsSync(path)) return;
  if (statSync(path).isDirectory()) throw new InputError(`${path} is a folder. Name a file, such as DESIGN.md in it.`);
  if (!force) throw taken(path);
}

/** Without `force`, a file that has appeared in the meantime is not replaced either. */
export async function saveFile(path: string, content: string | Buffer, force: boolean): Promise<void> {
  if (force) writeWhole(path, content);
  else if (!createWhole(path, content)) throw taken(path);
}

function taken(path: string): InputError {
  return new InputError(`${path} already exists. Move it, or replace it with --force.`);
}
