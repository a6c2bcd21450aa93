import type { Locator, Page, TestInfo } from '@playwright/test';
import type { Evidence } from '../check/inspect.js';
import { readParts } from '../consistency/parts.js';
import { groupBy } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import { isLocator } from '../model/options.js';
import type { PageParts } from '../model/parts.js';
import type { Outcome } from '../refine/outcome.js';
import { someOf } from '../report/text.js';
import { configure } from '../run/config.js';
import { ownOptions } from './protocol.js';

/** In a worker: how to read what the reporter will compare. Undefined for what is no page of the site. */
export async function partsReader(
  target: Page | Locator,
  info: TestInfo,
  root: string,
): Promise<((evidence: Evidence) => Promise<PageParts>) | undefined> {
  const { site: option } = configure(root, ownOptions(info.project.use)?.loop).loop;
  if (option === false || isLocator(target)) return undefined;
  const site = option ? await (await import('../site/site-file.js')).readSite(option, root) : undefined;
  const address = site && (await import('../site/addresses.js')).pageAt(target.url(), site)?.address;
  if (site && !address) return undefined;
  return (evidence) => readParts(evidence, { root, site, address, project: info.project.name });
}

/** In the reporter: ticks the pages of SITE.md on which every check passed. Returns what to tell the user. */
export async function tickSite(option: string | true, { assertions }: Outcome, root: string): Promise<string[]> {
  const { readSite, tickPages } = await import('../site/site-file.js');
  const { pageAt } = await import('../site/addresses.js');
  try {
    const site = await readSite(option, root);
    const byPage = groupBy(assertions, ({ url = '' }) => pageAt(url, site)?.address ?? '');
    const approved = [...byPage].map(([address, own]) => [address, own.every(({ result }) => result?.pass)] as const);
    await tickPages(site, new Map(approved), root);
    const unseen = site.pages.flatMap(({ address }) => (byPage.has(address) ? [] : address));
    return unseen.length > 0 ? [`design-gate: no test in this run checked ${someOf(unseen)} of ${site.name}.`] : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [`design-gate: ${error.message}`];
  }
}
