import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { loadDesign, scoreDesign } from 'playwright-design-gate';
import { openLibrary, scoreLibrary, TWO_WIDTHS, writeLibrary } from '../support/library.js';

const options = { widths: TWO_WIDTHS };
const TALL = '.wrap { min-height: 3000px; align-content: start } #pane { height: 60px; overflow: auto }';

const stateOf = (page: Page): Promise<unknown> =>
  page.evaluate(() => ({
    html: document.documentElement.outerHTML,
    globals: Object.keys(window),
    sheets: document.adoptedStyleSheets.length,
    size: [innerWidth, innerHeight],
    scroll: [scrollY, document.querySelector('#pane')?.scrollTop],
    focus: document.activeElement?.className,
    typed: document.querySelector('input')?.value,
    reducedMotion: matchMedia('(prefers-reduced-motion)').matches,
    button: getComputedStyle(document.querySelector('.go') as Element).backgroundColor,
  }));

test('leaves the page as it stood', async ({ page }) => {
  const html = `<div id="pane"><p>${'Shelf mark. '.repeat(200)}</p></div><script>window.loads = 1</script>`;
  const { design } = await openLibrary(page, {
    css: TALL,
    html,
    design: '## Motion\n\n- Respect `prefers-reduced-motion`.',
  });
  await page.setViewportSize({ width: 900, height: 600 });
  await page.fill('.field', 'half typed');
  await page.evaluate(() => [scrollTo(0, 120), document.querySelector('#pane')?.scrollTo(0, 90)]);
  await page.hover('.go');
  await expect(page.locator('.go')).toHaveCSS('background-color', 'rgb(94, 44, 123)');
  const before = await stateOf(page);

  expect((await scoreDesign(page, design, { ...options, accessibility: true })).widths).toEqual(TWO_WIDTHS);
  await expect.poll(() => stateOf(page)).toEqual(before);
});

test('restores the viewport when it runs out of time', async ({ page }) => {
  const { design } = await openLibrary(page);
  const widths = Array.from({ length: 64 }, (_, index) => 300 + index * 20);
  await expect(scoreDesign(page, await loadDesign(design), { widths, timeout: 600 })).rejects.toThrow(
    'Timeout 600ms exceeded',
  );
  expect(await page.evaluate(() => innerWidth)).toBe(1280);
});

