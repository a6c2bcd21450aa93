import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { type MatchOptions, scoreDesign } from 'playwright-design-gate';
import { test } from '../support/folder.js';
import { ENTRIES } from '../support/rules-page.js';

const BOTH_WIDTHS = { widths: [375, 1280] };
const OPTIONS: Record<string, MatchOptions> = {
  presence: { require: ['footer'] },
  axe: { accessibility: true },
  'broken-layout': BOTH_WIDTHS,
  'touch-target': BOTH_WIDTHS,
  columns: BOTH_WIDTHS,
  'reference-responsive': BOTH_WIDTHS,
};

/** A design with no value that applies to the page is refused. */
const REST_OF_DESIGN = '\n## Typography\n\n- Font weights: 400, 700\n';

function anyFont(): Buffer {
  const folder = join(dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')), 'lib');
  const name = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((file) => file.endsWith('.ttf'));
  return readFileSync(join(folder, name ?? ''));
}

test('each wrong example has a gap of its rule, and each right one has none @slow', async ({ page, folder }) => {
  test.slow();
  folder.write({ 'styles.css': 'p { margin: 0 }', 'inter.ttf': anyFont() });
  const open = async (name: string, html: string): Promise<void> => {
    folder.write({ [name]: `<!doctype html>\n${html}` });
    await page.goto(pathToFileURL(folder.path(name)).href);
  };
  process.env.DESIGN_GATE_ROOT = folder.root;
  try {
    for (const { id, text, design, wrong, right } of ENTRIES) {
      if (!wrong || !right) continue;
      const options = { widths: [1280], ...OPTIONS[id] };
      const mockUp = text.includes('is a screenshot') ? `${id}.png` : `${id}-mock-up.html`;
      const gapsOnPage = async (): Promise<string[]> => {
        const { gaps } = await (id.startsWith('reference-')
          ? scoreDesign(page, { ...options, reference: folder.path(mockUp) })
          : scoreDesign(page, folder.path(`${id}.md`), options));
        // The designs are so short that the browser's own colours are minor gaps of the palette.
        return gaps.filter(({ rule, severity }) => rule !== 'palette' || severity !== 'minor').map(({ rule }) => rule);
      };

      await open(`${id}-right.html`, right);
      folder.write({
        [`${id}.md`]: design + REST_OF_DESIGN,
        [mockUp]: mockUp.endsWith('.png') ? await page.screenshot() : folder.read(`${id}-right.html`),
      });
      expect.soft(await gapsOnPage(), `the right example of ${id}`).toEqual([]);
      await open(`${id}-wrong.html`, wrong);
      expect.soft(await gapsOnPage(), `the wrong example of ${id}`).toContain(id);
    }
  } finally {
    delete process.env.DESIGN_GATE_ROOT;
  }
});
