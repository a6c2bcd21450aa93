import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from '@playwright/test';
import { BlockedError, InputError } from '../model/errors.js';

const QUIET_NETWORK_LIMIT = 2000;
const GET_A_BROWSER = 'Run "npx playwright install chromium", or set DESIGN_GATE_BROWSER to a Chrome or Chromium.';

/** The address of a URL, an HTML file or a folder with an index.html, as a user types it. */
export function toUrl(target: string, root = process.cwd()): string {
  if (/^(https?|file):\/\//i.test(target) && URL.canParse(target)) return new URL(target).href;
  const isFolder = statSync(resolve(root, target), { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, 'index.html') : target;
  if (existsSync(resolve(root, file))) return pathToFileURL(resolve(root, file)).href;
  if (/^(localhost|127\.0\.0\.1)([:/]|$)/.test(target)) return `http://${target}`;
  throw new InputError(`There is no file "${file}". Give an HTML file, or a URL that starts with http:// or https://.`);
}

/** The caller handles signals. Playwright closes the browser when the process exits. */
export async function launchBrowser(): Promise<Browser> {
  const [{ chromium }, { findBrowser }] = await Promise.all([
    import('@playwright/test'),
    import('../check/browser.js'),
  ]);
  const executablePath = findBrowser();
  if (!executablePath) throw new BlockedError('No browser was found.', GET_A_BROWSER);
  try {
    // Playwright's own handlers would exit before the loop has put the files back.
    return await chromium.launch({ executablePath, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false });
  } catch (error) {
    throw new BlockedError(`The browser ${executablePath} did not start: ${firstLine(error)}.`, GET_A_BROWSER);
  }
}

export async function visit(page: Page, url: string, timeout: number): Promise<void> {
  const response = await page.goto(url, { timeout }).catch((error: unknown) => {
    throw new InputError(
      `Could not open ${url}: ${firstLine(error)}. Check the address, and that its server is running.`,
    );
  });
  if (response && response.status() >= 400) throw new InputError(`${url} answered with status ${response.status()}.`);
  // An app may draw itself after `load`. One that polls never falls quiet, and is checked as it stands.
  if (url.startsWith('http') && (await page.evaluate(() => document.scripts.length > 0).catch(() => true)))
    await page.waitForLoadState('networkidle', { timeout: QUIET_NETWORK_LIMIT }).catch(() => {});
}

function firstLine(error: unknown): string {
  const [line = ''] = (error instanceof Error ? error.message : String(error)).split('\n');
  return line.replace(/^\w+\.\w+: | at \w+:\/\/.*|\.$/g, '');
}
