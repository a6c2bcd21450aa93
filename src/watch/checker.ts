import { type CheckMode, check } from '../check/check.js';
import { loadDesignFrom } from '../design/load.js';
import { nearestDesign } from '../design/nearest.js';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import type { Check } from '../refine/assertion.js';
import { takeScreenshots } from '../report/screenshots.js';
import { launchBrowser, toUrl, visit } from './browser.js';

/** A page and a design, to be checked as often as needed. */
export interface Checker {
  check(mode?: CheckMode & { screenshots?: false }): Promise<Check>;
  close(): Promise<void>;
}

/** Finds faults in the input before it starts a browser. */
export async function openChecker(
  target: string,
  source: string | undefined,
  options: MatchOptions,
  root = process.cwd(),
): Promise<Checker> {
  const url = toUrl(target, root);
  const design = await loadDesignFrom(source ?? nearestDesign(root), root);
  const { failOn, scope, timeout } = resolveOptions(options);
  const browser = await launchBrowser();
  let hasFailed = false;
  return {
    async check(mode) {
      // A page of its own has a cache of its own, so an edited stylesheet is fetched again.
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
      try {
        await visit(page, url, timeout);
        const result = await check(page, design, options, root, mode);
        // A pass that follows a failure is the "after" of the report.
        hasFailed ||= !result.pass;
        const pictures = hasFailed && mode?.screenshots !== false ? await takeScreenshots(page, result) : {};
        return { key: url, title: target, url, result, failOn, scope, design, ...pictures };
      } finally {
        await page.close();
      }
    },
    close: () => browser.close(),
  };
}
