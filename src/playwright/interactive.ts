import type { FullConfig } from '@playwright/test/reporter';
import type { Ending } from '../refine/ending.js';

export const IN_UI_MODE: Ending = {
  state: 'FAILED',
  reason: "The gate failed. Nothing is edited in Playwright's UI mode or watch mode, or from an IDE.",
  next: 'Run "npx playwright test" to have the implementer edit, or close the gaps by hand.',
};

/** A test's own `retries` hold there too. Only `playwright test` fills in `argv`, and an IDE starts a server instead. */
export function isInteractive({ argv = [] }: Pick<FullConfig, 'argv'>): boolean {
  const flags = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  return argv.length === 0 || flags.some((flag) => /^--ui(-host|-port)?(=|$)/.test(flag)) || !!process.env.PWTEST_WATCH;
}
