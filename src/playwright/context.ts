import { type ExpectMatcherState, type TestInfo, test } from '@playwright/test';
import { InputError } from '../model/errors.js';
import { projectRoot } from '../model/root.js';
import { namesFile } from './baselines.js';
import { DEFAULTS, rootOf } from './protocol.js';

/** Playwright's default is meant for polling one element, and is too short for a check at eight widths. */
const PLAYWRIGHT_DEFAULT_TIMEOUT = 5000;

/** What any of our matchers needs to know about where it runs. */
interface MatcherContext {
  /** Absent outside the test runner. */
  info?: TestInfo;
  root: string;
  /** The assertion's options over the config's. They are not validated yet. */
  options: unknown;
}

export function matcherContext(state: ExpectMatcherState, given: unknown = {}): MatcherContext {
  const info = runningTest();
  const root = info ? rootOf(info.config) : projectRoot();
  if (typeof given !== 'object' || given === null || Array.isArray(given)) return { info, root, options: given };

  const timeout = state.timeout === PLAYWRIGHT_DEFAULT_TIMEOUT ? undefined : state.timeout;
  const defaults = (info?.project.use as Record<string, object> | undefined)?.[DEFAULTS] ?? {};
  if ('baseline' in defaults && namesFile(defaults.baseline)) {
    throw new InputError(
      'Option "baseline" of withDesignGate: one file cannot serve every assertion. Give true, or a folder.',
    );
  }
  const entries = [{ timeout }, defaults, given].flatMap((options) => Object.entries(options));
  return { info, root, options: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}

function runningTest(): TestInfo | undefined {
  try {
    return test.info();
  } catch {
    return undefined;
  }
}
