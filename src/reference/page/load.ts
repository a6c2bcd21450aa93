import { createHash } from 'node:crypto';
import { unescape as decodePath } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import type { Page, Request } from '@playwright/test';
import { getMimeType } from 'hono/utils/mime';
import { InputError } from '../../model/errors.js';
import type { Bundle } from './bundle.js';

/** Requests to it are answered from the bundle, and never reach the network. */
const BUNDLE_ORIGIN = 'http://reference.localhost';
const QUIET_NETWORK_LIMIT = 3000;
const SHAPING = ['stylesheet', 'script'];

export type Address = { name: string; files: string[] } & ({ url: string } | { bundle: Bundle; page: string });

export interface Loaded {
  /** Of all that the page fetched. */
  hash: string;
  html: string;
  /** Absolute paths of the local files that it fetched. */
  files: string[];
  /** Stylesheets and scripts that didn't arrive. */
  failed: string[];
}

export async function load(page: Page, address: Address, timeout: number): Promise<Loaded> {
  const files = new Set(address.files);
  const failed = new Set<string>();
  const digests: Promise<string>[] = [];
  const note = async (request: Request, hasArrived: boolean): Promise<string> => {
    const url = new URL(request.url());
    if (url.protocol === 'file:' && hasArrived) files.add(fileURLToPath(url));
    const response = hasArrived ? await request.response().catch(() => null) : null;
    const isSound = response !== null && response.status() < 400;
    if (!isSound && SHAPING.includes(request.resourceType()))
      failed.add(url.host.replace(new URL(BUNDLE_ORIGIN).host, '') + url.pathname);
    const body = isSound ? await response.body().catch(() => '') : '';
    return createHash('sha256').update(url.pathname).update(body).digest('hex');
  };
  page.on('requestfinished', (request) => digests.push(note(request, true)));
  page.on('requestfailed', (request) => digests.push(note(request, false)));

  const url = 'url' in address ? address.url : await serve(page, address.bundle, address.page, files);
  const response = await page.goto(url, { timeout }).catch((error: Error) => {
    const cause = error.message.split('\n')[0]?.replace(/^\w+\.\w+: | at \w+:\/\/.*|\.$/g, '');
    throw new InputError(`Could not open the reference ${address.name}: ${cause}.`);
  });
  if (response && response.status() >= 400)
    throw new InputError(`The reference ${address.name} answered with status ${response.status()}.`);
  const type = response?.headers()['content-type'] ?? 'html';
  if (!type.includes('html'))
    throw new InputError(`The reference ${address.name} is ${type}, not a page. Save a PNG to a file, and name that.`);

  // A prototype draws itself after `load`, and fonts are fetched when layout first needs them.
  if (await page.evaluate(() => document.scripts.length > 0))
    await page.waitForLoadState('networkidle', { timeout: QUIET_NETWORK_LIMIT }).catch(() => {});
  await page
    .waitForFunction(() => document.fonts.status === 'loaded', 0, { timeout: QUIET_NETWORK_LIMIT })
    .catch(() => {});

  const html = (await response?.text().catch(() => '')) ?? '';
  const hash = createHash('sha256')
    .update(url)
    .update(html)
    .update([...new Set(await Promise.all(digests))].sort().join());
  return { hash: hash.digest('hex'), html, files: [...files], failed: [...failed] };
}

async function serve(page: Page, bundle: Bundle, main: string, files: Set<string>): Promise<string> {
  const folder = main.slice(0, main.lastIndexOf('/') + 1);
  await page.route(`${BUNDLE_ORIGIN}/**`, async (route) => {
    const path = decodePath(new URL(route.request().url()).pathname.slice(1)).normalize();
    // To a page in `project/`, that folder is the root of the site.
    const name = [path, folder + path].find((candidate) => bundle.names.has(candidate));
    const body = name && (await bundle.read(name).catch(() => undefined));
    if (!name || !body) return route.fulfill({ status: 404, body: 'Not found' });
    if (bundle.pathOf) files.add(bundle.pathOf(name));
    return route.fulfill({ body, contentType: getMimeType(name.toLowerCase()) ?? 'text/plain; charset=utf-8' });
  });
  // A damaged entry is named here, where a route could only answer 404.
  await bundle.read(main);
  return `${BUNDLE_ORIGIN}/${main.split('/').map(encodeURIComponent).join('/')}`;
}
