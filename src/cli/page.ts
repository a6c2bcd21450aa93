import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from '@playwright/test';
import { findBrowser } from '../check/browser.js';
import { type CheckMode, check } from '../check/check.js';
import { loadDesignFrom } from '../design/load.js';
import { nearestDesign } from '../design/nearest.js';
import { BlockedError, InputError } from '../model/errors.js';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import type { Check } from '../refine/assertion.js';
import { takeScreenshots } from '../report/screenshots.js';

const QUIET_NETWORK_LIMIT = 2000;
const GET_A_BROWSER = 'Run "npx playwright install chromium", or set DESIGN_GATE_BROWSER to a Chrome or Chromium.';

/** A page and a design, to be checked as often as needed. */
export interface Checker {
  check(mode?: CheckMode): Promise<Check>;
  close(): Promise<void>;
}

/** Finds faults in the input before it starts a browser. */
export async function openChecker(target: string, source: string | undefined, options: MatchOptions): Promise<Checker> {
  const root = process.cwd();
  const url = toUrl(target);
  const design = await loadDesignFrom(source ?? nearestDesign(root), root);
  const { failOn, scope, timeout } = resolveOptions(options);
  const browser = await launch();
  return {
    async check(mode) {
      // A page of its own has a cache of its own, so an edited stylesheet is fetched again.
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
      try {
        await visit(page, url, timeout);
        const result = await check(page, design, options, root, mode);
        const screenshots = result.pass ? {} : await takeScreenshots(page);
        return { key: url, title: target, url, result, failOn, scope, design, screenshots };
      } finally {
        await page.close();
      }
    },
    close: () => browser.close(),
  };
}

function toUrl(target: string): string {
  if (/^(https?|file):\/\//i.test(target) && URL.canParse(target)) return new URL(target).href;
  const file = statSync(target, { throwIfNoEntry: false })?.isDirectory() ? join(target, 'index.html') : target;
  if (existsSync(file)) return pathToFileURL(resolve(file)).href;
  if (/^(localhost|127\.0\.0\.1)([:/]|$)/.test(target)) return `http://${target}`;
  throw new InputError(`There is no file "${file}". Give an HTML file, or a URL that starts with http:// or https://.`);
}

async function launch(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) throw new BlockedError('No browser was found.', GET_A_BROWSER);
  try {
    // Playwright's own handlers would exit before the loop has put the files back.
    return await chromium.launch({ executablePath, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false });
  } catch (error) {
    throw new BlockedError(`The browser ${executablePath} did not start: ${firstLine(error)}.`, GET_A_BROWSER);
  }
}

async function visit(page: Page, url: string, timeout: number): Promise<void> {
  const response = await page.goto(url, { timeout }).catch((error: unknown) => {
    throw new InputError(
      `Could not open ${url}: ${firstLine(error)}. Check the address, and that its server is running.`,
    );
  });
  if (response && response.status() >= 400) throw new InputError(`${url} answered with status ${response.status()}.`);
  // An app may draw itself after `load`. One that polls never falls quiet, and is checked as it stands.
  if (url.startsWith('http'))
    await page.waitForLoadState('networkidle', { timeout: QUIET_NETWORK_LIMIT }).catch(() => {});
}

function firstLine(error: unknown): string {
  const [line = ''] = (error instanceof Error ? error.message : String(error)).split('\n');
  return line.replace(/^\w+\.\w+: | at \w+:\/\/.*|\.$/g, '');
}
