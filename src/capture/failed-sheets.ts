import type { FailedSheet } from '../model/capture.js';
import type { Stylesheet } from './devtools.js';
import type { Session } from './session.js';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\]|)$/;

/** The linked and imported stylesheets that apply to screens and never arrived. */
export async function findFailedSheets({ devtools, remote }: Session): Promise<FailedSheet[]> {
  const sheets = await devtools?.stylesheets();
  if (!sheets) return [];
  // A host that answers every address with the app's page sends HTML for a stylesheet that is gone.
  const hasArrived = ({ failedToLoad, text }: Stylesheet): boolean => !failedToLoad && !/^\s*<[!a-z]/i.test(text);
  const arrived = new Set(sheets.filter(hasArrived).map(({ url }) => url));
  // The protocol gives a sheet that failed the address of its document, so the page is asked what it wanted.
  const wanted = await remote.ask((probe) => probe.page.wantedStylesheets());
  const hasFailures = !sheets.every(hasArrived);
  const ownHost = URL.canParse(remote.frame.url()) ? new URL(remote.frame.url()).hostname : '';
  return wanted
    .filter(
      ({ url, isEmpty }) => !arrived.has(url) && isEmpty !== false && (hasFailures || isEmpty) && URL.canParse(url),
    )
    .map(({ url }) => {
      const { hostname } = new URL(url);
      return { url, isForeign: hostname !== ownHost && !LOOPBACK.test(hostname) };
    });
}
