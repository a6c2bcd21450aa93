import { dirname, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { foldersUpFrom, pathWithin } from '../../model/paths.js';
import { statsOf } from '../../refine/workspace/snapshot.js';

const TOOLS_OWN = '**/{node_modules,.git,.pdl,.next,.nuxt,.svelte-kit,.cache,.venv}/**';

/** The folders that exist on the way to these files or, without any, all of the project's. */
export function foldersOf(root: string, files?: string[]): string[] {
  const isThere = (folder: string): boolean => Boolean(pathWithin(root, folder) && statsOf(folder));
  if (files) return files.flatMap((file) => foldersUpFrom(dirname(file))).filter(isThere);
  const options = { cwd: root, onlyDirectories: true, dot: true, followSymbolicLinks: false, ignore: [TOOLS_OWN] };
  return globSync('**', options).map((name) => resolve(root, name));
}

export function holdsAny(folder: string, files: string[]): boolean {
  return files.some((file) => pathWithin(folder, file) !== undefined);
}
