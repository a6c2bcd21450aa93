import type { LaunchOptions } from '@playwright/test';
import { findBrowser } from '../../src/run/find-browser.js';

/** A browser that reaches files and loopback only. */
export const launchOptions: LaunchOptions = {
  executablePath: findBrowser(),
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'],
};
