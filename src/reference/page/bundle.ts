import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { type UnzipFileInfo, unzipSync } from 'fflate';
import { glob } from 'tinyglobby';
import { sumBy } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';

const MEGABYTE = 1024 * 1024;
const MOST = { zipped: 100 * MEGABYTE, unzipped: 250 * MEGABYTE, files: 10_000 };

/** The files of a folder or a zip. A zip is never unpacked to disk. */
export interface Bundle {
  /** Relative, with forward slashes. */
  names: Set<string>;
  /** Absolute paths of what it takes on disk. */
  files: string[];
  read(name: string): Promise<Buffer>;
  /** Absent within a zip. */
  pathOf?(name: string): string;
}

export async function openFolder(folder: string, name: string): Promise<Bundle> {
  const found = await glob('**', { cwd: folder, ignore: ['**/node_modules/**'], followSymbolicLinks: false });
  refuseCrowd(found.length, name);
  const paths = new Map(found.sort().map((file) => [file.normalize(), join(folder, file)]));
  const pathOf = (file: string): string => paths.get(file) as string;
  return { names: new Set(paths.keys()), files: [...paths.values()], pathOf, read: (file) => readFile(pathOf(file)) };
}

export async function openZip(path: string, name: string): Promise<Bundle> {
  if ((await stat(path)).size > MOST.zipped)
    throw new InputError(`The reference ${name} is over ${MOST.zipped / MEGABYTE} MB, which is the limit for a zip.`);
  const bytes = await readFile(path);
  const unzip = (filter: (entry: UnzipFileInfo) => boolean): Uint8Array[] => {
    try {
      return Object.values(unzipSync(bytes, { filter }));
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`The reference ${name} is not a zip that can be read: ${(error as Error).message}.`);
    }
  };

  const entries: UnzipFileInfo[] = [];
  unzip((entry) => {
    refuseCrowd(entries.push(entry), name);
    return false;
  });
  if (sumBy(entries, ({ originalSize }) => originalSize) > MOST.unzipped)
    throw new InputError(`The reference ${name} unpacks to over ${MOST.unzipped / MEGABYTE} MB, which is the limit.`);
  const stored = new Map<string, string>();
  for (const entry of entries) {
    const file = posix.normalize(nameOf(entry));
    if (/^(\/|[a-z]:|\.\.(\/|$))/i.test(file))
      throw new InputError(`The reference ${name} has a path that leaves its folder: ${JSON.stringify(entry.name)}.`);
    if (!/\/$|^__MACOSX\/|(^|\/)\./.test(file)) stored.set(file, entry.name);
  }
  return {
    names: new Set(stored.keys()),
    files: [path],
    read: async (file) => Buffer.from(unzip((entry) => entry.name === stored.get(file))[0] ?? []),
  };
}

/** macOS writes names in UTF-8 without saying so, and they are then read as Latin-1. */
function nameOf({ name }: UnzipFileInfo): string {
  const bytes = Buffer.from(name, 'latin1');
  const text = bytes.toString('latin1') === name && isUtf8(bytes) ? bytes.toString() : name;
  return text.replaceAll('\\', '/').normalize();
}

function refuseCrowd(count: number, name: string): void {
  if (count > MOST.files)
    throw new InputError(
      `The reference ${name} has over ${MOST.files.toLocaleString('en')} files, which is the limit.`,
    );
}

/** The page that was asked for, else the one that README.md names first, else index.html, else the only one. */
export async function mainPageOf(bundle: Bundle, name: string, wanted?: string): Promise<string> {
  const depthOf = (file: string): number => file.split('/').length;
  const files = [...bundle.names].sort((a, b) => depthOf(a) - depthOf(b));
  const pages = files.filter((file) => /\.html?$/i.test(file));
  if (pages.length === 0) throw new InputError(`The reference ${name} has no HTML page in it.`);
  // A README gives a path with the bundle's own folder before it, or with no folder at all.
  const pageCalled = (path: string): string | undefined =>
    pages.find((page) => `/${page}`.endsWith(`/${path}`)) ?? pages.find((page) => path.endsWith(`/${page}`));

  const readme = files.find((file) => /(^|\/)readme\.md$/i.test(file));
  const mentions = readme ? mentionsIn((await bundle.read(readme)).toString()) : [];
  const main = wanted
    ? pageCalled(wanted.normalize())
    : ([...mentions, 'index.html'].map(pageCalled).find(Boolean) ?? (pages.length === 1 ? pages[0] : undefined));
  if (main) return main;
  const cause = wanted ? `has no page "${wanted}"` : 'has several pages, and no README.md names the main one';
  throw new InputError(
    `The reference ${name} ${cause}. Name one, as in "${name}#${pages[0]}". It has: ${pages.slice(0, 8).join(', ')}.`,
  );
}

function mentionsIn(readme: string): string[] {
  const mentions = readme.normalize().matchAll(/`([^`\n]{1,300}\.html?)`|(?<![^\s(*"'])([^\s`(*"']{1,300}\.html?)\b/gi);
  return [...mentions].slice(0, 50).map(([, quoted, bare]) => (quoted ?? bare ?? '').replace(/^\.\//, ''));
}
