import type { Browser, Page, ViewportSize } from '@playwright/test';

/** Answered from memory. */
const ADDRESS = 'http://artifact.invalid/';
/** `sandbox` also stops a `<meta>` refresh. */
const POLICY = "default-src data:; style-src data: 'unsafe-inline'; script-src 'none'; sandbox allow-same-origin";

/** Shows `html` with scripts off. It has no address on disk, so it can't reach a file either. */
export async function withSealedPage<Result>(
  browser: Browser,
  html: string,
  viewport: ViewportSize,
  timeout: number,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  // Within the test runner, whatever is not said here comes from the user's config.
  const screen = { viewport, deviceScaleFactor: 1, isMobile: false, hasTouch: false, colorScheme: 'light' } as const;
  const context = await browser.newContext({ ...screen, javaScriptEnabled: false, offline: true, bypassCSP: false });
  try {
    const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY };
    await context.route('**', (route) => route.abort('aborted'));
    await context.route(ADDRESS, (route) => route.fulfill({ body: html, headers }), { times: 1 });
    const page = await context.newPage();
    await page.goto(ADDRESS, { timeout });
    return await use(page);
  } finally {
    await context.close();
  }
}
