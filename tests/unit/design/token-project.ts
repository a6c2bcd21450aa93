import { loadDesignFrom } from '../../../src/design/load.js';
import type { Design } from '../../../src/model/design.js';
import type { Folder } from '../../support/folder.js';
import { read } from './read.js';

/** One line for each top key, so that the first is on line 2. */
const lines = (tree: object): string =>
  Array.isArray(tree)
    ? JSON.stringify(tree)
    : `{\n${Object.entries(tree)
        .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`)
        .join(',\n')}\n}`;
export const json = (tree: object): Promise<Design> => read(lines(tree));
export const color = ($value: unknown): object => ({ $type: 'color', $value });
export const size = ($value: unknown): object => ({ $type: 'dimension', $value });

export function project(
  folder: Folder,
  files: Record<string, object | string>,
  source: string | string[],
): Promise<Design> {
  for (const [name, tree] of Object.entries(files))
    folder.write({ [name]: typeof tree === 'string' ? tree : lines(tree) });
  return loadDesignFrom(source, folder.root);
}
