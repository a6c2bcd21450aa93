import { expect, type Page, test } from '@playwright/test';
import { type DesignResult, type MatchOptions, scoreDesign } from 'playwright-design-gate';

const DESIGN = `---
colors:
  canvas: { light: "#ffffff", dark: "#16181d" }
  ink: { light: "#22252c", dark: "#eceef2" }
  panel: { light: "#f2f3f6", dark: "#262a33" }
---
`;
const DARK = '--canvas: #16181d; --ink: #eceef2; --panel: #262a33';
const BY_SCHEME = `@media (prefers-color-scheme: dark) { :root { ${DARK} } }`;
const STAYS_LIGHT = '.note { background: #f2f3f6 }';

async function score(page: Page, css: string, options: MatchOptions = {}, html = ''): Promise<DesignResult> {
  await page.setContent(`<style>
    :root { --canvas: #ffffff; --ink: #22252c; --panel: #f2f3f6 }
    body { background: var(--canvas); color: var(--ink) } .note { background: var(--panel) } ${css}
    </style><p>The ferry leaves the north pier on the hour.</p><p class="note">No sailings on Sunday.</p>${html}`);
  return scoreDesign(page, DESIGN, { widths: [375, 1280], ...options });
}

const themesOfGaps = ({ gaps }: DesignResult): unknown[] => gaps.map(({ rule, theme }) => [rule, theme]);
const stateOf = (page: Page): Promise<unknown> =>
  page.evaluate(() => [document.documentElement.outerHTML, matchMedia('(prefers-color-scheme: dark)').matches]);

test('judges each theme that the page follows, and puts the page back', async ({ page }) => {
  expect(await score(page, BY_SCHEME)).toMatchObject({ pass: true, score: 10, themes: ['light', 'dark'] });
  const result = await score(page, `${BY_SCHEME} ${STAYS_LIGHT}`);
  expect(result.pass).toBe(false);
  expect(result.score).toBeLessThan(10);
  expect(themesOfGaps(result)).toContainEqual(['unreadable-text', 'dark']);
  expect(result.gaps.every(({ theme }) => theme === 'dark')).toBe(true);
  expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(false);
});

test('starts from the theme that the page is in', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  const result = await score(page, `${BY_SCHEME} .note { background: #262a33 }`);
  expect(result.themes).toEqual(['dark', 'light']);
  expect(themesOfGaps(result)).toContainEqual(['unreadable-text', 'light']);
  expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);
});

test('a fault of every theme is one gap that names none, and one of dark phones is found', async ({ page }) => {
  const onPhones = `@media (prefers-color-scheme: dark) and (max-width: 400px) { ${STAYS_LIGHT} }`;
  const { gaps } = await score(page, `${BY_SCHEME} ${onPhones} p:first-child { width: 600px }`);
  expect(gaps.filter(({ rule }) => rule === 'broken-layout')).toMatchObject([{ occurrences: [{ count: 1 }] }]);
  expect(gaps.find(({ rule }) => rule === 'broken-layout')).not.toHaveProperty('theme');
  expect(gaps.find(({ rule }) => rule === 'unreadable-text')).toMatchObject({ theme: 'dark', widths: [375] });
});

for (const [selector, dark] of [
  ['.night', { class: 'night' }],
  ['body.dark', { class: 'dark' }],
  ['[data-theme=dark]', { attribute: 'data-theme' }],
  ['[data-mode=dim]', { attribute: 'data-mode=dim' }],
] as const) {
  test(`switches to a theme at ${selector}`, async ({ page }) => {
    await score(page, `html${selector}, ${selector} { ${DARK} } ${STAYS_LIGHT}`, { themes: false, widths: [1280] });
    const before = await stateOf(page);
    const result = await scoreDesign(page, DESIGN, { widths: [1280], themes: { dark } });
    expect(themesOfGaps(result)).toContainEqual(['unreadable-text', 'dark']);
    expect(await stateOf(page)).toEqual(before);
  });
}

test('says why a theme was not judged', async ({ page }) => {
  const why = async (options: MatchOptions): Promise<unknown> => {
    const { themes, unchecked } = await score(page, `.dark { ${DARK} }`, { ...options, widths: [1280] });
    expect(themes).toEqual(['light']);
    return unchecked.find(({ what }) => what === 'the theme "dark"')?.why;
  };
  expect(await why({})).toContain('does not follow prefers-color-scheme');
  expect(await why({ themes: false })).toBe('the option "themes" is false');
  expect(await why({ themes: { dark: { class: 'drak' } } })).toContain('changed no colour');
  await expect(why({ themes: { dark: {} } })).rejects.toThrow('themes');
});

test('a dialog that a resize closes is seen in every theme', async ({ page }) => {
  const html = `<p id="ask" style="background: #f2f3f6">Cancel the ticket?</p><script>onresize = () => { ask.hidden = true }</script>`;
  expect(themesOfGaps(await score(page, BY_SCHEME, {}, html))).toContainEqual(['unreadable-text', 'dark']);
});
