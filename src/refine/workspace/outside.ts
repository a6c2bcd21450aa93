import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathWithin } from '../../model/paths.js';
import { Git } from './git.js';
import type { Project } from './project.js';
import { statsOf } from './snapshot.js';
import { type Entry, entriesOf, linksAmong, walk } from './tree.js';

const MOST_FILES_BEHIND_A_LINK = 20_000;
const OWN_PACKAGE = fileURLToPath(new URL('../../..', import.meta.url));

/**
 * Takes note of the files that the project's links lead out to, such as the other packages of a workspace. The loop
 * never writes there, so it can't undo an edit there. Returns a function that lists those that have changed since.
 */
export function watchOutside(project: Project): () => string[] {
  const packages = linksAmong(packagesIn(join(project.root, 'node_modules'))).filter(
    ({ target }) => !target.split(sep).includes('node_modules') && pathWithin(OWN_PACKAGE, target) === undefined,
  );
  const targets = new Set([...project.links, ...packages].map(({ target }) => target));
  const places = [...targets]
    .filter((target) => pathWithin(project.root, target) === undefined)
    .map((target) => ({ target, skipped: new Set([project.root, ...new Git(target).ignored()]) }));
  const stamps = (): Map<string, string> =>
    new Map(places.flatMap(({ target, skipped }) => filesAt(target, skipped)).map((file) => [file, stampOf(file)]));
  const before = stamps();
  return () => {
    const now = stamps();
    return [...new Set([...before.keys(), ...now.keys()])].filter((file) => before.get(file) !== now.get(file));
  };
}

function packagesIn(folder: string): Entry[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.name.startsWith('@') && entry.isDirectory()
      ? packagesIn(path)
      : { path, isLink: entry.isSymbolicLink() };
  });
}

function filesAt(target: string, skipped: Set<string>): string[] {
  if (statsOf(target)?.isFile()) return [target];
  const files: string[] = [];
  for (const { path } of walk(target, skipped)) if (files.push(path) === MOST_FILES_BEHIND_A_LINK) break;
  return files;
}

function stampOf(file: string): string {
  const stats = statsOf(file);
  return `${stats?.mtimeMs} ${stats?.size}`;
}
