import { pathOn } from '../addresses.js';

/**
 * The frame may show the preview's origin alone. So a move to the dev server's own address is made on that origin, and
 * one to another site is reported instead of made.
 */
export function keepInPreview(serverNow: () => string | undefined, onLeaving: (url: string) => void): void {
  const redirect = (url: string, event: Event): void => {
    if (!/^https?:/.test(url) || new URL(url).origin === location.origin || !event.cancelable) return;
    event.preventDefault();
    const path = pathOn(serverNow(), url);
    if (path) location.assign(location.origin + path);
    else onLeaving(url);
  };
  window.navigation?.addEventListener('navigate', (event) => {
    if (event.downloadRequest === null) redirect(event.destination.url, event);
  });
  // A form keeps its method and its fields only if it is sent to the right place from the start.
  addEventListener('submit', ({ target }) => {
    if (!(target instanceof HTMLFormElement)) return;
    const path = pathOn(serverNow(), target.getAttribute('action') ?? '');
    if (path) target.setAttribute('action', location.origin + path);
  });
}
