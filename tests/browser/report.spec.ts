import { pathToFileURL } from 'node:url';
import { mergeTests, type Page } from '@playwright/test';
import { expect, test as gateTest } from 'playwright-design-gate';
import { PNG } from 'pngjs';
import type { Gap } from '../../dist/model/result.js';
import type { Report, ReportedPage } from '../../dist/report/html/model.js';
import { formatHtml } from '../../dist/report/html/report.js';
import { DRIFTED_CSS } from '../support/bakery.js';
import { type Folder, test as folderTest } from '../support/folder.js';
import { HOSTILE, HOSTILE_AS_TEXT, hostileGap } from '../support/hostile.js';
import { gapOf, resultOf } from '../support/results.js';

const test = mergeTests(gateTest, folderTest);

const IMAGE = PNG.sync.write(new PNG({ width: 4, height: 4 }));
const BUTTON = gapOf({ occurrences: [{ selector: 'button', count: 1, source: { file: 'app.css', line: 5 } }] });
const TYPE = {
  criterion: 'typography',
  property: 'font-size',
  current: '30px',
  target: 'clamp(2rem, 5vw, 5rem)',
} as const;
const HEADING = gapOf({ ...TYPE, role: 'h1', severity: 'major' });
const CARD = gapOf({ role: 'card', severity: 'minor' });

/** Each gap is at 375px, and the first is at 1280px too. */
function pageOf(title: string, score: number, gaps: Gap[]): ReportedPage {
  const boxes = gaps.map(({ id }, index) => [id, [{ x: 30, y: 90 + 80 * index, width: 150, height: 45 }]]);
  const shots = [375, 1280].map((width) => ({
    width,
    image: 'impl-desktop.png',
    size: { width, height: width },
    boxes: Object.fromEntries(width === 375 ? boxes : boxes.slice(0, 1)),
  }));
  const check = { title, result: resultOf(score, gaps), shots, screenshots: { 'impl-desktop.png': IMAGE } };
  return { ...check, failOn: 'blocker', rounds: [{ check }] };
}

function siteOf(): ReportedPage[] {
  const home = pageOf('home', 7, [BUTTON, HEADING]);
  const rounds = [
    { check: pageOf('home', 5, [BUTTON, HEADING, CARD]) },
    { check: pageOf('home', 4, []), undone: true },
  ];
  const about = pageOf('about', 10, [{ ...HEADING, id: 'old', accepted: true }]);
  about.result.waivers = [{ reason: 'The logo is the client’s', selector: '.logo', waived: ['palette/color/#ff0000'] }];
  return [about, pageOf('shop', 8, [BUTTON, CARD]), { ...home, rounds: [...rounds, ...home.rounds] }];
}

function reportOf(root: string, pages: ReportedPage[], text = 'The gate failed.'): Report {
  const outcome = { state: 'FAILED', reason: text, notes: [text], assertions: pages };
  return {
    root,
    outcome,
    pages,
    edits: [{ round: 1, diff: `--- a/app.css\n+++ b/app.css\n@@ -1 +1 @@\n-a\n+${text}\n` }],
  };
}

async function open(page: Page, folder: Folder, pages: ReportedPage[], text?: string): Promise<void> {
  folder.write({ 'app.css': DRIFTED_CSS });
  folder.write({ 'report.html': formatHtml(reportOf(folder.root, pages, text)) });
  await page.goto(pathToFileURL(folder.path('report.html')).href);
}

test('the report passes the gate, and needs no other file', async ({ page, folder }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await open(page, folder, siteOf());
  const options = { gate: 9.5, failOn: 'major', accessibility: true, widths: [320, 768, 1280, 1920] } as const;
  await expect(page).toMatchDesign('tech-utility', { ...options, widths: [...options.widths], timeout: 0 });
  expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([page.url()]);
});

