import { expect, test } from 'playwright-design-gate';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
});

test('the page', async ({ page }) => {
  await expect(page).toMatchDesign('DESIGN.md', { require: ['button-primary', 'card'] });
});

test('the crossings', async ({ page }) => {
  await expect(page.getByRole('region', { name: 'Crossings today' })).toMatchDesign('DESIGN.md');
});

test('the main button', async ({ page }) => {
  await expect(page.getByRole('button', { name: 'Hold a seat' })).toMatchDesignComponent('DESIGN.md', 'button-primary');
});

test('a seat that is held', async ({ page }) => {
  await page.getByRole('button', { name: 'Hold a seat' }).click();
  await expect(page.getByRole('status')).toMatchDesignTokens('DESIGN.md');
});
