import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from '@playwright/test';
import { PNG } from 'pngjs';
import { expect } from '../../dist/index.js';
import { type ReviewRequest, type ReviewResult, review } from '../../dist/review/review.js';
import { launchSealed } from '../../dist/run/launch.js';
import { REPOSITORY } from '../support/child.js';
import { sheet } from '../support/critic.js';
import { test as base, imagesIn, textIn } from '../support/messages-server.js';

type Run = (html: string, more?: Partial<ReviewRequest>) => Promise<ReviewResult>;

const test = base.extend<{ run: Run }, { sealed: Browser }>({
  sealed: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browser = await launchSealed();
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  run: ({ folder, sealed }, use) =>
    use(async (html, more) => {
      folder.write({ 'a.html': html });
      const bench = { root: folder.root, browser: async () => sealed, host: { say() {} } };
      return (await review({ file: 'a.html', ...more }, bench)).result;
    }),
});
test.describe.configure({ mode: 'default' });

const example = (name: string): string => readFileSync(join(REPOSITORY, `examples/artifacts/${name}.html`), 'utf8');
const rulesOf = ({ findings }: ReviewResult): string[] =>
  [...new Set(findings.map(({ id }) => id.split('/')[0] ?? ''))].sort();

test('no script runs and nothing reaches the network, not even a declared font host', async ({ run, sealed }) => {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `http://${host}`;
  try {
    const result = await run(
      `<!doctype html><meta http-equiv=refresh content="0;url=${url}/refresh">
      ${['preconnect', 'prefetch', 'stylesheet', 'icon'].map((rel) => `<link rel=${rel} href=${url}/${rel}>`).join('')}
      <style>@import "${url}/import"; @font-face { font-family: A; src: url(${url}/font) }
      body { font-family: A; background: url(${url}/background) }</style>
      <h1>Still here</h1><img src=${url}/img><iframe src=${url}/frame></iframe><video src=${url}/video></video>
      <object data=${url}/object></object><script src=${url}/script></script>
      <script>fetch('${url}/fetch'); document.body.style.width = '9999px'</script>`,
      { fontHosts: [host] },
    );
    expect(rulesOf(result)).toEqual(['resource', 'script']);
    // The browser itself is shut, whatever a page is allowed.
    const page = await sealed.newPage();
    await expect(page.goto(url)).rejects.toThrow('ERR_NAME_NOT_RESOLVED');
    await page.close();
    expect(connections).toBe(0);
    await fetch(url).catch(() => {});
    expect(connections).toBeGreaterThan(0);
  } finally {
    server.close();
  }
});

test('blank and overflow are reported for the screen that shows them', async ({ run }) => {
  const idsOf = async (html: string): Promise<string[]> =>
    (await run(`<!doctype html>${html}`)).findings.flatMap(({ id, source }) => (source === 'render' ? id : []));
  const app = '<body style="background: linear-gradient(red, blue)"><script>document.write("Hi")</script>';
  expect(await idsOf(app)).toEqual(['blank/desktop', 'blank/phone']);
  expect(await idsOf('<style>@media (width < 500px) { p { color: white } }</style><p>Hi')).toEqual(['blank/phone']);
  const fading = '<style>@keyframes in { from { opacity: 0 } } body { animation: in 1s 60s both }</style>';
  const wide = '<div style="overflow: auto"><p style="width: 900px">Scrolls</div><p id=wide style="width: 600px">Hi';
  expect(await idsOf(fading + wide)).toEqual(['overflow/phone/#wide']);
});

test('the examples are as their README says', async ({ run, folder }) => {
  const good = await run(example('repair-cafe.good'), { design: 'editorial' });
  expect(good).toMatchObject({ round: 1, status: 'continue', findings: [] });
  const widths = Object.values(good.screenshots).map((file) => PNG.sync.read(readFileSync(folder.path(file))).width);
  expect(widths).toEqual([1440, 390]);
  const generic = await run(example('repair-cafe.generic'), { design: 'editorial' });
  expect(rulesOf(generic)).toEqual(['color', 'overflow', 'script', 'stock-font']);
  expect(rulesOf(await run(example('departures.generic'), { design: 'wayfinding' }))).toEqual(['stock-font']);
});

test('the critic sees no code, and neither its failure nor a stale token clears its finding', async ({ run, api }) => {
  const asked = { design: 'wayfinding', critic: 'review' } as const;
  api.always(sheet(4, ['high', 'fit', 'No pier is named.']));
  const first = await run('<h1 class=secret>Ferries</h1>', asked);
  expect(first).toMatchObject({ status: 'continue', findings: [{ source: 'critic', message: 'No pier is named.' }] });

  api.always({ stop: 'refusal' });
  const good = example('departures.good');
  const second = await run(good, { ...asked, findings: [], reviewToken: first.reviewToken });
  expect(second).toMatchObject({
    round: 2,
    status: 'continue',
    findings: first.findings,
    critic: { status: 'unavailable' },
  });
  expect(second.notes.join()).toMatch(/were ignored.*unavailable/);

  api.always(sheet(8));
  expect(await run(good, asked)).toMatchObject({ round: 2, status: 'shipped', findings: [], critic: { calls: 3 } });
  for (const request of api.requests) {
    expect(imagesIn(request).length).toBeGreaterThanOrEqual(2);
    expect(textIn(request)).toContain('Station signs');
    expect(textIn(request)).not.toMatch(/secret|<h1|No pier|\bround \d/i);
  }
});

test('the matcher takes a path, HTML or a page, and throws on bad input', async ({ folder, page, api }, info) => {
  folder.write({ 'a.html': '<p style="font-family: Lato">Hi', 'latin.html': Buffer.from('<p>é', 'latin1') });
  await expect(folder.path('a.html')).toBeSelfContainedDesign('editorial');
  expect(info.attachments.map(({ name }) => name)).toEqual(['review.json', 'desktop.png', 'phone.png']);
  await page.goto(pathToFileURL(folder.path('a.html')).href);
  await expect(expect(page).toBeSelfContainedDesign('editorial', { failOn: 'medium' })).rejects.toThrow(
    /a\.html:1 +Lato/,
  );

  api.always({ status: 401 });
  await expect(expect('<p>Hi').not.toBeSelfContainedDesign({ critic: 'spot' })).rejects.toThrow(
    'critic is unavailable',
  );
  await expect(expect(folder.path('latin.html')).not.toBeSelfContainedDesign()).rejects.toThrow('not UTF-8');
  await expect(expect('gone.html').not.toBeSelfContainedDesign()).rejects.toThrow('no file "gone.html"');
});
