import { dirname, join } from 'node:path';
import type { Access } from '../../model/access-options.js';
import { resolveOptions } from '../../model/options.js';
import { exitOnInterrupt } from '../../refine/processes/signals.js';
import { accessOf } from '../../run/config.js';
import { type Extraction, extractFromPages } from '../../run/extract.js';
import { toUrl } from '../../run/visit.js';
import { WarmBrowser } from '../../run/warm-browser.js';
import { refuseTaken, saveFile } from '../../sources/draft/save.js';
import { writeDesign } from '../../sources/draft/write.js';
import { parseAddress } from '../../sources/figma/address.js';
import { FigmaApi } from '../../sources/figma/api.js';
import { importFigma } from '../../sources/figma/import.js';
import { readFlags } from '../shared/flags.js';

export interface ExtractFlags extends Access {
  out: string;
  force?: boolean;
  json?: boolean;
  figma?: string;
  frames?: string;
  exclude?: string[];
  timeout?: number;
}

interface Saved extends Omit<Extraction, 'markdown'> {
  /** The design comes first. */
  written: string[];
}

export async function fromPages(
  targets: string[],
  { out, force = false, exclude, timeout, storageState, headers, waitFor }: ExtractFlags,
): Promise<Saved> {
  refuseTaken(out, force);
  const pages = targets.map((page) => ({ page, url: toUrl(page) }));
  const { match } = readFlags({ exclude, timeout, storageState, headers, waitFor });
  const settings = resolveOptions({ ...match, ...accessOf(process.cwd(), match) });
  exitOnInterrupt();
  const browser = new WarmBrowser();
  const extraction = await extractFromPages(pages, settings, browser).finally(() => browser.close());
  await saveFile(out, extraction.markdown, force);
  return { ...extraction, written: [out] };
}

export async function fromFigma(
  link: string,
  { out, force = false, frames = join(dirname(out), 'frames') }: ExtractFlags,
): Promise<Saved> {
  refuseTaken(out, force);
  const address = parseAddress(link);
  const api = new FigmaApi(address.api, (seconds) =>
    console.error(`Figma's rate limit is reached. Waiting ${seconds} s.`),
  );
  const notes: string[] = [];
  const imported = await importFigma(address, api, (note) => notes.push(note));
  await saveFile(out, writeDesign(imported.draft), force);

  const written = [out];
  for await (const { name, png } of imported.frames()) {
    const file = join(frames, `${name}.png`);
    await saveFile(file, png, force).then(
      () => written.push(file),
      (error: Error) => notes.push(error.message),
    );
  }
  return { draft: imported.draft, written, pages: [], notes };
}
