import { chromium } from '@playwright/test';
import which from 'which';
import { installedChromium } from './installed-browser.js';

/** The headless shell comes first: it opens a page several times faster than a whole browser does. */
const COMMANDS = [
  'chromium-headless-shell',
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'chrome',
];

/** `DESIGN_GATE_BROWSER`, else Playwright's own Chromium, else a Chrome or Chromium on PATH. */
export function findBrowser(): string | undefined {
  if (process.env.DESIGN_GATE_BROWSER) return process.env.DESIGN_GATE_BROWSER;
  return (
    installedChromium(chromium.executablePath()) ??
    COMMANDS.map((command) => which.sync(command, { nothrow: true })).find((path) => path !== null)
  );
}
