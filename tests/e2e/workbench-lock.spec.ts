import { symlinkSync } from 'node:fs';
import { expect } from '@playwright/test';
import { listen } from '../../dist/workbench/server/listen.js';
import { SITE } from '../support/bakery.js';
import { test } from '../support/folder.js';
import { partsOf, SOON, send, startWorkbench } from '../support/workbench.js';

const UPGRADE = { connection: 'upgrade', upgrade: 'websocket' };
const TOUCH = JSON.stringify({ type: 'run', command: 'echo > touched.txt' });

/** What a browser holds once it has opened the printed address. */
async function enter(url: string) {
  const { origin, search } = new URL(url);
  const { headers } = await send(origin, `/${search}`);
  const cookies = headers['set-cookie'] ?? [];
  const [cookie = '', previewCookie = ''] = cookies.map((one) => one.split(';')[0]);
  const base = cookies[0]?.match(/Path=([^;]+)/)?.[1] ?? '';
  const preview = String(headers['content-security-policy']).match(/frame-src ([^;]+)/)?.[1] ?? '';
  return { origin, search, cookies, cookie, previewCookie, base, preview };
}

test('each guard refuses its request', async ({ folder }) => {
  const files = Object.fromEntries(Object.entries(SITE).map(([name, text]) => [`site/${name}`, text]));
  folder.write({ ...files, 'site/.env': 'hush', 'site/nohup.out': 'hush', 'outside/private.txt': 'hush' });
  folder.write({ 'site/.pdl/undone/tls.key.undone': 'hush' });
  symlinkSync(folder.path('outside'), folder.path('site/door'), 'junction');
  symlinkSync(folder.path('outside/private.txt'), folder.path('site/link.txt'));
  symlinkSync(folder.path('site/.env'), folder.path('site/plain.txt'));
  const workbench = await startWorkbench(folder, ['site', '--widths', '1280']);
  const { origin, search, cookies, cookie, previewCookie, base, preview } = await enter(workbench.url);
  const routes = ['', 'static/app.js', 'events', 'files', 'file?name=app.css'].map((route) => base + route);
  const statuses = async (headers: Record<string, string>): Promise<unknown[]> => {
    const answers = [
      ...routes.map((route) => send(origin, route, headers)),
      send(origin, `${base}action`, { origin, ...headers }, TOUCH),
    ];
    return [...new Set((await Promise.all(answers)).map(({ status }) => status))];
  };

  await test.step('the token', async () => {
    for (const one of cookies) expect(one).toMatch(/; HttpOnly; SameSite=Strict$/);
    expect(base).toMatch(/^\/[0-9a-f]{32}\/$/);
    for (const route of routes) expect((await send(origin, route, { cookie })).status).toBe(200);
    for (const path of ['/', '/?token=', `/?token=${'0'.repeat(32)}`, `${base}files${search}`])
      expect(await send(origin, path)).toMatchObject({ status: 401, body: expect.not.stringContaining(base) });
    for (const wrong of ['', `${cookie}0`, previewCookie]) expect(await statuses({ cookie: wrong })).toEqual([401]);
  });

  await test.step('Host and Origin', async () => {
    const host = `elsewhere.test:${new URL(origin).port}`;
    expect(await statuses({ cookie, host, origin: `http://${host}` })).toEqual([403]);
    expect((await send(origin, `/${search}`, { host })).status).toBe(403);
    for (const other of [preview, 'null', 'http://elsewhere.test'])
      expect(await statuses({ cookie, origin: other })).toEqual([403]);
    expect(await statuses({ cookie, 'sec-fetch-site': 'same-site' })).toEqual([403]);
    expect((await send(origin, `${base}action`, { cookie }, TOUCH)).status).toBe(403);
    expect((await send(origin, `${base}events`, { ...UPGRADE, cookie, origin: preview })).status).toBe(403);
  });

  await test.step('the preview', async () => {
    const own = { cookie: previewCookie };
    expect((await send(preview, '/app.css', own)).status).toBe(200);
    expect((await send(preview, '/app.css')).status).toBe(401);
    expect((await send(preview, '/app.css', { ...own, host: 'elsewhere.test' })).status).toBe(403);
    expect((await send(preview, '/app.css', { ...own, origin: 'http://elsewhere.test' })).status).toBe(403);
    expect((await send(preview, `${base}files`, { cookie: `${cookie}; ${previewCookie}` })).status).toBe(404);
    const itself = await send(
      origin,
      `${base}action`,
      { cookie, origin },
      JSON.stringify({ type: 'visit', address: origin }),
    );
    expect(itself).toMatchObject({ status: 409, body: 'That is the workbench itself.' });
  });

  await test.step('files outside the folder, and secrets', async () => {
    const outside = ['../outside/private.txt', folder.path('outside/private.txt'), 'door/private.txt', 'link.txt'];
    for (const name of [...outside, '.env', 'plain.txt', 'nohup.out', '.pdl/undone/tls.key.undone', 'app.css\0']) {
      const encoded = encodeURIComponent(name);
      expect((await send(origin, `${base}file?name=${encoded}`, { cookie })).status, name).toBe(404);
      expect((await send(origin, `${base}static/${encoded}`, { cookie })).status, name).toBe(404);
      expect((await send(preview, `/${encoded}`, { cookie: previewCookie })).status, name).toBe(404);
    }
    expect(JSON.parse((await send(origin, `${base}files`, { cookie })).body)).toEqual([
      'DESIGN.md',
      'app.css',
      'index.html',
    ]);
  });

  await test.step('the size and shape of a request', async () => {
    const post = async (body: string, more = {}): Promise<unknown> =>
      (await send(origin, `${base}action`, { cookie, origin, ...more }, body)).status;
    expect(await post('', { 'content-length': '300000' })).toBe(413);
    expect(await post(TOUCH.padEnd(263_000), { 'transfer-encoding': 'chunked' })).toBe(413);
    expect(await post('{')).toBe(400);
    expect(await post('{"type":"run"}')).toBe(400);
    expect(folder.has('site/touched.txt')).toBe(false);
    expect(await post(TOUCH)).toBe(204);
    await expect.poll(() => folder.has('site/touched.txt'), SOON).toBe(true);
  });
  await workbench.stop();
});

