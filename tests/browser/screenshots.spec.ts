import { expect, type Page, test } from '@playwright/test';
import { PNG } from 'pngjs';
import type { DesignResult } from '../../dist/model/result.js';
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

const RED = 'background: #ff0000; height: 40px';

function failing(...ids: string[]): DesignResult {
  const gaps = ids.map((id) => gapOf({ id, occurrences: [{ selector: `#${id}, .${id}`, count: 1 }] }));
  return resultOf(5, gaps);
}

/** For each gap, the pictures that have it. A box that holds anything but red at its corners is named as astray. */
async function sightings(page: Page, { screenshots, shots }: Pictures): Promise<Record<string, string[]>> {
  const found: Record<string, string[]> = {};
  for (const { image, boxes } of shots) {
    const astray = await page.evaluate(
      async ({ base64, boxes }) => {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        const bitmap = await createImageBitmap(new Blob([bytes]));
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
        context?.drawImage(bitmap, 0, 0);
        const isRed = (x: number, y: number): boolean => {
          const [red = 0, green = 0] = context?.getImageData(x, y, 1, 1).data ?? [];
          return red - green > 180;
        };
        return Object.keys(boxes).filter((id) =>
          boxes[id]?.some(({ x, y, width, height }) => !isRed(x + 3, y + 3) || !isRed(x + width - 4, y + height - 4)),
        );
      },
      { base64: screenshots[image]?.toString('base64') ?? '', boxes },
    );
    for (const id of Object.keys(boxes)) found[id] = [...(found[id] ?? []), astray.includes(id) ? 'astray' : image];
  }
  return found;
}

test('a gap far down, or deep in a pane, gets a close-up, and a list clips its boxes', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 400 });
  await page.setContent(`<!doctype html><body style="margin: 0">
    <div id="list" style="height: 150px; overflow: auto">
      ${`<p class="row" style="${RED}"></p>`.repeat(20)}<p id="deep" style="${RED}"></p>
      <p id="escapes" style="${RED}; position: absolute; top: 200px; width: 40px"></p>
    </div>
    <p id="far" style="${RED}; margin-top: 9000px"></p><p id="folded" hidden></p>`);
  await page.locator('#list').evaluate((list) => list.scrollTo(0, 30));
  const pictures = await takeScreenshots(page, failing('deep', 'far', 'row', 'escapes', 'folded'));

  expect(await sightings(page, pictures)).toEqual({
    row: ['impl-mobile.png', 'impl-desktop.png', 'at-1280-1.jpg'],
    escapes: ['impl-mobile.png', 'impl-desktop.png', 'at-1280-1.jpg'],
    deep: ['at-1280-1.jpg'],
    far: ['at-1280-2.jpg'],
  });
  expect(pictures.shots[0]).toMatchObject({ boxes: { row: { length: 3 } }, hidden: ['folded'] });
  expect(await page.locator('#list').evaluate((list) => [list.scrollTop, scrollY])).toEqual([30, 0]);
});

test('boxes are right on a right-to-left page that overflows, for a Locator too', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 300 });
  await page.setContent(`<!doctype html><html dir="rtl"><main style="width: 2000px">
    <section style="width: 300px; height: 100px; overflow: auto">
      <p id="start" style="${RED}; width: 90px"></p><p id="deep" style="${RED}; margin-top: 500px"></p>
    </section></main>`);
  const result = failing('start', 'deep');
  const expected = { start: ['impl-mobile.png', 'impl-desktop.png'], deep: ['at-1280-1.jpg'] };
  expect(await sightings(page, await takeScreenshots(page, result))).toEqual(expected);
  expect(await sightings(page, await takeScreenshots(page.locator('section'), result))).toEqual(expected);
});

test('a gap of another theme is pictured in that theme alone, and the page is put back', async ({ page }) => {
  await page.setContent(`<style>.night #late { ${RED} }</style><p id="late" style="height: 40px"></p>`);
  const [gap] = failing('late').gaps;
  const result = { ...resultOf(5, [gapOf({ ...gap, theme: 'night' })]), themes: ['light', 'night'] };
  const pictures = await takeScreenshots(page, result, { themes: { night: { class: 'night' } } });
  expect(await sightings(page, pictures)).toEqual({ late: ['at-1280-1.jpg'] });
  await expect(page.locator('.night')).toHaveCount(0);
});

test('a Locator in an iframe is pictured where it is', async ({ page }) => {
  const inner = `<main><p id='near' style='${RED}'></p><p id='deep' style='${RED}; margin-top: 900px'></p></main>`;
  await page.setContent(`<iframe style="margin: 70px 30px" srcdoc="${inner}"></iframe>`);
  const pictures = await takeScreenshots(page.frameLocator('iframe').locator('main'), failing('near', 'deep'));
  expect(await sightings(page, pictures)).toEqual({
    near: ['impl-mobile.png', 'impl-desktop.png'],
    deep: ['at-1280-1.jpg'],
  });
});
