import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { isOnServer, publicAddress, withScheme } from '../model/address.js';
import { firstLine, InputError } from '../model/errors.js';
import { unhosted } from '../model/hosted.js';

const QUIET_NETWORK_LIMIT = 2000;

/** The address of a URL, an HTML file or a folder with an index.html, as a user types it. */
export function toUrl(target: string, root = process.cwd()): string {
  if (/^(https?|file):\/\//i.test(target) && URL.canParse(target)) return new URL(target).href;
  const isFolder = statSync(resolve(root, target), { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, 'index.html') : target;
  if (existsSync(resolve(root, file))) return pathToFileURL(resolve(root, file)).href;
  if (isOnServer(target) && URL.canParse(withScheme(target))) return withScheme(target);
  throw new InputError(`There is no file "${file}". Give an HTML file, or a URL that starts with http:// or https://.`);
}

export async function visit(page: Page, url: string, timeout: number): Promise<void> {
  const name = publicAddress(unhosted(url));
  const response = await page.goto(url, { timeout }).catch((error: unknown) => {
    throw new InputError(
      `Could not open ${name}: ${firstLine(error)}. Check the address, and that its server is running.`,
    );
  });
  if (response && response.status() >= 400) throw new InputError(`${name} answered with status ${response.status()}.`);
  // An app may draw itself, or leave, after `load`. One that polls never falls quiet, and is checked as it stands.
  const mayChange = page.evaluate(() => document.querySelector('script, meta[http-equiv=refresh i]') !== null);
  if (await mayChange.catch(() => true))
    await page.waitForLoadState('networkidle', { timeout: QUIET_NETWORK_LIMIT }).catch(() => {});
}
