import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../model/errors.js';

/** The DESIGN.md in `start`, or in the nearest folder above it. */
export function findDesign(start: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, 'DESIGN.md'))) return join(folder, 'DESIGN.md');
    if (folder === dirname(folder)) return undefined;
  }
}

export function nearestDesign(start: string): string {
  const design = findDesign(start);
  if (!design) throw new InputError(`There is no DESIGN.md in ${start} or above it. Name a design.`);
  return design;
}
