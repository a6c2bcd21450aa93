import { expect, test } from 'playwright-design-gate';

test('the landing page matches its design', async ({ page }) => {
  await page.goto(new URL('index.html', import.meta.url).href);
  await expect(page).toMatchDesign('DESIGN.md');
});
