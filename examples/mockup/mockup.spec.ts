import { expect, test } from 'playwright-design-gate';

test('the page matches its mock-up', async ({ page }) => {
  await page.goto(new URL('index.html', import.meta.url).href);
  await expect(page).toMatchDesign({ reference: 'mockup.html' });
});
