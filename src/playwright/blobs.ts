import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import { groupBy } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import type { Outcome } from '../refine/outcome.js';
import { MERGE_FAULT, MERGED_OUTCOME } from './merge.js';
import { reporterFlag } from './reporter-flag.js';
import { shardIn } from './undocumented.js';

interface Shard {
  current: number;
  total: number;
}

interface Merged {
  outcome: Outcome;
  root: string;
}

/** Has Playwright replay the blob reports of a folder to our reporter. */
export async function mergeBlobs(folder: string, config?: string): Promise<Merged> {
  const missing = missingShards(blobsIn(folder).flatMap(shardOf));
  const fault = `There is no blob report of shard ${missing.join(', ')} in "${folder}", so its pages were not judged.`;
  const scratch = mkdtempSync(join(tmpdir(), 'design-gate-'));
  try {
    const file = join(scratch, 'outcome.json');
    const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
    const reporter = reporterFlag(new URL('reporter.js', import.meta.url), scratch);
    const flags = [reporter, ...(config ? [`--config=${config}`] : [])];
    const { failed, stderr } = await execa(process.execPath, [playwright, 'merge-reports', ...flags, '--', folder], {
      env: { [MERGED_OUTCOME]: file, [MERGE_FAULT]: missing.length > 0 ? fault : '' },
      reject: false,
    });
    if (failed)
      throw new InputError(`Playwright could not merge "${folder}". ${stderr.replace(/\n\s+at [\s\S]*/, '')}`);
    if (!existsSync(file)) throw new InputError(`The blob reports in "${folder}" hold no design check.`);
    return JSON.parse(readFileSync(file, 'utf8'));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function blobsIn(folder: string): string[] {
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  const blobs = names.filter((name) => name.endsWith('.zip')).map((name) => join(folder, name));
  if (blobs.length > 0) return blobs;
  throw new InputError(
    `There are no blob reports in "${folder}". Run each shard with --reporter=blob, and put the .zip files directly in one folder.`,
  );
}

function shardOf(blob: string): Shard[] {
  try {
    const entries = unzipSync(readFileSync(blob), { filter: ({ name }) => name.endsWith('.jsonl') });
    const [events = new Uint8Array()] = Object.values(entries);
    const shard = shardIn(events);
    return shard ? [shard] : [];
  } catch {
    throw new InputError(`"${blob}" is not a blob report of Playwright, or it is cut short.`);
  }
}

function missingShards(shards: Shard[]): string[] {
  return [...groupBy(shards, ({ total }) => total)].flatMap(([total, present]) =>
    Array.from({ length: total }, (_, index) => index + 1)
      .filter((number) => !present.some(({ current }) => current === number))
      .map((number) => `${number}/${total}`),
  );
}
