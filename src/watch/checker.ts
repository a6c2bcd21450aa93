import type { Page } from '@playwright/test';
import { type CheckMode, check } from '../check/check.js';
import { takeInventory } from '../check/inventory.js';
import { loadDesignFrom } from '../design/load.js';
import { nearestDesign } from '../design/nearest.js';
import type { Design } from '../model/design.js';
import type { Inventory } from '../model/inventory.js';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import type { Check } from '../refine/assertion.js';
import { takeScreenshots } from '../report/screenshots.js';
import { launchBrowser, toUrl, visit } from './browser.js';

const VIEWPORT = { width: 1280, height: 900 };

export interface CheckerMode extends CheckMode {
  screenshots?: false;
  /** Gets the page while it is still blank. Closing it ends the check with an error. */
  onPage?(page: Page): void;
}

/** A page and a design, to be checked as often as needed. */
export interface Checker {
  readonly url: string;
  readonly design: Design;
  /** Whether the browser is still there. */
  readonly isOpen: boolean;
  check(mode?: CheckerMode): Promise<Check>;
  /** Until this is called, edits to the design change nothing. Files that are unchanged are not parsed again. */
  rereadDesign(): Promise<void>;
  /** Opens a page for the next check ahead of time. */
  warmUp(): void;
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
  const designSource = source ?? nearestDesign(root);
  let design = await loadDesignFrom(designSource, root);
  const { failOn, scope, timeout } = resolveOptions(options);
  const browser = await launchBrowser();
  // A page of its own has a cache and storage of its own, so no check sees what an earlier one left.
  const newPage = (): Promise<Page> => browser.newPage({ viewport: VIEWPORT });
  let spare: Promise<Page | undefined> | undefined;
  let hasFailed = false;
  return {
    url,
    get design() {
      return design;
    },
    get isOpen() {
      return browser.isConnected();
    },
    async check({ screenshots, onPage, ...mode } = {}) {
      const ready = spare;
      spare = undefined;
      const page = (await ready) ?? (await newPage());
      try {
        onPage?.(page);
        await visit(page, url, timeout);
        let inventory: Inventory | undefined;
        const observe: CheckMode['observe'] = async (evidence) => {
          inventory = await takeInventory(evidence);
          await mode.observe?.(evidence);
        };
        const result = await check(page, design, options, root, { ...mode, observe });
        // A pass that follows a failure is the "after" of the report.
        hasFailed ||= !result.pass;
        const pictures = hasFailed && screenshots !== false ? await takeScreenshots(page, result) : {};
        const seen = { inventory, ...pictures };
        return { key: url, title: target, url, result, failOn, scope, design, ...seen };
      } finally {
        // The verdict need not wait for this.
        page.close().catch(() => {});
      }
    },
    async rereadDesign() {
      design = await loadDesignFrom(designSource, root);
    },
    warmUp() {
      spare ??= newPage().catch(() => undefined);
    },
    close: () => browser.close(),
  };
}
