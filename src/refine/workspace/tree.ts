import { type Dirent, existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../../model/errors.js';

/** Tools write these on their own while an agent runs. */
const GENERATED =
  /^(\.(git|pdl|moat|next|nuxt|svelte-kit|astro|cache|turbo|vite|DS_Store)|node_modules|test-results|(playwright|blob)-report|.+\.log)$/;

export interface Entry {
  path: string;
  isLink: boolean;
}

export interface Link {
  path: string;
  /** Where it ends, after all further links. */
  target: string;
}

/** The files and links under a folder. It follows no link. */
export function* walk(folder: string, skipped: ReadonlySet<string>): Generator<Entry> {
  for (const entry of entriesOf(folder)) {
    const path = join(folder, entry.name);
    if (GENERATED.test(entry.name) || skipped.has(path)) continue;
    if (entry.isDirectory()) yield* walk(path, skipped);
    else if (entry.isFile() || entry.isSymbolicLink()) yield { path, isLink: entry.isSymbolicLink() };
  }
}

/** None for a folder that is missing or closed to us. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM'].includes(codeOf(error))) return [];
    throw error;
  }
}

/** Without those that lead nowhere. */
export function linksAmong(entries: Iterable<Entry>): Link[] {
  return [...entries]
    .filter(({ path, isLink }) => isLink && existsSync(path))
    .map(({ path }) => ({ path, target: realpathSync(path) }));
}

/** Where a path leads. It need not exist. */
export function followLinks(file: string): string {
  if (existsSync(file)) return realpathSync(file);
  return file === dirname(file) ? file : join(followLinks(dirname(file)), basename(file));
}
