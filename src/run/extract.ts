import { checkCapture } from '../check/inspect.js';
import { loadDesignFrom } from '../design/load.js';
import { publicAddress } from '../model/address.js';
import type { Capture } from '../model/capture.js';
import type { Design } from '../model/design.js';
import { unhosted, unhostedText } from '../model/hosted.js';
import { resolveOptions, type Settings } from '../model/options.js';
import type { Draft } from '../sources/draft/draft.js';
import { writeDesign } from '../sources/draft/write.js';
import { captureForExtract } from '../sources/extract/capture.js';
import { extractDesign } from '../sources/extract/extract.js';
import { siteName } from '../sources/extract/site-name.js';
import { Login } from './login.js';
import { isRedirect } from './redirect.js';
import type { Opening, WarmBrowser } from './warm-browser.js';

export interface Extraction {
  draft: Draft;
  /** The text of the DESIGN.md. */
  markdown: string;
  /** How each page does against it. */
  pages: { page: string; score: number; blockedBy: string[] }[];
  /** What could not be read, and why. */
  notes: string[];
}

/** Writes up the design that these pages show. */
export async function extractFromPages(
  pages: { page: string; url: string }[],
  settings: Settings & Opening,
  browser: WarmBrowser,
  root = process.cwd(),
): Promise<Extraction> {
  const login = new Login(settings, root);
  const captures: Capture[] = [];
  const notes: string[] = [];
  for (const { page: name, url } of pages) {
    await browser.withPage(url, { ...settings, login }, async (page) => {
      const reached = publicAddress(unhosted(page.url()));
      if (isRedirect(url, reached))
        notes.push(`${name}: it sent the browser to ${reached}, which was read in its place.`);
      captures.push(await captureForExtract(page, settings));
    });
  }
  notes.push(...captures.flatMap(({ unchecked }) => unchecked.map(({ what, why }) => `${what}: ${why}.`)));
  const draft = await extractDesign(captures, siteName(new URL(pages[0]?.url ?? '')));
  const markdown = writeDesign(draft);
  const design = await loadDesignFrom(markdown, process.cwd());
  return {
    draft,
    markdown,
    pages: await Promise.all(
      captures.map(async (capture, index) => ({
        page: pages[index]?.page ?? '',
        ...(await scoreCapture(design, capture)),
      })),
    ),
    notes: login.hide([...new Set(notes.map(unhostedText))]),
  };
}

/** `blockedBy` has the ids of the rules that found a blocker. */
export async function scoreCapture(design: Design, capture: Capture): Promise<{ score: number; blockedBy: string[] }> {
  const { score, gaps } = (await checkCapture(capture, design, resolveOptions())).result;
  return { score, blockedBy: [...new Set(gaps.flatMap(({ severity, rule }) => (severity === 'blocker' ? rule : [])))] };
}
