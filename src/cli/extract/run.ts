import { dirname, join } from 'node:path';
import { loadDesign } from '../../design/load.js';
import type { Capture } from '../../model/capture.js';
import { resolveOptions, type Settings } from '../../model/options.js';
import { exitOnInterrupt } from '../../refine/processes/signals.js';
import { launchBrowser } from '../../run/launch.js';
import { toUrl, visit } from '../../run/visit.js';
import type { Draft } from '../../sources/draft/draft.js';
import { refuseTaken, saveFile } from '../../sources/draft/save.js';
import { writeDesign } from '../../sources/draft/write.js';
import { captureForExtract } from '../../sources/extract/capture.js';
import { extractDesign } from '../../sources/extract/extract.js';
import { scoreCapture } from '../../sources/extract/score.js';
import { siteName } from '../../sources/extract/site-name.js';
import { parseAddress } from '../../sources/figma/address.js';
import { FigmaApi } from '../../sources/figma/api.js';
import { importFigma } from '../../sources/figma/import.js';
import { optionsOf } from '../shared/flags.js';

export interface ExtractFlags {
  out: string;
  force?: boolean;
  json?: boolean;
  figma?: string;
  frames?: string;
  exclude?: string[];
  timeout?: number;
}

interface Extraction {
  draft: Draft;
  /** The design comes first. */
  written: string[];
  pages: { page: string; score: number; blockedBy: string[] }[];
  notes: string[];
}

export async function fromPages(
  targets: string[],
  { out, force = false, exclude, timeout }: ExtractFlags,
): Promise<Extraction> {
  refuseTaken(out, force);
  const urls = targets.map((target) => toUrl(target));
  const captures = await capturePages(urls, resolveOptions(optionsOf({ exclude, timeout }).match));
  const draft = await extractDesign(captures, siteName(new URL(urls[0] ?? '')));
  const design = await loadDesign(await save(draft, out, force));
  return {
    draft,
    written: [out],
    pages: captures.map((capture, index) => ({ page: targets[index] ?? '', ...scoreCapture(design, capture) })),
    notes: [...new Set(captures.flatMap(({ unchecked }) => unchecked.map(({ what, why }) => `${what}: ${why}.`)))],
  };
}

async function capturePages(urls: string[], settings: Settings): Promise<Capture[]> {
  exitOnInterrupt();
  const browser = await launchBrowser();
  try {
    const captures: Capture[] = [];
    for (const url of urls) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
      await visit(page, url, settings.timeout);
      captures.push(await captureForExtract(page, settings));
      await page.close();
    }
    return captures;
  } finally {
    await browser.close();
  }
}

export async function fromFigma(
  link: string,
  { out, force = false, frames = join(dirname(out), 'frames') }: ExtractFlags,
): Promise<Extraction> {
  refuseTaken(out, force);
  const address = parseAddress(link);
  const api = new FigmaApi((seconds) => console.error(`Figma's rate limit is reached. Waiting ${seconds} s.`));
  const notes: string[] = [];
  const imported = await importFigma(address, api, (note) => notes.push(note));
  await save(imported.draft, out, force);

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

async function save(draft: Draft, out: string, force: boolean): Promise<string> {
  const text = writeDesign(draft);
  await saveFile(out, text, force);
  return text;
}
