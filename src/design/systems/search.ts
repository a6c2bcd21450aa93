import { readFile } from 'node:fs/promises';
import { listSystems, type System } from './library.js';

/** The systems whose name, origin or summary has all these words. */
export async function searchSystems(words: string[], root: string, daemon: string | undefined): Promise<System[]> {
  const remote = daemon ? await (await import('./daemon.js')).daemonSystems(daemon) : [];
  const all = await Promise.all([...(await listSystems(root)), ...remote].map(summarise));
  return all.filter(({ name, from, summary }) =>
    words.every((word) => `${name} ${from} ${summary}`.toLowerCase().includes(word.toLowerCase())),
  );
}

async function summarise(system: System): Promise<System> {
  if (system.summary !== undefined || !system.file) return system;
  const text = await readFile(system.file, 'utf8');
  const line =
    /^description:\s*(?:[>|]-?\s+)?(.+)/m.exec(text) ?? /^(?:> (?!Category)|(?=\p{L}[^:\n]{30}))(.+)/mu.exec(text);
  return { ...system, summary: line?.[1]?.trim().replace(/^(["'])(.*)\1$/, '$2') ?? '' };
}
