import { test as base, expect as baseExpect, type TestInfo } from '@playwright/test';
import { askReporter } from './lease-client.js';
import { matchers } from './matchers.js';
import { attemptId, rootOf } from './protocol.js';
import { noteLease } from './test-checks.js';

/** Playwright's `expect`, with `toMatchDesign`. */
export const expect = baseExpect.extend(matchers);

/** Playwright's `test`, which also waits while an implementer edits the project. */
export const test: typeof base = base.extend<{ _designGateLease: undefined }, { _designGateWorker: undefined }>({
  _designGateWorker: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use, { config, workerIndex }) => {
      process.env.DESIGN_GATE_ROOT = rootOf(config);
      await askReporter({ ask: 'lease', worker: workerIndex });
      await use(undefined);
    },
    { scope: 'worker', auto: true, box: true, timeout: 0 },
  ],
  _designGateLease: [
    // biome-ignore lint/correctness/noEmptyPattern: as above.
    async ({}, use, info: TestInfo) => {
      const attempt = attemptId(info.testId, info.retry);
      if (await askReporter({ ask: 'lease', worker: info.workerIndex, attempt })) noteLease(info);
      await use(undefined);
    },
    { auto: true, box: true, timeout: 0 },
  ],
});
