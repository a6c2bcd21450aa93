import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { type Pictures, takeScreenshots } from '../../dist/report/screenshots.js';
import { gapOf, resultOf } from '../support/results.js';

const PAGE = `<!doctype html><style>body { margin: 0 } main { margin: 100px 20px; height: 9000px; padding-top: 1500px }
  .buy { width: 50%; height: 40px; background: #ff0000 }</style>
  <main><div class="buy"></div><x-card><template shadowrootmode="open"><p style="margin: 0">Rye</p></template></x-card></main>`;

const BUY = gapOf({ id: 'buy', widths: [375, 768, 1280] });
const CARD = gapOf({ id: 'card', widths: [768], occurrences: [{ selector: 'main > x-card p', count: 1 }] });
const FAILED = { ...resultOf(5, [BUY, CARD]), widths: [375, 768, 1280] };

function colorOfFirstBox({ screenshots, shots }: Pictures): number[] {
  const { x = 0, y = 0 } = shots[0]?.boxes.buy?.[0] ?? {};
  const { data, width } = PNG.sync.read(screenshots['impl-mobile.png'] ?? Buffer.alloc(0));
  return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
}

test('a failure is pictured at each width with its boxes, and the page is put back', async ({ page }) => {
  await page.setContent(PAGE);
  await page.setViewportSize({ width: 900, height: 500 });
  await page.evaluate(() => scrollTo(0, 700));
  const pictures = await takeScreenshots(page, FAILED);

  expect(pictures.shots.map(({ image, size, boxes }) => [image, size.height, Object.keys(boxes)])).toEqual([
    ['impl-mobile.png', 6000, ['buy']],
    ['at-768.jpg', expect.closeTo(1900, -2), ['buy', 'card']],
    ['impl-desktop.png', 6000, ['buy']],
  ]);
  expect(pictures.shots[1]?.boxes.buy).toEqual([{ x: 20, y: 1600, width: 364, height: 40 }]);
  expect(colorOfFirstBox(pictures)).toEqual([255, 0, 0]);
  expect([page.viewportSize(), await page.evaluate(() => scrollY)]).toEqual([{ width: 900, height: 500 }, 700]);
});

test("a Locator's boxes start at its corner, and a width that hides it is left out", async ({ page }) => {
  await page.setContent(`${PAGE}<style>@media (min-width: 700px) { main { display: none } }</style>`);
  await page.setViewportSize({ width: 400, height: 500 });
  const pictures = await takeScreenshots(page.locator('main'), FAILED);
  expect(pictures.shots).toMatchObject([{ width: 375, size: { width: 335 }, boxes: { buy: [{ x: 0, y: 1500 }] } }]);
  expect(colorOfFirstBox(pictures)).toEqual([255, 0, 0]);
});