test('it shows each cause once with its line, and works by keyboard', async ({ page, folder }) => {
  await open(page, folder, siteOf());
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('2 of 3 pages fail the design gate');
  await expect(page.getByRole('rowheader')).toHaveText(['home', 'shop', 'about']);
  await expect(page.locator('.gap')).toHaveText([
    /#aa3355→#5b21b6.*button \{ background: #1d4ed8; \}.*On 2 pages/s,
    /h1/,
    /card/,
  ]);
  await expect(page.locator('.gap .sample')).toHaveCount(6);
  await expect(page.locator('#gap-2 .sample').last()).toHaveJSProperty('naturalHeight', 52);
  await expect(page.locator('.rounds ol li')).toHaveText([/5\.0/, /undone/, /7\.0/]);
  await expect(page.locator('.diff .added')).toHaveText('+The gate failed.');

  await expect(page.locator('.viewer .box')).toHaveCount(2);
  await page.getByRole('radio', { name: /^375/ }).press('ArrowRight');
  await expect(page.locator('#viewed')).toHaveText('home, at 1280px');
  await expect(page.locator('.viewer .box')).toHaveCount(1);

  // The third gap is on another page, and at another width.
  await page.getByRole('button', { name: 'Show its page, for gap 3' }).press('Enter');
  await expect(page.locator('.viewer')).toContainText(/shop, at 375px.*gone from home to this page, to show gap 3/s);
  await expect(page.getByRole('heading', { name: 'shop', exact: true })).toBeVisible();
  const [picture, box] = await Promise.all(
    ['img', '.chosen'].map((one) => page.locator(`.viewer ${one}`).boundingBox()),
  );
  expect([(box?.x ?? 0) - (picture?.x ?? 0), (box?.y ?? 0) - (picture?.y ?? 0)].map(Math.round)).toEqual([30, 170]);

  await page.getByRole('table').getByRole('link', { name: 'home' }).press('Enter');
  await expect(page.getByRole('heading', { name: 'home', exact: true })).toBeFocused();
});

test('filters narrow the list and the boxes, on a phone too', async ({ page, folder }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await open(page, folder, siteOf());
  const shown = page.locator('.gap:visible h3');
  await page.getByLabel('Severity').selectOption('major');
  await expect(shown).toHaveText(['h1 font-size']);
  await expect(page.locator('.viewer .box:visible')).toHaveText(['2']);
  await expect(page.getByLabel('Criterion').locator('option')).toHaveText([/Any/, 'colors (0)', 'typography (1)']);
  await page.getByLabel('Severity').selectOption('');
  await page.getByRole('combobox', { name: 'Pages' }).selectOption('page');
  await page.getByLabel('Criterion').selectOption('colors');
  await expect(shown).toHaveText(['button-primary background-color']);
  await page.getByRole('button', { name: 'Show gap 1' }).click();
  await expect(page.locator('.viewer .chosen')).toBeInViewport();
  await page.getByRole('searchbox').fill('nothing like it');
  await expect(page.getByRole('status')).toHaveText('0 of 3 shown');
});

test('a shared fault names all its pages, and known and waived gaps are listed', async ({ page, folder }) => {
  const titles = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((letter) => `story-${letter}`);
  await open(page, folder, [...siteOf(), ...titles.map((title) => pageOf(title, 9.93, [BUTTON]))]);
  await expect(page.getByRole('row', { name: /story-g/ })).toContainText('1 blocker fails at any score');
  await expect(page.locator('#gap-1')).toContainText('blocker · fails at any score');
  await page.getByRole('searchbox').fill('story-g');
  await expect(page.locator('.gap:visible')).toHaveCount(1);
  await page.locator('#gap-1 summary').click();
  await expect(page.locator('#gap-1').getByRole('link')).toHaveText(['home', 'shop', ...titles]);
  await expect(page.getByRole('region', { name: 'Known and waived gaps' }).getByRole('listitem')).toHaveText([
    /h1 font-size.*app\.css:4.*about/s,
    /palette\/color\/#ff0000 on \.logo.*The logo is the client’s.*about/s,
  ]);
});

test("users' text stays text, and no file outside the project is quoted", async ({ page, folder }) => {
  const outside = gapOf({ occurrences: [{ selector: 'p', count: 1, source: { file: test.info().file, line: 1 } }] });
  await open(page, folder, [pageOf(HOSTILE, 5, [hostileGap(), outside])], HOSTILE);
  await expect(page.locator('#page-1')).toHaveText(HOSTILE_AS_TEXT);
  await expect(page.locator('#gap-1 .value')).toHaveText([HOSTILE_AS_TEXT, HOSTILE_AS_TEXT]);
  await expect(page.locator('#gap-1 .sample').first()).toHaveJSProperty('naturalWidth', 64);
  await expect(page.locator('script')).toHaveCount(1);
  await expect(page.locator('.gap pre')).toHaveCount(0);
});

test('screenshots stop at a budget, and a page with a gap of its own keeps them', ({ folder }) => {
  const screenshots = { 'impl-desktop.png': Buffer.alloc(1024 * 1024) };
  const pages = Array.from({ length: 200 }, (_, n) => {
    const one = pageOf(`page ${n}`, 5 + n / 100, [n === 199 ? CARD : BUTTON]);
    return { ...one, shots: one.shots?.slice(0, 1), screenshots };
  });
  const report = formatHtml(reportOf(folder.root, pages));
  expect(report.length).toBeLessThan(18 * 1024 * 1024);
  expect([report.includes('name="width-200"'), report.includes('name="width-199"')]).toEqual([true, false]);
});