test("a dev server's page can neither call the API nor get the token @slow", async ({ page, folder }) => {
  folder.write(SITE);
  const heard: string[] = [];
  const dev = await listen(0, false);
  const devOrigin = `http://127.0.0.1:${dev.port}`;
  dev.server.on('request', ({ url, rawHeaders }, response) => {
    heard.push([url, ...rawHeaders].join(' '));
    const isSheet = url === '/app.css';
    const headers = {
      'content-type': isSheet ? 'text/css' : 'text/html',
      'x-frame-options': 'DENY',
      'set-cookie': 'session=mine',
    };
    if (url === '/old') response.writeHead(302, { location: `${devOrigin}/new` }).end();
    else response.writeHead(200, headers).end(SITE[isSheet ? 'app.css' : 'index.html']);
  });
  dev.server.on('upgrade', ({ rawHeaders }, socket) => {
    heard.push(['socket', ...rawHeaders].join(' '));
    socket.end('HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n');
  });
  const workbench = await startWorkbench(folder, ['--url', `${devOrigin}/old`, '--widths', '1280']);
  const { origin, search, cookie, previewCookie, base, preview } = await enter(workbench.url);
  const { frame, region } = partsOf(page);
  await page.goto(workbench.url);
  await expect(page.getByLabel('Address')).toHaveValue(`${devOrigin}/new`, SOON);
  await expect(page.getByRole('button', { name: 'Gap 1' })).toBeVisible(SOON);
  await expect(region('Gaps')).toContainText('#1d4ed8');

  // The page is even told our path here, which it has no way to learn.
  const answers: number[] = [];
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  session.on('Network.responseReceivedExtraInfo', ({ statusCode }) => answers.push(statusCode));
  const seen = await frame.locator('body').evaluate(
    async (_, { api, body, devOrigin }) => {
      const tried = async (work: () => unknown): Promise<unknown> => (async () => work())().catch(() => 'refused');
      const credentials = 'include';
      await tried(() => fetch(`${api}action`, { method: 'POST', mode: 'no-cors', credentials, body }));
      await tried(() => fetch(devOrigin, { mode: 'no-cors', credentials }));
      return {
        files: await tried(() => fetch(`${api}files`, { credentials }).then((response) => response.text())),
        address: await tried(() => parent.location.href),
        cookie: document.cookie,
        referrer: document.referrer,
      };
    },
    { api: origin + base, body: TOUCH, devOrigin },
  );
  expect(seen).toEqual({
    files: 'refused',
    address: 'refused',
    cookie: 'session=mine',
    referrer: expect.not.stringContaining(base),
  });
  await expect.poll(() => answers).toContain(403);
  expect(folder.has('touched.txt')).toBe(false);

  const socket = { ...UPGRADE, cookie: `${previewCookie}; ${cookie}; session=mine`, origin: preview };
  expect((await send(preview, '/', socket)).status).toBe(101);
  for (const wrong of [{ cookie: '' }, { origin }, { host: 'elsewhere.test' }])
    expect((await send(preview, '/', { ...socket, ...wrong })).status).toBe(403);
  expect(heard.filter((line) => line.startsWith('socket'))).toEqual([expect.stringContaining('session=mine')]);
  for (const secret of [search.slice('?token='.length), base]) expect(heard.join('\n')).not.toContain(secret);
  await workbench.stop();
  dev.close();
});

test('--public warns, keeps the token and requires the same origin', async ({ folder }) => {
  folder.write(SITE);
  const workbench = await startWorkbench(folder, ['--public', '--widths', '1280']);
  const { origin, cookie, base, preview } = await enter(workbench.url);
  const host = `studio.test:${new URL(origin).port}`;
  const post = async (headers: Record<string, string>): Promise<unknown> =>
    (await send(origin, `${base}action`, { host, ...headers }, '{"type":"stop-agent"}')).status;

  expect(await post({ cookie, origin: `http://${host}` })).toBe(204);
  expect(await post({ origin: `http://${host}` })).toBe(401);
  expect(await post({ cookie, origin: 'http://studio.test' })).toBe(403);
  expect(await post({ cookie })).toBe(403);
  expect((await send(preview, '/', { host: 'studio.test' })).status).toBe(401);
  expect((await workbench.stop()).stderr).toContain('WARNING  --public');
});

test('without --public it listens on loopback alone, and a port in use is refused', async () => {
  const listener = await listen(0, false);
  expect(listener.server.address()).toMatchObject({ address: '127.0.0.1' });
  await expect(listen(listener.port, false)).rejects.toThrow(`Port ${listener.port} is in use`);
  listener.close();
});