test('works under a strict content security policy, and names the served file', async ({ page }) => {
  const { folder, design } = writeLibrary({ css: '.intro { color: #0f8a4f }' });
  const server = createServer(({ url = '' }, response) => {
    const isCss = url.endsWith('.css');
    response.writeHead(200, {
      'content-type': isCss ? 'text/css' : 'text/html',
      'content-security-policy': "default-src 'self'",
    });
    response.end(readFileSync(join(folder, isCss ? basename(url) : 'index.html')));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.hover('.go');
    const { gaps } = await scoreDesign(page, design, options);
    expect(gaps).toMatchObject([
      { current: '#0f8a4f', occurrences: [{ source: { file: expect.stringMatching(/page\.css$/), line: 20 } }] },
    ]);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

test('a menu that a resize closes is judged at the width it was open at', async ({ page }) => {
  const html = `<p id="menu" style="color: #0f8a4f">Your loans</p><script>onresize = () => document.querySelector('#menu')?.remove()</script>`;
  const { design } = await openLibrary(page, { html });
  const { widths, gaps, unchecked } = await scoreDesign(page.locator('#menu'), design, { widths: [375, 768] });
  expect(widths).toEqual([1280]);
  expect(gaps).toMatchObject([{ current: '#0f8a4f', occurrences: [{ selector: expect.stringContaining('#menu') }] }]);
  expect(unchecked).toContainEqual({ what: "locator('#menu') at 375, 768px", why: 'it is gone or hidden there' });
});

test('a Locator is judged alone, inside a frame too', async ({ page }) => {
  const html = `<iframe srcdoc="<p style='color: #0f8a4f'>Map</p>"></iframe>`;
  const { design } = await openLibrary(page, { html, css: '.intro { color: #b00060; width: 900px }' });
  expect((await scoreDesign(page.locator('.shelf'), design, options)).gaps).toEqual([]);
  const { gaps } = await scoreDesign(page.frameLocator('iframe').locator('p'), design, options);
  expect(gaps.filter(({ criterion }) => criterion === 'colors').map(({ current }) => current)).toEqual(['#0f8a4f']);
});

test('a Locator that matches several elements or none is an error', async ({ page }) => {
  const { design } = await openLibrary(page);
  await expect(scoreDesign(page.locator('.tile'), design)).rejects.toThrow('resolved to 2 elements');
  await expect(scoreDesign(page.locator('#none'), design, { timeout: 300 })).rejects.toThrow(
    "waiting for locator('#none') to be visible",
  );
});

test('two checks at once take turns', async ({ page }) => {
  const { design } = await openLibrary(page, { css: '.tile { min-width: 420px }' });
  const [narrow, wide] = await Promise.all([375, 1440].map((width) => scoreDesign(page, design, { widths: [width] })));
  expect([narrow.pass, wide.pass, page.viewportSize()?.width]).toEqual([false, true, 1280]);
});

test('gives the same result every time, whatever is animating', async ({ page }) => {
  const css =
    '@keyframes pulse { to { color: #0f8a4f; margin-left: 50px } } .intro { animation: pulse 700ms infinite alternate } .tile { padding: 27px }';
  const first = await scoreLibrary(page, { css });
  for (let run = 0; run < 3; run++) expect(await scoreLibrary(page, { css })).toEqual(first);
  expect(first.gaps.map(({ id }) => id)).toEqual(['component-style/card/padding/27px']);
});

test('works while the clock is paused', async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  expect((await scoreLibrary(page, { html: '<script></script>' })).score).toBe(10);
});

test.describe('limits', () => {
  test('refuses a page of over 100,000 elements, but takes a part of it @slow', async ({ page }) => {
    const { design } = await openLibrary(page, { html: `<div hidden>${'<i></i>'.repeat(100_000)}</div>` });
    await expect(scoreDesign(page, design)).rejects.toThrow(/limit is 100,000\. Pass a Locator/);
    expect((await scoreDesign(page.locator('.shelf'), design, { widths: [1280] })).pass).toBe(true);
  });

  test('says so of a page that never stops moving', async ({ page }) => {
    const html =
      '<p id="n">0</p><script>(function tick() { n.textContent++; requestAnimationFrame(tick); })()</script>';
    const { unchecked } = await scoreLibrary(page, { html });
    expect(unchecked.map(({ why }) => why).join()).toContain('never stop moving');
  });

  test('gives up on a page that is frozen @slow', async ({ page }) => {
    const html = '<script>onresize = () => { for (const end = Date.now() + 6000; Date.now() < end; ); }</script>';
    await expect(scoreLibrary(page, { html }, { timeout: 2000 })).rejects.toThrow('Timeout 2000ms exceeded');
  });

  test('says so of a page that navigates during the check', async ({ page }) => {
    const html = `<script>onresize = () => { location.href = 'about:blank'; }</script>`;
    await expect(scoreLibrary(page, { html }, { widths: undefined })).rejects.toThrow(
      'The page navigated during the check',
    );
  });

  test('a design that says nothing about what is shown is an error', async ({ page }) => {
    await openLibrary(page);
    await expect(scoreDesign(page.locator('h1'), '---\nrounded:\n  sm: 4px\n---\n', options)).rejects.toThrow(
      'nothing to check',
    );
  });
});

test('a stylesheet that did not load is named', async ({ page }) => {
  const { pass, unchecked } = await scoreLibrary(page, { swap: [['href="page.css"', 'href="lost.css"']] });
  expect(pass).toBe(false);
  expect(unchecked).toContainEqual({
    what: expect.stringMatching(/^the stylesheet .*lost\.css$/),
    why: 'it failed to load',
  });
});
