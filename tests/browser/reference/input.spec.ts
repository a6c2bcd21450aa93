import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { strToU8, zipSync } from 'fflate';
import { expect, scoreDesign } from 'playwright-design-gate';
import { bakery, test } from '../../support/mockup.js';

/** A prototype that draws itself from a file beside it. */
const EXPORT = {
  'bakery/README.md': 'Read `bakery/project/Home page.dc.html` first.',
  'bakery/project/About.html': '<h1>About the mill</h1>',
  'bakery/project/Home page.dc.html': '<!doctype html><meta charset="utf-8"><body><script src="support.js"></script>',
  'bakery/project/support.js': "fetch('body.txt').then(async (r) => { document.body.innerHTML = await r.text() })",
  'bakery/project/body.txt': bakery(),
};

function zipOf(files: Record<string, string>): Buffer {
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));
}

test.use({ extraHTTPHeaders: { 'x-site-token': 'for-the-site-alone' } });

test('an export is rendered with its scripts, from a zip or a folder', async ({ page, folder }) => {
  folder.write({ ...EXPORT, 'export.zip': zipOf(EXPORT) });
  await page.setContent(bakery());
  for (const reference of ['export.zip', 'bakery'])
    expect(await scoreDesign(page, { reference, widths: [1280] })).toMatchObject({ score: 10, gaps: [] });
  const { gaps } = await scoreDesign(page, { reference: 'export.zip#About.html', widths: [1280] });
  expect(gaps.map(({ target }) => target).join()).toContain('About the mill');
});

test("a URL gets none of the site's headers, and is refused if it is down or an error", async ({ page, folder: _ }) => {
  const received: IncomingHttpHeaders[] = [];
  const server = createServer(({ url, headers }, response) => {
    received.push(headers);
    response.writeHead(url === '/' ? 200 : 500, { 'content-type': 'text/html' }).end(bakery());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const score = (path: string) => scoreDesign(page, { reference: origin + path, widths: [1280] });
  await page.setContent(bakery());
  try {
    expect((await score('/')).score).toBe(10);
    expect(JSON.stringify(received)).not.toContain('for-the-site-alone');
    await expect(score('/broken?key=secret')).rejects.toThrow(`${origin}/broken answered with status 500.`);
  } finally {
    server.closeAllConnections();
    await once(server.close(), 'close');
  }
  await expect(score('/?key=secret')).rejects.toThrow(
    /Could not open the reference \S+\/: net::ERR_CONNECTION_REFUSED\.$/,
  );
});

test('a bad file is refused with the cause', async ({ page, folder }) => {
  await page.setContent(bakery());
  const png = await page.screenshot({ clip: { x: 0, y: 0, width: 400, height: 100 } });
  const huge = Buffer.from(png);
  huge.writeUInt32BE(1_000_000, 20);
  const bomb = zipOf({ 'index.html': randomBytes(400_000).toString('hex') });
  // The size that its directory states.
  bomb.writeUInt32LE(300 * 2 ** 20, bomb.lastIndexOf('PK\x01\x02') + 24);
  const cases: [name: string, content: string | Buffer | undefined, cause: RegExp][] = [
    ['gone.html', undefined, /gone\.html does not exist/],
    ['empty.html', '', /empty\.html can't be used\. It shows no text/],
    ['design.pdf', '%PDF', /Give an HTML file, a PNG/],
    ['photo.png', 'JFIF', /is not a PNG/],
    ['cut.png', png.subarray(0, png.length / 2), /damaged PNG/],
    ['huge.png', huge, /400×1000000, and the limit is 64 megapixels/],
    ['cut.zip', zipOf(EXPORT).subarray(0, 200), /not a zip that can be read/],
    ['bomb.zip', bomb, /unpacks to over 250 MB/],
    [
      'slip.zip',
      zipOf({ 'index.html': bakery(), 'a/../../out.txt': '' }),
      /leaves its folder: "a\/\.\.\/\.\.\/out\.txt"/,
    ],
    ['two.zip', zipOf({ 'a.html': '', 'b.html': '' }), /several pages.*"two\.zip#a\.html"/],
  ];
  for (const [reference, content, cause] of cases) {
    if (content !== undefined) folder.write({ [reference]: content });
    await expect.soft(scoreDesign(page, { reference, widths: [1280] })).rejects.toThrow(cause);
  }
  await expect(scoreDesign(page, 'mockup.html')).rejects.toThrow('Give it as the option "reference"');
});
