import { expect } from '@playwright/test';
import { node, REPOSITORY } from '../../support/child.js';
import { test } from '../../support/folder.js';

const FIND = `import { mkdirSync, writeFileSync } from 'node:fs';
  import { dirname } from 'node:path';
  import { chromium } from '@playwright/test';
  import { findBrowser } from './dist/run/find-browser.js';
  // Playwright's own complaint says where it keeps the headless shell.
  const shell = await chromium.launch().catch(({ message }) => message.match(/doesn't exist at (.+)/)[1]);
  mkdirSync(dirname(shell), { recursive: true });
  writeFileSync(shell, '');
  console.log(JSON.stringify([shell, findBrowser()]));`;

test('the headless shell is found where "playwright install --only-shell" puts it', async ({ folder }) => {
  const env = { PLAYWRIGHT_BROWSERS_PATH: folder.root, DESIGN_GATE_BROWSER: '' };
  const { all } = await node(['--input-type=module', '-e', FIND], REPOSITORY, env);
  const [shell, found] = JSON.parse(all).map((path: string) => path.replaceAll('\\', '/'));
  expect([found, shell]).toEqual([shell, expect.stringContaining('headless')]);
});
