import { createRequire } from 'node:module';

const load = createRequire(import.meta.url);

/** The first version that retries only the failures that match a condition. */
const LOOP_NEEDS = '1.66.0';

export const UPDATE_FOR_LOOP =
  'Update @playwright/test, or run "npx playwright-design-gate loop <url>", which works with this version.';

/** The oldest Playwright that scores and reports. */
export function oldestPlaywright(): string {
  return load('../../package.json').peerDependencies['@playwright/test'].replace('>=', '');
}

export function isAtLeast(version: string, least: string): boolean {
  return version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

/** Why a test run can't edit between retries with this version of Playwright. Undefined if it can. */
export function whyNoLoop(version: string = load('@playwright/test/package.json').version): string | undefined {
  if (isAtLeast(version, LOOP_NEEDS)) return undefined;
  return `The loop inside a test run needs Playwright ${LOOP_NEEDS} or later, and this is ${version}.`;
}
