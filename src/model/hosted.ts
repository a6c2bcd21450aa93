import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodePath } from './address.js';
import { pathWithin } from './paths.js';

/** The folders that this process serves on loopback, by origin. The port lasts for one run, so no result may hold it. */
export const HOSTED = new Map<string, string>();

/** The file that a static host answers with: `/about` may be `about.html` or `about/index.html`. */
export function hostedFile(folder: string, pathname: string): string | undefined {
  const path = join(folder, decodePath(pathname));
  return [path, `${path}.html`, join(path, 'index.html')].find((file) => pathWithin(folder, file) && isFile(file));
}

/** The `file:` URL behind an address that this process serves. Any other address is returned as it is. */
export function unhosted(address: string): string {
  const url = HOSTED.size > 0 && URL.canParse(address) ? new URL(address) : undefined;
  const folder = url && HOSTED.get(url.origin);
  if (!url || !folder) return address;
  const file = hostedFile(folder, url.pathname) ?? join(folder, decodePath(url.pathname));
  return pathToFileURL(file).href + url.search + url.hash;
}

/** The same for each address in a message. */
export function unhostedText(text: string): string {
  return text.replace(/http:\/\/127\.0\.0\.1:\d+\/[^\s"\\]*/g, unhosted);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
