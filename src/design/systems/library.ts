import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFile } from '../file.js';

/** A design that can be named in place of a path. */
export interface System {
  name: string;
  from: 'project' | 'built-in' | 'getdesign' | 'daemon';
  /** Absent for a daemon's. */
  file?: string;
  summary?: string;
}

const BUILT_IN = fileURLToPath(new URL('../../../design-systems', import.meta.url));

/** The systems on this machine, in the order in which a name is looked up. */
export async function listSystems(root: string): Promise<System[]> {
  const own = [...(process.env.DESIGN_GATE_SYSTEMS?.split(delimiter).filter(Boolean) ?? []), 'design-systems']
    .map((folder) => resolve(root, folder))
    .filter((folder) => folder !== BUILT_IN);
  const lists = await Promise.all([
    ...own.map((folder) => inFolder(folder, 'project')),
    inFolder(BUILT_IN, 'built-in'),
    brandSystems(),
  ]);
  return lists.flat();
}

/** `linear` finds `linear.app`, in any letter case. */
export function findSystem(name: string, systems: System[]): System | undefined {
  const typed = name.trim().toLowerCase().replace(/\s+/g, '-');
  return (
    systems.find((system) => system.name.toLowerCase() === typed) ??
    systems.find((system) => system.name.replace(/\.(app|ai)$/, '') === typed)
  );
}

/** For a person to read: the file of a system that comes with the package, without the long way to its folder. */
export function shortPath(file: string): string {
  const folders = [`${basename(dirname(BUILT_IN))}/design-systems/`, 'node_modules/getdesign/templates/'];
  const folder = folders.find((one) => `/${file}`.includes(`/${one}`));
  return folder ? file.slice(file.lastIndexOf(folder) + folder.length) : file;
}

/** `<folder>/<name>/DESIGN.md` or `<folder>/<name>.md` */
async function inFolder(folder: string, from: System['from']): Promise<System[]> {
  const entries = (await readdir(folder).catch(() => [])).filter((entry) => !/^readme/i.test(entry)).sort();
  const systems = await Promise.all(
    entries.map(async (entry): Promise<System[]> => {
      const file = entry.endsWith('.md') ? join(folder, entry) : join(folder, entry, 'DESIGN.md');
      return (await isFile(file)) ? [{ name: entry.replace(/\.md$/, ''), from, file }] : [];
    }),
  );
  return systems.flat();
}

/** Only the package's files are read. Its command is never run. */
async function brandSystems(): Promise<System[]> {
  const folder = join(dirname(createRequire(import.meta.url).resolve('getdesign/package.json')), 'templates');
  const manifest: { brand: string; file: string; description: string }[] = JSON.parse(
    await readFile(join(folder, 'manifest.json'), 'utf8'),
  );
  return manifest.map(({ brand, file, description }) => ({
    name: brand,
    from: 'getdesign',
    file: join(folder, file),
    summary: description,
  }));
}
