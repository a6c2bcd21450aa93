import { tmpdir } from 'node:os';
import { check } from '../../check/check.js';
import { WarmBrowser } from '../../run/warm-browser.js';
import type { Diagnosis } from './checks.js';

const DESIGN = `---
colors: { canvas: "#fffbeb", ink: "#292524" }
---`;

const pageOn = (canvas: string): string =>
  `<!doctype html><body style="background: ${canvas}; color: #292524"><main><h1>Smoke</h1><p>Check</p></main>`;

/** Proves the whole pipeline on this machine, with a page whose right verdict is known. */
export async function smokeCheck(): Promise<Diagnosis> {
  const browser = new WarmBrowser();
  const passesOn = (canvas: string): Promise<boolean> =>
    browser.withPage('about:blank', { timeout: 0 }, async (page) => {
      await page.setContent(pageOn(canvas));
      return (await check(page, DESIGN, { widths: [1280] }, tmpdir())).pass;
    });
  try {
    if ((await passesOn('#fffbeb')) && !(await passesOn('#bfdbfe')))
      return { status: 'ok', message: 'A page that follows its design passed, and one that does not failed.' };
    return {
      status: 'fail',
      message: 'A built-in test page got the wrong verdict.',
      mend: 'Try Playwright\'s own browser: unset DESIGN_GATE_BROWSER and run "npx playwright install chromium".',
    };
  } finally {
    await browser.close();
  }
}
