import { readdirSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { foldersUpFrom, pathWithin } from '../../model/paths.js';
import { type FileChange, statsOf } from './snapshot.js';

/** The folders that were made for an edit's new files. None on a file system that keeps no time of birth. */
export function foldersMadeFor(changes: FileChange[], root: string, startedAt: number): string[] {
  const around = changes.flatMap(({ file, before }) => (before ? [] : foldersUpFrom(dirname(file))));
  return [...new Set(around)].filter(
    (folder) => pathWithin(root, folder) && (statsOf(folder)?.birthtimeMs ?? 0) >= startedAt,
  );
}

/** Removes those that are empty, or hold nothing but each other. */
export function removeEmpty(folders: string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (statsOf(folder)?.isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}
