import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type Page, test } from '@playwright/test';
// Later versions of Playwright no longer drive a stock Firefox ESR.
import { firefox } from 'playwright-core-for-firefox';
import { scoreDesign } from 'playwright-design-gate';
import which from 'which';
import { TWO_WIDTHS, writeLibrary } from '../support/library.js';

const executablePath = which.sync('firefox-esr', { nothrow: true }) ?? undefined;

test('scores in Firefox, and lists what needs Chromium as unchecked', async () => {
  test.skip(!executablePath, 'firefox-esr is not installed');
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath, args: [] });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    const score = async (css: string): ReturnType<typeof scoreDesign> => {
      const { folder, design } = writeLibrary({ css });
      await page.goto(`${pathToFileURL(join(folder, 'index.html')).href}?${css.length}`);
      return scoreDesign(page as unknown as Page, design, { widths: TWO_WIDTHS });
    };

    const sound = await score('');
    expect(sound).toMatchObject({ pass: true, score: 10, gaps: [] });
    expect(sound.unchecked).toContainEqual({
      what: 'hover, focus and active states, and source lines',
      why: 'they need Chromium',
    });

    const { gaps } = await score('.go { background: #1d6fd6 } .tile { min-width: 420px }');
    expect(gaps.map(({ id }) => id).sort()).toEqual([
      'broken-layout/sideways-scroll/min-width/420px',
      'component-color/button-primary/background-color/#1d6fd6',
    ]);
  } finally {
    await browser.close();
  }
});
