import type { Browser } from '@playwright/test';
import { BlockedError, firstLine } from '../model/errors.js';

const GET_A_BROWSER = 'Run "npx playwright install chromium", or set DESIGN_GATE_BROWSER to a Chrome or Chromium.';

/** The caller handles signals. Playwright closes the browser when the process exits. */
export async function launchBrowser(args?: string[]): Promise<Browser> {
  const [{ chromium }, { findBrowser }] = await Promise.all([import('@playwright/test'), import('./find-browser.js')]);
  const executablePath = findBrowser();
  if (!executablePath) throw new BlockedError('No browser was found.', GET_A_BROWSER);
  try {
    // Playwright's own handlers would exit before the loop has put the files back.
    return await chromium.launch({
      executablePath,
      args,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    throw new BlockedError(`The browser ${executablePath} did not start: ${firstLine(error)}.`, GET_A_BROWSER);
  }
}

/** A browser that resolves no name or address. Routes alone would let `<link rel="preconnect">` through. */
export function launchSealed(): Promise<Browser> {
  return launchBrowser(['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server']);
}
