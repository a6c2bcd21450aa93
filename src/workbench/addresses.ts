import { isLoopback } from '../model/address.js';
import { pageKey } from '../run/redirect.js';

/** Stands for the origin of the folder's own pages, whose addresses are paths. */
const FOLDER = 'http://folder';

/** The same for all spellings of a page's address, such as `/` and `/index.html`, or `localhost` and `127.0.0.1`. */
export function pageOf(address: string): string {
  const url = new URL(address.startsWith('/') ? FOLDER + address : address);
  return pageKey(serverOf(url) + url.pathname + url.search + url.hash);
}

export function isSamePage(one: string, other: string): boolean {
  return pageOf(one) === pageOf(other);
}

/** The rest of a URL that is on this server, by whichever name. Undefined for any other. */
export function pathOn(server: string | undefined, address: string): string | undefined {
  if (!server || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  return serverOf(url) === serverOf(new URL(server)) ? url.pathname + url.search + url.hash : undefined;
}

function serverOf(url: URL): string {
  return isLoopback(url) ? `${url.protocol}//localhost:${url.port}` : url.origin;
}
