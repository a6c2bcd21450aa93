import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { pinAnnotations } from '../../dist/check/annotations.js';
import { check } from '../../dist/check/check.js';
import { CSS, SITE } from '../support/bakery.js';
import { type Folder, test } from '../support/folder.js';

async function digestOfTitle(page: Page, folder: Folder): Promise<string | undefined> {
  let digest: string | undefined;
  await check(page, 'DESIGN.md', { widths: [1280] }, folder.root, {
    observe: async (evidence) => {
      const [pinned] = await pinAnnotations([{ id: 'title', comment: 'Change this', selector: 'h1' }], evidence);
      digest = pinned?.digest;
    },
  });
  return digest;
}

test('an annotated element changes with its styles, and not with where the pointer is', async ({ page, folder }) => {
  folder.write({ ...SITE, 'app.css': `${CSS} h1:hover { color: #7c2d12; transition: all 0.2s }` });
  await page.goto(pathToFileURL(`${folder.root}/index.html`).href);
  await page.mouse.move(-50, -50);
  const atRest = await digestOfTitle(page, folder);

  await page.hover('h1');
  expect(await digestOfTitle(page, folder)).toBe(atRest);

  await page.addStyleTag({ content: 'h1 { pointer-events: none }' });
  expect(await digestOfTitle(page, folder)).not.toBe(atRest);
});
