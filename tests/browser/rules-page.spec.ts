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

/** A design that states no value at all is refused. */
const REST_OF_DESIGN = '\n## Breakpoints\n\n- Tablet: 768px\n';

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
      if (process.env.ONLY && !process.env.ONLY.split(',').includes(id)) continue; // TEMP
      const options = { widths: [1280], ...OPTIONS[id] };
      const mockUp = text.includes('is a screenshot') ? `${id}.png` : `${id}-mock-up.html`;
      const gapsOnPage = async (): Promise<string[]> => {
        const { gaps } = await (id.startsWith('reference-')
          ? scoreDesign(page, { ...options, reference: folder.path(mockUp) })
          : scoreDesign(page, folder.path(`${id}.md`), options)
        ).catch((e) => ({ gaps: [{ rule: String(e), severity: '' }] })); // TEMP
        console.log(id, gaps.map((g) => `${g.rule}:${g.severity}`).join(' ')); // TEMP
        return gaps.map(({ rule }) => rule);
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
