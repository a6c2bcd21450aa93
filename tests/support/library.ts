import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, type Page, type PlaywrightTestOptions, test } from '@playwright/test';
import { type DesignResult, type Gap, type MatchOptions, scoreDesign } from 'playwright-design-gate';
import { isSaved, judgeSaved, SAVE_TO, saveCase } from './saved-cases.js';

/** Changes to the lending library, a small page that matches its design. */
export interface Edits {
  /** Added to the end of the stylesheet. */
  css?: string;
  /** Added to the end of `main`. */
  html?: string;
  /** Added to the end of the design. */
  design?: string;
  /** Old and new text, in whichever of the three files has the old. */
  swap?: [string | RegExp, string][];
}

export interface Library {
  folder: string;
  design: string;
}

export const TWO_WIDTHS = [375, 1280];
const FIXTURE = fileURLToPath(new URL('../fixtures/library', import.meta.url));
const FILES = ['page.css', 'index.html', 'DESIGN.md'];

function editedFiles({ css = '', html = '', design = '', swap = [] }: Edits = {}): Record<string, string> {
  const files = Object.fromEntries(FILES.map((name) => [name, read(join(FIXTURE, name))]));
  for (const [from, to] of [...swap, ['</main>', `${html}\n</main>`] as const]) {
    const name = FILES.find((one) => files[one].replace(from, to) !== files[one]);
    if (!name) throw new Error(`${from} is in no file of the library.`);
    files[name] = files[name].replace(from, to);
  }
  return { ...files, 'page.css': `${files['page.css']}${css}\n`, 'DESIGN.md': `${files['DESIGN.md']}\n${design}\n` };
}

export function writeLibrary(edits?: Edits): Library {
  const folder = test.info().outputPath('library');
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(editedFiles(edits))) writeFileSync(join(folder, name), text);
  return { folder, design: join(folder, 'DESIGN.md') };
}

export async function openLibrary(page: Page, edits?: Edits): Promise<Library> {
  const library = writeLibrary(edits);
  await page.goto(pathToFileURL(join(library.folder, 'index.html')).href);
  return library;
}

export async function scoreLibrary(page: Page, edits?: Edits, options?: MatchOptions): Promise<DesignResult> {
  const { design } = await openLibrary(page, edits);
  return scoreDesign(page, design, { widths: TWO_WIDTHS, ...options });
}

export interface Case extends Edits {
  options?: MatchOptions;
  context?: Partial<PlaywrightTestOptions>;
  act?(page: Page): Promise<unknown>;
}

export interface FaultCase extends Case {
  /** The severity and id of the one gap that is expected, or of the only one that is more than minor. */
  gap: string;
  target?: string;
  /** A selector for the element that the gap must name. */
  on?: string;
  /** Text on the line that the gap must name. Only a run in the browser can tell. */
  at?: string;
}

export function testFaults(cases: Record<string, FaultCase>): void {
  eachCase(cases, async ({ gap: expected, target, on, at }, { result, page, gapsOn }) => {
    const gaps = expected.startsWith('minor') ? result.gaps : serious(result);
    expect(gaps.map(({ severity, id }) => `${severity} ${id}`)).toEqual([expected]);
    expect(result.pass && expected.startsWith('blocker')).toBe(false);
    const [gap] = gaps as [Gap];
    const [{ selector, source }] = gap.occurrences;
    if (target) expect(gap.target).toBe(target);
    if (on && !page) expect(gapsOn).toContain(gap.id);
    if (on && page) await expect(page.locator(selector).and(page.locator(on)).first()).toBeAttached();
    if (at && page) expect(source && read(source.file).split('\n')[source.line - 1]).toContain(at);
  });
}

export function testSound(cases: Record<string, Case>): void {
  eachCase(cases, async (_, { result }) => {
    expect(serious(result).map(({ id }) => id)).toEqual([]);
    expect(result.tier).toBe('PASS');
    expect(result.score).toBeGreaterThanOrEqual(9.5);
  });
}

/** Opening a page is a third of a case's time, so the cases that only look at theirs share one. */
const withSharedPage = test.extend<object, { sharedPage: Page }>({
  sharedPage: [
    async ({ browser }, use) => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
      await use(page);
      await page.close();
    },
    { scope: 'worker' },
  ],
});

/**
 * A case with a saved capture is judged on that, and once more in the browser among the slow tests. A new or changed
 * case runs in the browser until `npm run captures` has saved it.
 */
function eachCase<One extends Case & { on?: string }>(
  cases: Record<string, One>,
  verify: (one: One, seen: { result: DesignResult; page?: Page; gapsOn?: string[] }) => Promise<void>,
): void {
  for (const [title, one] of Object.entries(cases)) {
    const options = { widths: TWO_WIDTHS, ...one.options };
    const inputs = { files: editedFiles(one), options, on: one.on };
    const run = async (page: Page): Promise<void> => {
      const { design } = await openLibrary(page, one);
      await one.act?.(page);
      await verify(one, { result: await scoreDesign(page, design, options), page });
    };
    withSharedPage.describe(() => {
      withSharedPage.use(one.context ?? {});
      if (one.context || one.act || options.accessibility || options.sweep)
        withSharedPage(title, ({ page }) => run(page));
      else if (SAVE_TO) {
        withSharedPage(`${title} @save`, async ({ sharedPage }) =>
          saveCase(sharedPage, (await openLibrary(sharedPage, one)).design, inputs),
        );
      } else if (isSaved(inputs)) {
        withSharedPage(title, async () => verify(one, await judgeSaved(inputs)));
        withSharedPage(`${title}, in the browser @slow`, ({ sharedPage }) => run(sharedPage));
      } else withSharedPage(title, ({ sharedPage }) => run(sharedPage));
    });
  }
}

const serious = ({ gaps }: DesignResult): Gap[] => gaps.filter(({ severity }) => severity !== 'minor');
const read = (path: string): string => readFileSync(path, 'utf8');
