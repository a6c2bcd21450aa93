import { type TestInfo, test } from '@playwright/test';
import { projectRoot } from '../model/root.js';
import { rootOf } from './protocol.js';

/** Where a matcher runs. `info` is absent outside the test runner. */
export function matcherContext(): { info?: TestInfo; root: string } {
  try {
    const info = test.info();
    return { info, root: rootOf(info.config) };
  } catch {
    return { root: projectRoot() };
  }
}
