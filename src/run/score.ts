import type { Locator, Page } from '@playwright/test';
import { check } from '../check/check.js';
import { sortArguments } from '../check/reference.js';
import type { Design } from '../model/design.js';
import type { MatchOptions } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import { projectRoot } from '../model/root.js';
import { launchSealed } from './launch.js';

/** Scores a page, or a part of it, against a design, a reference or both. The page is left as it was. */
export function scoreDesign(
  target: Page | Locator,
  source: string | Design | (MatchOptions & { reference: string }),
  options?: MatchOptions,
): Promise<DesignResult> {
  const given = sortArguments(source, options);
  return check(target, given.source, given.options, projectRoot(), { critic: { launchSealed } });
}
