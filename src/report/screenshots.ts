import type { Locator, Page } from '@playwright/test';
import { isLocator } from '../model/options.js';

/** PNG images by file name. */
export type Screenshots = Record<string, Buffer>;

const VIEWS = { 'impl-desktop.png': 1280, 'impl-mobile.png': 375 };
const MAX_HEIGHT = 6000;
const OPTIONS = { timeout: 5000, caret: 'initial', scale: 'css' } as const;

/** Pictures at a desktop and a phone width. They only illustrate a verdict, so one that fails is left out. */
export async function takeScreenshots(target: Page | Locator): Promise<Screenshots> {
  const page = isLocator(target) ? target.page() : target;
  const viewport = page.viewportSize();
  const screenshots: Screenshots = {};
  try {
    if (!viewport) return { 'impl-desktop.png': await shoot(target) };
    const scroll = await page.evaluate(() => ({ left: scrollX, top: scrollY }));
    try {
      for (const [name, width] of Object.entries(VIEWS)) {
        await page.setViewportSize({ width, height: viewport.height });
        screenshots[name] = await shoot(target);
      }
    } finally {
      await page.setViewportSize(viewport);
      await page.evaluate((position) => scrollTo({ ...position, behavior: 'instant' }), scroll);
    }
  } catch {
    return screenshots;
  }
  return screenshots;
}

function shoot(target: Page | Locator): Promise<Buffer> {
  if (isLocator(target)) return target.first().screenshot(OPTIONS);
  return target.screenshot({ ...OPTIONS, fullPage: true, clip: { x: 0, y: 0, width: 4000, height: MAX_HEIGHT } });
}
