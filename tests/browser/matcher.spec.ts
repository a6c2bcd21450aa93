import { expect as baseExpect, test as baseTest, mergeExpects, mergeTests, type Page } from '@playwright/test';
import { expect, test as gateTest, loadDesign, matchers } from 'playwright-design-gate';
import { BODY, CSS, DESIGN, DRIFTED_CSS } from '../support/bakery.js';

const test = mergeTests(gateTest, baseTest.extend<{ loaf: string }>({ loaf: 'rye' }));
const QUICK = { widths: [1280] };

const show = (page: Page, css: string): Promise<void> => page.setContent(`<!doctype html><style>${css}</style>${BODY}`);
const messageOf = (assertion: Promise<void>): Promise<string> => assertion.then(() => 'passed', String);

test('passes a page that matches, and fails it under .not', async ({ page }) => {
  await show(page, CSS);
  await expect(page).toMatchDesign(DESIGN, QUICK);
  await expect(page).toMatchDesign(await loadDesign(DESIGN), QUICK);
  expect(await messageOf(expect(page).not.toMatchDesign(DESIGN, QUICK))).toContain('.not.toMatchDesign');
});

test('a failure says what to change, attaches its evidence and leaves the viewport', async ({ page }, info) => {
  await show(page, DRIFTED_CSS);
  await page.setViewportSize({ width: 900, height: 500 });
  const message = await messageOf(expect(page).toMatchDesign(DESIGN, QUICK));
  expect(message).toMatch(/gate of 9\.0[\s\S]*colors[\s\S]*responsive[\s\S]*#1d4ed8 → #7c2d12/);
  expect(message).not.toContain('refining');
  const names = info.attachments.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['score.json', 'impl-desktop.png', 'impl-mobile.png']));
  expect(page.viewportSize()).toEqual({ width: 900, height: 500 });
  await expect(page).not.toMatchDesign(DESIGN, QUICK);
});

test('a Locator is judged alone', async ({ page }) => {
  await show(page, DRIFTED_CSS);
  await expect(page.locator('header')).toMatchDesign(DESIGN, QUICK);
  expect(await messageOf(expect(page.locator('main')).toMatchDesign(DESIGN, QUICK))).toContain("locator('main')");
});

test('works with mergeExpects, mergeTests and expect.extend', async ({ page, loaf }) => {
  const other = baseExpect.extend({ toBeRye: (value: string) => ({ pass: value === 'rye', message: () => '' }) });
  const merged = mergeExpects(expect, other);
  await show(page, CSS);
  merged(loaf).toBeRye();
  await merged(page).toMatchDesign(DESIGN, QUICK);
  await baseExpect.extend(matchers)(page).toMatchDesign(DESIGN, QUICK);
});

test("honours its own timeout and expect's", async ({ page }) => {
  await show(page, CSS);
  expect(await messageOf(expect(page).toMatchDesign(DESIGN, { timeout: 1 }))).toMatch(/\b1 ?ms/);
  expect(await messageOf(expect.configure({ timeout: 2 })(page).toMatchDesign(DESIGN))).toMatch(/\b2 ?ms/);
});

test('a blank page fails', async ({ page }) => {
  expect(await messageOf(expect(page).toMatchDesign(DESIGN, QUICK))).toContain('FAIL');
});

test('bad input names its cause, under .not too', async ({ page, context }) => {
  await show(page, CSS);
  const closed = await context.newPage();
  await closed.close();
  const cases: [target: unknown, source: unknown, options: unknown, cause: RegExp][] = [
    [page, 'missing/DESIGN.md', {}, /missing.DESIGN\.md/],
    [page, '', {}, /empty/i],
    [page, undefined, {}, /design/i],
    [page, '# Notes\n\nWe use a queue.\n', {}, /nothing to check/i],
    [page, DESIGN, { gaet: 9 }, /Did you mean "gate"/],
    ['<p>', DESIGN, {}, /Page or Locator/],
    [closed, DESIGN, {}, /closed/],
  ];
  for (const [target, source, options, cause] of cases) {
    for (const assertion of [expect(target as Page), expect(target as Page).not]) {
      const message = await messageOf(assertion.toMatchDesign(source as string, options as object));
      expect.soft(message).toMatch(cause);
      expect.soft(message).toMatch(/^DesignGateError/);
    }
  }
});
