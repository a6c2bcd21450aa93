import type { Page } from '@playwright/test';
import type { Session } from './session.js';

/** The first line of each error that the document's scripts have thrown. Undefined if they can't be had. */
export async function uncaughtErrors({ remote, devtools }: Session): Promise<string[] | undefined> {
  const { page } = remote;
  const firstLines = (messages: string[]): string[] => messages.map((text) => text.split('\n')[0]?.slice(0, 200) ?? '');
  if (keepsErrors(page)) {
    const errors = await page.pageErrors({ filter: 'since-navigation' });
    return firstLines(errors.map(({ message }) => message));
  }
  return devtools && firstLines(await remote.guard("reading the page's errors", () => replayErrors(page)));
}

/** That method came with the filter, in Playwright 1.59. Without the filter, earlier documents' errors are listed too. */
function keepsErrors(page: Page): boolean {
  return 'clearPageErrors' in page;
}

/** Chromium tells each new session of the errors that the document has thrown so far. */
async function replayErrors(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  const messages: string[] = [];
  session.on('Runtime.exceptionThrown', ({ exceptionDetails: { exception, text } }) => {
    messages.push(String(exception?.description ?? exception?.value ?? text).replace(/^\w*Error: /, ''));
  });
  await session.send('Runtime.enable');
  await session.detach();
  return messages;
}
