import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isOnServer, withScheme } from '../model/address.js';
import type { Site, SitePage } from './site-file.js';

/** The URL or the file of a page. `base` is a URL or a folder, and beats the one in SITE.md. */
export function targetOf({ address }: SitePage, site: Site, base = site.baseUrl ?? dirname(site.path)): string {
  if (isOnServer(address)) return withScheme(address);
  if (!isOnServer(base)) return join(resolve(base), address.replaceAll('%20', ' '));
  return `${withScheme(base).replace(/\/$/, '')}/${address.replace(/^\.?\//, '')}`;
}

/** The page that a test has open. Its server's host and port play no part. */
export function pageAt(url: string, site: Site): SitePage | undefined {
  if (!/^(https?|file):/.test(url)) return undefined;
  const base = url.startsWith('file:') ? dirname(site.path) : (site.baseUrl ?? new URL(url).origin);
  const open = new URL(url);
  const candidates = site.pages.flatMap((page) => {
    const target = targetOf(page, site, base);
    const listed = isOnServer(target) ? new URL(target) : pathToFileURL(target);
    return pathOf(listed) === pathOf(open) ? { page, rest: listed.search + listed.hash } : [];
  });
  const withRest = (wanted: string): SitePage | undefined => candidates.find(({ rest }) => rest === wanted)?.page;
  return withRest(open.search + open.hash) ?? withRest('');
}

function pathOf({ pathname }: URL): string {
  return pathname.replace(/(\/index)?\.html?$/, '').replace(/\/$/, '');
}
