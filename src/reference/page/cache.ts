import { createHash } from 'node:crypto';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { makeIgnoredFolder, writeWhole } from '../../model/write.js';
import type { Address, Loaded } from './load.js';

const FORMAT = 1;
const MOST_KEPT = 40;
const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string };

/** What `compute` gave for the same `key` before, in any process. A cache that fails only costs time. */
export async function cached<Value>(root: string, key: unknown, compute: () => Promise<Value>): Promise<Value> {
  const folder = join(root, '.pdl', 'references');
  const hash = createHash('sha256').update(JSON.stringify([version, process.versions.v8, key]));
  const file = join(folder, `${hash.digest('hex').slice(0, 32)}.v${FORMAT}`);
  const known: Value | undefined = await readFile(file)
    .then(deserialize)
    .catch(() => undefined);
  if (known) return known;

  const value = await compute();
  await store(folder, file, value).catch(() => undefined);
  return value;
}

const lastLoads = new Map<string, { loaded: Loaded; stamp: string }>();

/** What `load` last gave in this process, for as long as the files that it fetched are untouched. A URL has no files. */
export async function whileUnchanged(address: Address, screen: object, load: () => Promise<Loaded>): Promise<Loaded> {
  const key = JSON.stringify([address.files, 'url' in address ? address.url : address.page, screen]);
  const last = lastLoads.get(key);
  if (last && last.stamp === (await changeTimes(last.loaded.files)).join()) return last.loaded;

  const start = Date.now();
  const loaded = await load();
  const times = await changeTimes(loaded.files);
  if (lastLoads.size >= MOST_KEPT) lastLoads.clear();
  if (address.files.length > 0 && loaded.failed.length === 0 && times.every((time) => time < start))
    lastLoads.set(key, { loaded, stamp: times.join() });
  return loaded;
}

function changeTimes(files: string[]): Promise<number[]> {
  return Promise.all(files.map(async (file) => (await stat(file).catch(() => undefined))?.ctimeMs ?? Number.NaN));
}

async function store(folder: string, file: string, value: unknown): Promise<void> {
  makeIgnoredFolder(join(folder, '..'));
  writeWhole(file, serialize(value), { flush: false });
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const dated = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
  for (const { path } of dated.sort((a, b) => b.time - a.time).slice(MOST_KEPT)) await rm(path, { force: true });
}
