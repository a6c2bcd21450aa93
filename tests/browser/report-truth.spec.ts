import { pathToFileURL } from 'node:url';
import { expect, type Locator, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import type { Gap } from '../../dist/model/result.js';
import type { Check } from '../../dist/refine/assertion.js';
import { reportChecks } from '../../dist/refine/records/report-checks.js';
import { formatHtml } from '../../dist/report/html/report.js';
import { takeScreenshots } from '../../dist/report/screenshots.js';
import { type Folder, test } from '../support/folder.js';
import { checkOf, gapOf } from '../support/results.js';
import { FILES, refine } from '../support/scored.js';

const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];

async function openReport(page: Page, folder: Folder): Promise<void> {
  await page.goto(pathToFileURL(folder.path('.pdl/report.html')).href);
}

/** Of its middle, with each channel taken as on or off. */
async function colorOf(locator: Locator): Promise<number[]> {
  const { data, width, height } = PNG.sync.read(await locator.screenshot());
  const middle = (Math.floor(height * 0.5) * width + Math.floor(width * 0.5)) * 4;
  return [...data.subarray(middle, middle + 3)].map((channel) => (channel > 127 ? 255 : 0));
}

function pictured(check: Check, color: number[]): Check {
  const image = new PNG({ width: 8, height: 2 });
  image.data.fill(Buffer.from([...color, 255]));
  return { ...check, screenshots: { 'impl-desktop.png': PNG.sync.write(image) } };
}

test('a swapped value is still open, a closed gap has its line, and After is the new page', async ({
  page,
  folder,
}) => {
  const duration = (current: string): Gap => gapOf({ role: 'card', property: 'transition-duration', current });
  const color = gapOf({ occurrences: [{ selector: 'a', count: 1, source: { file: 'nav.css', line: 9 } }] });
  const before = pictured(checkOf(5, [duration('450ms'), color]), RED);
  const after = pictured(checkOf(9.93, [duration('460ms')]), BLUE);
  const disputed = [{ gap: duration('460ms').id, reason: 'The card is an entrance' }];
  const outcome = { state: 'STAGNATED', reason: '', notes: [], assertions: [after], disputed };
  const pages = [{ ...after, rounds: [{ check: before }, { check: after }] }];
  folder.write({ '.pdl/report.html': formatHtml({ root: folder.root, outcome, pages, edits: [] }) });
  await openReport(page, folder);

  await expect(page.getByRole('list', { name: '1 gap changed and still open' })).toContainText(/460ms.*was 450ms/);
  await expect(page.getByRole('list', { name: '1 gap closed' })).toHaveText(/nav\.css:9\s*was\s*#aa3355\s*$/);
  await expect(page.locator('.rounds ol li').last()).toContainText(/9\.93\s*1 blocker fails at any score/);
  await expect(page.locator('#gap-1')).toContainText('The agent objects: "The card is an entrance"');
  await page.getByRole('slider').press('End');
  expect(await colorOf(page.locator('.layers'))).toEqual(BLUE);
  await page.getByRole('slider').press('Home');
  expect(await colorOf(page.locator('.layers'))).toEqual(RED);
});

test("an undone round's diff is told from a kept one", async ({ page, folder }) => {
  folder.write(FILES);
  await refine(folder, 'set(score === 5 ? 7 : 4)', { rounds: 2 });
  await openReport(page, folder);
  await expect(page.getByRole('region', { name: 'Edits' }).locator('summary')).toHaveText([
    /^Kept After round 1/,
    /^Undone After round 2/,
  ]);
  expect(folder.read('.pdl/round-2/changes.diff')).toMatch(/^This edit was undone\.\n\n--- a\//);
});

test('in an app shell each gap has a picture of its element, or says why not', async ({ page, folder }) => {
  await page.setContent(`<!doctype html><body style="margin: 0"><main style="height: 100vh; overflow: auto">
    <p id="deep" style="margin: 3000px 100px; height: 40px; background: #ff0000"></p><p id="folded" hidden></p></main>`);
  const gaps = ['deep', 'folded'].map((id) => gapOf({ id, occurrences: [{ selector: `#${id}`, count: 1 }] }));
  const check = checkOf(5, gaps);
  await reportChecks(folder.root, [{ ...check, ...(await takeScreenshots(page, check.result)) }]);
  await openReport(page, folder);

  await expect(page.getByRole('radio', { name: '1280 pixels wide, 2 gaps' })).toBeChecked();
  await expect(page.locator('.viewer')).toContainText('This picture misses 2 of the 2 gaps');
  await expect.poll(() => colorOf(page.locator('#gap-1 canvas'))).toEqual(RED);
  await expect(page.locator('#gap-2')).toContainText('No picture: its element was hidden');
  await page.getByRole('button', { name: 'Show gap 1' }).click();
  expect(await colorOf(page.locator('.viewer .chosen'))).toEqual(RED);
});
