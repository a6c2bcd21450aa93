import type { Locator, Page } from '@playwright/test';
import { check } from '../check/check.js';
import { type DesignSource, isTheme } from '../design/source.js';
import { ACCESS_OPTIONS } from '../model/access-options.js';
import type { Design } from '../model/design.js';
import { InputError } from '../model/errors.js';
import { type MatchOptions, matchOptionsSchema } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import { projectRoot } from '../model/root.js';
import { validate } from '../model/validate.js';
import { configure, defaultDesign, overlay } from './config.js';
import { launchSealed } from './launch.js';

/** Scores a page, or a part of it, against a design, a reference or both. The page is left as it was. */
export async function scoreDesign(
  target: Page | Locator,
  source?: DesignSource | Design | MatchOptions,
  options?: MatchOptions,
): Promise<DesignResult> {
  const root = projectRoot();
  const call = readCall(root, source, options);
  return check(target, call.source, call.options, root, { critic: { launchSealed } });
}

/**
 * What a call of `scoreDesign` or of a matcher asks for, with the config filled in. Where it names no design, its
 * options may come first. `defaults` are those of `withDesignGate`.
 */
export function readCall(
  root: string,
  source: unknown,
  options: unknown,
  defaults: MatchOptions = {},
): { source: unknown; options: MatchOptions } {
  if (options === undefined && areOptions(source)) return readCall(root, undefined, source, defaults);
  const own = overlay(defaults, validate(matchOptionsSchema, options === undefined ? {} : options));
  refuseAccessOptions(own);
  const { design, match } = configure(root, own);
  // A call that gives a reference and no design asks for the reference alone.
  if (source !== undefined || own.reference) return { source, options: match };
  return { source: design ?? (defaultDesign(root, match) || undefined), options: match };
}

/**
 * A test opens its own page, so a login or `waitFor` that it passes would be ignored. The config may still hold them.
 */
function refuseAccessOptions(options: MatchOptions): void {
  const name = Object.keys(ACCESS_OPTIONS).find((one) => one in options);
  if (name)
    throw new InputError(
      `Option "${name}" is for the commands that open a page themselves. A test logs in and waits with Playwright's own means.`,
    );
}

function areOptions(value: unknown): boolean {
  const isPlain = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && !('tokens' in value) && !isTheme(value);
}
