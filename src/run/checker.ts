import type { Page } from '@playwright/test';
import { type CheckMode, check } from '../check/check.js';
import type { CriticMode } from '../check/critic.js';
import { takeInventory } from '../check/inventory.js';
import { NO_DESIGN } from '../check/reference.js';
import { loadDesignFrom } from '../design/load.js';
import { findDesign, nearestDesign } from '../design/nearest.js';
import type { Design } from '../model/design.js';
import { InputError } from '../model/errors.js';
import type { Inventory } from '../model/inventory.js';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import type { Check } from '../refine/assertion.js';
import { type Screenshots, takeScreenshots } from '../report/screenshots.js';
import { launchBrowser, launchSealed } from './launch.js';
import { toUrl, visit } from './visit.js';

const VIEWPORT = { width: 1280, height: 900 };

export interface CheckerMode extends Omit<CheckMode, 'critic'> {
  critic?: Omit<CriticMode, 'launchSealed'> | false;
  screenshots?: false;
  /** Another page than the checker's own. */
  url?: string;
  /** Changes the result before its gaps are pictured. */
  amend?(result: DesignResult): DesignResult;
  /** In place of the options' own. */
  gate?: number;
  /** Gets the page while it is still blank. Closing it ends the check with an error. */
  onPage?(page: Page): void | Promise<void>;
  /** Asked after `observe`: the elements whose content an edit may change or remove. */
  exempt?(): Set<number>;
}

/** A page and a design, to be checked as often as needed. */
export interface Checker {
  readonly url: string;
  /** After a check, its `files` include those of the reference. */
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

/** Finds faults in the input before it starts a browser. With `source` false, the reference alone judges. */
export async function openChecker(
  target: string,
  source: string | false | undefined,
  options: MatchOptions,
  root = process.cwd(),
): Promise<Checker> {
  const ownUrl = toUrl(target, root);
  const { failOn, scope, timeout, reference } = resolveOptions(options);
  if (source === false && !reference) throw new InputError('--no-design leaves nothing to check. Give --reference.');
  const designSource = source ?? (reference ? (findDesign(root) ?? false) : nearestDesign(root));
  const readDesign = async (): Promise<Design> =>
    designSource === false ? NO_DESIGN : loadDesignFrom(designSource, root);
  let design = await readDesign();
  let referenceFiles: string[] = [];
  const withReference = (): Design => ({ ...design, files: [...design.files, ...referenceFiles] });
  const browser = await launchBrowser();
  // A page of its own has a cache and storage of its own, so no check sees what an earlier one left.
  const newPage = (): Promise<Page> => browser.newPage({ viewport: VIEWPORT });
  let spare: Promise<Page | undefined> | undefined;
  let hasFailed = false;
  return {
    url: ownUrl,
    get design() {
      return withReference();
    },
    get isOpen() {
      return browser.isConnected();
    },
    async check({ screenshots, onPage, url = ownUrl, amend, exempt, gate = options.gate, ...mode } = {}) {
      const ready = spare;
      spare = undefined;
      const page = (await ready) ?? (await newPage());
      try {
        await onPage?.(page);
        await visit(page, url, timeout);
        let inventory: Inventory | undefined;
        const observe: CheckMode['observe'] = async (evidence) => {
          await mode.observe?.(evidence);
          inventory = await takeInventory(evidence, exempt?.());
        };
        let slider: Screenshots | undefined;
        const onReference: CheckMode['onReference'] = async (shown, { pass, gaps }) => {
          referenceFiles = shown.files;
          if (!pass && screenshots !== false) slider = await shown.pictures(gaps);
        };
        const critic = mode.critic !== false && { ...mode.critic, launchSealed };
        const checked = await check(page, design, { ...options, gate }, root, {
          ...mode,
          critic,
          observe,
          onReference,
        });
        const result = amend?.(checked) ?? checked;
        // A pass that follows a failure is the "after" of the report.
        hasFailed ||= !result.pass;
        const pictures = hasFailed && screenshots !== false ? await takeScreenshots(page, result) : undefined;
        if (pictures) Object.assign(pictures.screenshots, slider);
        const seen = { inventory, ...pictures };
        return {
          key: url,
          title: url === ownUrl ? target : url,
          url,
          result,
          failOn,
          scope,
          design: withReference(),
          ...seen,
        };
      } finally {
        // The verdict need not wait for this.
        page.close().catch(() => {});
      }
    },
    async rereadDesign() {
      design = await readDesign();
    },
    warmUp() {
      spare ??= newPage().catch(() => undefined);
    },
    close: () => browser.close(),
  };
}
