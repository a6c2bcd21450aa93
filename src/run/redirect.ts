import { decodePath, publicAddress } from '../model/address.js';
import type { DesignResult } from '../model/result.js';

const SIGN_IN = /(^|[^a-z])((log|sign)[-_]?(in|on)|sso|saml|o?auth(orize)?)([^a-z]|$)/i;

/** Whether the browser is at another page than was asked for. A host's spelling of a path and an anchor don't count. */
export function isRedirect(asked: string, reached: string): boolean {
  return pageKey(asked) !== pageKey(reached);
}

/** Goes by the address alone, since a page with a password field may as well be the account's settings. */
export function isSentToSignIn(asked: string | undefined, reached: string | undefined): boolean {
  const isSignIn = (url: string): boolean => {
    // A result's address may have had its host hidden as a secret.
    if (!URL.canParse(url)) return false;
    const { protocol, hostname, pathname, hash } = new URL(url);
    return SIGN_IN.test(hostname + (protocol === 'file:' ? pathname.split('/').slice(-2) : pathname) + hash);
  };
  return asked !== undefined && reached !== undefined && isSignIn(reached) && !isSignIn(asked);
}

/** The result of a check that has judged another page than `asked` says so. */
export function withRedirect(result: DesignResult, asked: string): DesignResult {
  const { url = asked, unchecked } = result;
  if (!isRedirect(asked, url)) return result;
  const redirectedFrom = publicAddress(asked);
  if (onlyAddsToQuery(asked, url)) return { ...result, redirectedFrom };
  const why = isSentToSignIn(asked, url)
    ? 'it sent the browser to a sign-in page; give "storageState" or "headers" to get past that'
    : 'it sent the browser to another page, which was judged in its place';
  return { ...result, redirectedFrom, unchecked: [{ what: 'the page that was asked for', why }, ...unchecked] };
}

/** An app that writes its defaults into the address, as in `?page=1`, is still showing the page that was asked for. */
function onlyAddsToQuery(asked: string, reached: string): boolean {
  const [before, after] = [new URL(asked), new URL(reached)];
  for (const name of [...after.searchParams.keys()])
    if (!before.searchParams.has(name)) after.searchParams.delete(name);
  return !isRedirect(asked, after.href);
}

/** The same for each of a host's spellings of a page's address. */
export function pageKey(url: string): string {
  const { protocol, host, pathname, searchParams, hash } = new URL(url);
  const path = decodePath(pathname).replace(/(\/index)?\.html?$|\/$/, '');
  const route = /^#!?\/./.test(hash) ? hash : '';
  return `${protocol}//${host}${path}?${searchParams}${route}`;
}
