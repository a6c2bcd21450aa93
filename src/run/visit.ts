import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { isOnServer, publicAddress, withScheme } from '../model/address.js';
import { firstLine, InputError } from '../model/errors.js';
import { unhosted } from '../model/hosted.js';
import type { Login } from './login.js';
import { isRedirect, isSentToSignIn } from './redirect.js';

const QUIET_NETWORK_LIMIT = 2000;
const GIVE_LOGIN = 'For a page behind a login, give "storageState" or "headers".';
const RENEW_LOGIN = 'The login was not accepted. See that it is for this address and has not expired.';

/** The address of a URL, an HTML file or a folder with an index.html, as a user types it. */
export function toUrl(target: string, root = process.cwd()): string {
  if (/^(https?|file):\/\//i.test(target) && URL.canParse(target)) return new URL(target).href;
  const isFolder = statSync(resolve(root, target), { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, 'index.html') : target;
  if (existsSync(resolve(root, file))) return pathToFileURL(resolve(root, file)).href;
  if (isOnServer(target) && URL.canParse(withScheme(target))) return withScheme(target);
  throw new InputError(`There is no file "${file}". Give an HTML file, or a URL that starts with http:// or https://.`);
}

export interface Visit {
  timeout: number;
  login?: Login;
  /** An element that is visible once the page is ready. */
  waitFor?: string;
}

export async function visit(page: Page, url: string, { timeout, login, waitFor }: Visit): Promise<void> {
  const name = publicAddress(unhosted(url));
  await login?.sendHeaders(page, new URL(url).origin);
  const response = await page.goto(url, { timeout }).catch((error: unknown) => {
    throw new InputError(
      `Could not open ${name}: ${firstLine(error)}. Check the address, and that its server is running.`,
    );
  });
  const status = response?.status() ?? 200;
  if (status === 401 || status === 403)
    throw new InputError(`${name} answered with status ${status}. ${login?.isGiven ? RENEW_LOGIN : GIVE_LOGIN}`);
  if (status >= 400) throw new InputError(`${name} answered with status ${status}.`);
  // An app may draw itself, or leave, after `load`. One that polls never falls quiet, and is checked as it stands.
  const mayChange = page.evaluate(() => document.querySelector('script, meta[http-equiv=refresh i]') !== null);
  if (await mayChange.catch(() => true))
    await page.waitForLoadState('networkidle', { timeout: QUIET_NETWORK_LIMIT }).catch(() => {});

  // A silent sign-in passes through such a page, so the page is first given time to become ready.
  const fault = waitFor && (await whyNotReady(page, waitFor, timeout));
  const reached = publicAddress(unhosted(page.url()));
  const redirect = `${name} sent the browser to ${reached.replace(/\?.*/, '')}.`;
  if ((fault || login?.isGiven) && isSentToSignIn(name, reached))
    throw new InputError(`${redirect} ${login?.isGiven ? RENEW_LOGIN : GIVE_LOGIN}`);
  if (fault) throw new InputError(`Option "waitFor": ${fault}. ${isRedirect(name, reached) ? redirect : ''}`.trim());
}

async function whyNotReady(page: Page, selector: string, timeout: number): Promise<string | undefined> {
  const matches = page.locator(selector);
  try {
    await matches.locator('visible=true').first().waitFor({ timeout });
    return undefined;
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'TimeoutError') return firstLine(error);
    const state = (await matches.count()) > 0 ? 'is on the page, but did not become visible' : 'did not appear';
    return `${selector} ${state} within ${timeout} ms`;
  }
}
