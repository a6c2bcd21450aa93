import type { Locator, Page } from '@playwright/test';
import type { Pinned } from '../check/annotations.js';
import { type CheckMode, check } from '../check/check.js';
import type { CriticMode } from '../check/critic.js';
import type { Evidence } from '../check/inspect.js';
import { takeInventory } from '../check/inventory.js';
import { NO_DESIGN } from '../check/reference.js';
import { decide } from '../check/verdict.js';
import { loadDesignFrom } from '../design/load.js';
import type { ConfiguredSource } from '../design/source.js';
import { publicAddress } from '../model/address.js';
import type { Design } from '../model/design.js';
import { InputError } from '../model/errors.js';
import { unhosted } from '../model/hosted.js';
import type { Inventory } from '../model/inventory.js';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import type { Check } from '../refine/assertion.js';
import { isNested } from '../refine/options.js';
import { type Pictures, type Screenshots, takeScreenshots } from '../report/screenshots.js';
import { defaultDesign } from './config.js';
import { launchSealed } from './launch.js';
import { Login } from './login.js';
import { isSentToSignIn, withRedirect } from './redirect.js';
import { toUrl } from './visit.js';
import { type Opening, WarmBrowser } from './warm-browser.js';

/** A design. With false the reference alone judges, and undefined stands for the nearest DESIGN.md. */
type Source = ConfiguredSource | false | undefined;

export interface CheckerMode extends Opening, Pick<CheckMode, 'observe' | 'updateBaseline'> {
  /** Without it the critic stays out, whatever the options say. */
  critic?: Omit<CriticMode, 'launchSealed'>;
  screenshots?: false;
  /** Another page than the checker's own. */
  url?: string;
  /** `gate` and `baseline` override the options for this one check. */
  gate?: number;
  baseline?: string;
  /** Finds the part of the page that is judged, where that is not all of it. */
  subject?(page: Page, timeout: number): Promise<Page | Locator>;
  /** Finds the annotations that are open on the page. Each becomes a gap. */
  annotations?(evidence: Evidence): Promise<Pinned[]>;
  /** Gets the page after the check. */
  onChecked?(page: Page): Promise<void>;
}

/** A page and a design, to be checked as often as needed. */
export interface Checker {
  readonly url: string;
  /** After a check, its `files` include those of the reference. */
  readonly design: Design;
  /** The login that the latest check used. */
  readonly login: Login;
  check(mode?: CheckerMode): Promise<Check>;
  /** Opens the page of a check again, and takes its screenshots for the gaps that it has now. */
  picture(check: Check): Promise<Check>;
  /** Reads the design again, and takes new options. Until then, edits to the design change nothing. */
  update(source: Source, options: MatchOptions): Promise<void>;
  /** Opens a page for the next check ahead of time. */
  warmUp(): void;
  close(): Promise<void>;
}

/** Finds faults in the input before it starts a browser. */
export async function openChecker(
  target: string,
  source: Source,
  given: MatchOptions,
  root = process.cwd(),
  browser = new WarmBrowser(),
): Promise<Checker> {
  const ownUrl = toUrl(target, root);
  let design = await readDesign(source, given, root);
  let options = given;
  let login = new Login(given, root);
  let referenceFiles: string[] = [];
  let hasFailed = false;
  const withReference = (): Design => ({ ...design, files: [...design.files, ...referenceFiles] });

  const checkPage = async (page: Page, url: string, mode: CheckerMode): Promise<Check> => {
    const { failOn, scope, timeout } = resolveOptions(options);
    if (mode.updateBaseline && isSentToSignIn(url, unhosted(page.url())))
      throw new InputError(
        `${publicAddress(url)} sent the browser to a sign-in page, so its baseline was not written.`,
      );
    const subject = (await mode.subject?.(page, timeout)) ?? page;
    const { gate = options.gate, baseline = options.baseline } = mode;
    const wantsPictures = mode.screenshots !== false;
    let pinned: Pinned[] = [];
    let inventory: Inventory | undefined;
    let slider: Screenshots | undefined;
    const checked = await check(subject, design, { ...options, gate, baseline }, root, {
      updateBaseline: mode.updateBaseline,
      hideSecrets: (value) => login.hide(value),
      // An agent within the loop is not given the critic: its calls would be outside the loop's budget.
      critic: mode.critic && !isNested() && { ...mode.critic, launchSealed },
      async observe(evidence) {
        await mode.observe?.(evidence);
        pinned = (await mode.annotations?.(evidence)) ?? [];
        // Annotated elements are left out, since an annotation may ask to reword or remove its element.
        inventory = await takeInventory(evidence, new Set(pinned.flatMap(({ covers }) => covers)));
      },
      async onReference(shown, { pass, gaps }) {
        referenceFiles = shown.files;
        if (!pass && wantsPictures) slider = await shown.pictures(gaps);
      },
    });
    const gaps = [...checked.gaps, ...pinned.map(({ gap }) => gap)];
    const result = login.hide(decide({ ...withRedirect(checked, url), gaps }, failOn));
    // A pass that follows a failure is the "after" of the report.
    hasFailed ||= !result.pass;
    const hasSomethingToShow = hasFailed || result.gaps.some(({ accepted }) => !accepted);
    const pictures = hasSomethingToShow && wantsPictures ? await takeScreenshots(subject, result, options) : undefined;
    if (pictures) Object.assign(pictures.screenshots, slider);
    await mode.onChecked?.(page);
    inventory = login.hide(inventory);
    const title = url === ownUrl ? target : url;
    return { key: url, title, url, result, failOn, scope, design: withReference(), inventory, ...pictures };
  };

  await browser.get();
  return {
    url: ownUrl,
    get design() {
      return withReference();
    },
    get login() {
      return login;
    },
    async check({ url = ownUrl, ...mode } = {}) {
      const { timeout, waitFor } = resolveOptions(options);
      login = new Login(options, root);
      return browser.withPage(url, { ...mode, timeout, waitFor, login }, (page) => checkPage(page, url, mode));
    },
    async picture(check) {
      const { timeout, waitFor } = resolveOptions(options);
      const shoot = (page: Page): Promise<Pictures> => takeScreenshots(page, check.result, options);
      // The verdict stands without its pictures.
      const pictures = await browser.withPage(check.url, { timeout, waitFor, login }, shoot).catch(() => undefined);
      return pictures?.shots.length ? { ...check, ...pictures } : check;
    },
    async update(newSource, newOptions) {
      design = await readDesign(newSource, newOptions, root);
      options = newOptions;
    },
    warmUp: () => browser.warmUp(),
    close: () => browser.close(),
  };
}

async function readDesign(source: Source, options: MatchOptions, root: string): Promise<Design> {
  if (source === false && !options.reference)
    throw new InputError('--no-design leaves nothing to check. Give --reference.');
  const chosen = source ?? defaultDesign(root, options);
  return chosen === false ? NO_DESIGN : loadDesignFrom(chosen, root);
}

/** One check without screenshots, in a browser of its own. */
export async function checkOnce(
  target: string,
  source: Source,
  options: MatchOptions = {},
  mode: CheckerMode = {},
): Promise<Check> {
  const checker = await openChecker(target, source, options);
  return checker.check({ ...mode, screenshots: false }).finally(() => checker.close());
}
