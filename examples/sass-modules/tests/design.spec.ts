import { expect, test } from 'playwright-design-gate';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
});

test('the page', async ({ page }) => {
  await expect(page).toMatchDesign('DESIGN.md', { require: ['button-primary', 'card'] });
});

test('a packet', async ({ page }) => {
  await expect(page.getByRole('article').first()).toMatchDesignComponent('DESIGN.md', 'card');
});

test('the main button', async ({ page }) => {
  await expect(page.getByRole('link', { name: 'Borrow seeds' })).toMatchDesignComponent('DESIGN.md', 'button-primary');
});
