import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, type Page, type PlaywrightTestOptions, test } from '@playwright/test';
import { type DesignResult, type Gap, type MatchOptions, scoreDesign } from 'playwright-design-gate';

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
const FILES = ['page.css', 'index.html', 'DESIGN.md'];

export function writeLibrary({ css = '', html = '', design = '', swap = [] }: Edits = {}): Library {
  const folder = test.info().outputPath('library');
  cpSync(fileURLToPath(new URL('../fixtures/library', import.meta.url)), folder, { recursive: true });
  for (const [from, to] of [...swap, ['</main>', `${html}\n</main>`] as const]) {
    const file = FILES.map((name) => join(folder, name)).find((path) => read(path).replace(from, to) !== read(path));
    if (!file) throw new Error(`${from} is in no file of the library.`);
    writeFileSync(file, read(file).replace(from, to));
  }
  appendFileSync(join(folder, 'page.css'), `${css}\n`);
  appendFileSync(join(folder, 'DESIGN.md'), `\n${design}\n`);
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
  /** Text on the line that the gap must name. */
  at?: string;
}

export function testFaults(cases: Record<string, FaultCase>): void {
  eachCase(cases, async ({ gap: expected, target, on, at }, result, page) => {
    const gaps = expected.startsWith('minor') ? result.gaps : serious(result);
    expect(gaps.map(({ severity, id }) => `${severity} ${id}`)).toEqual([expected]);
    expect(result.pass && expected.startsWith('blocker')).toBe(false);
    const [gap] = gaps as [Gap];
    const [{ selector, source }] = gap.occurrences;
    if (target) expect(gap.target).toBe(target);
    if (on) await expect(page.locator(selector).and(page.locator(on)).first()).toBeAttached();
    if (at) expect(source && read(source.file).split('\n')[source.line - 1]).toContain(at);
  });
}

export function testSound(cases: Record<string, Case>): void {
  eachCase(cases, async (_, result) => {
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

function eachCase<One extends Case>(
  cases: Record<string, One>,
  verify: (one: One, result: DesignResult, page: Page) => Promise<void>,
): void {
  for (const [title, one] of Object.entries(cases)) {
    const run = async (page: Page): Promise<void> => {
      const { design } = await openLibrary(page, one);
      await one.act?.(page);
      await verify(one, await scoreDesign(page, design, { widths: TWO_WIDTHS, ...one.options }), page);
    };
    withSharedPage.describe(() => {
      withSharedPage.use(one.context ?? {});
      if (one.context || one.act) withSharedPage(title, ({ page }) => run(page));
      else withSharedPage(title, ({ sharedPage }) => run(sharedPage));
    });
  }
}

const serious = ({ gaps }: DesignResult): Gap[] => gaps.filter(({ severity }) => severity !== 'minor');
const read = (path: string): string => readFileSync(path, 'utf8');
