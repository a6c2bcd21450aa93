import { dirname, join, resolve } from 'node:path';
import { baselineName, namesFile } from '../check/baseline/name.js';
import { isOnServer } from '../model/address.js';
import { InputError } from '../model/errors.js';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import { targetOf } from '../site/addresses.js';
import { readSite, type Site } from '../site/site-file.js';
import { Login } from './login.js';
import { readStorybook, SKIP_TAG } from './storybook/stories.js';
import { toUrl } from './visit.js';
import type { WarmBrowser } from './warm-browser.js';

/** For `baseline: true`, where there are several pages. */
const BASELINE_FOLDER = 'design-baselines';

export interface ListRequest {
  /** The page or, with `site`, the URL or folder that its pages are under. */
  target?: string;
  site?: string | true;
  storybook?: string | true;
  match: MatchOptions;
}

export interface Listed {
  title: string;
  url: string;
  siteFolder?: string;
  isStory?: boolean;
  /** Its own baseline file, where several pages are checked. */
  baseline?: string;
}

export interface Listing {
  /** What is being checked, for the status line. */
  name: string;
  pages: Listed[];
  site?: Site;
  /** What to tell the user at the end. */
  notes: string[];
}

/** The pages that a request names: one, those of a SITE.md, or the stories of a Storybook. */
export async function listPages(request: ListRequest, browser: WarmBrowser): Promise<Listing> {
  const { target, site, storybook, match } = request;
  if (site && storybook) throw new InputError('Give only one of --site and --storybook.');
  if (site || storybook) refuseOptionsOfOnePage(match, site ? '--site' : '--storybook');
  if (storybook) return listStories(storybook, request, browser);
  // In `--site http://localhost:5173`, the flag has taken what is meant as the base.
  if (typeof site === 'string' && target === undefined && isOnServer(site)) return listSite(true, site, match);
  if (site) return listSite(site, target, match);
  if (target === undefined)
    throw new InputError(
      'Name the page: a URL, an HTML file or a folder. For those of a SITE.md give --site, and for stories --storybook.',
    );
  return { name: target, pages: [{ title: target, url: toUrl(target) }], notes: [] };
}

function refuseOptionsOfOnePage({ baseline, reference }: MatchOptions, flag: string): void {
  if (reference) throw new InputError(`A reference is of one page, so it can't be used with ${flag}.`);
  if (namesFile(baseline))
    throw new InputError(
      `${baseline} is the baseline of one page, so it can't be used with ${flag}. Give --baseline a folder, or give --no-baseline.`,
    );
}

async function listSite(file: string | true, base: string | undefined, match: MatchOptions): Promise<Listing> {
  const site = await readSite(file, process.cwd());
  const siteFolder = resolve(base ?? dirname(site.path));
  const pages = site.pages.map((page) => {
    const { address: title, line } = page;
    try {
      return { title, url: toUrl(targetOf(page, site, base)), siteFolder, baseline: baselineOf(title, match), line };
    } catch {
      const advice = 'For pages on a server, give its URL: --site http://localhost:5173.';
      throw new InputError(`${site.name}:${line}: there is no file for "${title}". ${advice}`);
    }
  });
  const again = pages.find(({ url }, index) => pages.findIndex((other) => other.url === url) < index);
  if (again) throw new InputError(`${site.name}:${again.line} lists "${again.title}" a second time.`);
  return { name: site.name, pages, site, notes: [] };
}

async function listStories(
  flag: string | true,
  { target, match }: ListRequest,
  browser: WarmBrowser,
): Promise<Listing> {
  if (flag !== true && target !== undefined)
    throw new InputError(`--storybook checks every story of ${flag}, so it takes no page such as ${target}.`);
  const how = { timeout: resolveOptions(match).timeout, login: new Login(match, process.cwd()) };
  const { name, stories, skipped } = await readStorybook(target ?? flag, browser, how);
  const pages = stories.map(({ id, title, url }) => ({ title, url, isStory: true, baseline: baselineOf(id, match) }));
  const leftOut = skipped > 0 ? ` The tag ${SKIP_TAG} left out ${skipped}.` : '';
  return { name, pages, notes: [`The stories are those of ${name}.${leftOut}`] };
}

function baselineOf(name: string, { baseline }: MatchOptions): string | undefined {
  return baseline ? join(baseline === true ? BASELINE_FOLDER : baseline, baselineName([name], 'index')) : undefined;
}
