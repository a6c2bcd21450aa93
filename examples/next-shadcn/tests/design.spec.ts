import { expect, test } from 'playwright-design-gate';

test('the shelf, in both themes', async ({ page }) => {
  await page.goto('/');
  await expect(page).toMatchDesign('DESIGN.md', { require: ['button-primary', 'card'] });
});
