import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import type { LoopOptions } from '../../dist/refine/options.js';
import { Watch } from '../../dist/watch/watch.js';
import { watchedPage } from '../../dist/watch/watched-page.js';
import { CSS, DESIGN, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { agentHasStarted, expectAgentGone, HANGING_AGENT } from '../support/child.js';
import { Events } from '../support/events.js';
import { type Folder, test } from '../support/folder.js';

let watch: Watch;

test.afterEach(() => watch.close());

async function startWatch(folder: Folder, target: string, loop: LoopOptions = {}): Promise<Events> {
  folder.write(SITE);
  const events = new Events();
  const options = { ...loop, editable: ['app.css'], ci: true };
  watch = new Watch(
    await watchedPage({ root: folder.root, target, match: { widths: [1280] }, loop: options }),
    events.add,
  );
  await watch.start();
  return events;
}

test('each save gets a verdict, a broken one its error, and a round mends the page', async ({ folder }) => {
  const events = await startWatch(folder, 'index.html', { implementer: 'tokens' });
  expect(await events.next('verdict')).toMatchObject({ opened: [{ current: '#1d4ed8' }] });

  folder.write({ 'DESIGN.md': '' });
  expect(await events.next('error')).toMatchObject({ changed: ['DESIGN.md'], message: 'DESIGN.md is empty.' });
  folder.write({
    'DESIGN.md': DESIGN.replace('#7c2d12', '#14532d'),
    'index.html': `${SITE['index.html'].replace('<p>', '<p>Fresh from the oven.'.repeat(4))}<script>oops()</script>`,
  });
  expect(await events.next('verdict')).toMatchObject({ problems: [expect.stringContaining('oops is not defined')] });
  expect(watch.latest?.pages[0]?.result.gaps).toMatchObject([{ target: '#14532d' }]);
  expect([folder.read('app.css'), folder.has('.pdl')]).toEqual([DRIFTED_CSS, false]);

  await watch.refine(1);
  expect(await events.next('refined')).toMatchObject({ outcome: { state: 'APPROVED', edited: ['app.css'] } });
  const { closed, pages } = await events.next('verdict');
  expect(closed).toMatchObject([{ current: '#1d4ed8' }]);
  expect(pages[0]?.change).toBeGreaterThan(0);
  expect(folder.read('app.css')).toBe(CSS.replace('#7c2d12', '#14532d'));
});

test('a round that is stopped leaves the files as they were', async ({ folder }) => {
  folder.write({ 'agent.cjs': HANGING_AGENT });
  const events = await startWatch(folder, 'index.html', { implementer: { command: [process.execPath, 'agent.cjs'] } });
  void watch.refine(1);
  await agentHasStarted(folder);
  await watch.stopRefining();
  await events.next('refined');
  expect(await events.next('verdict')).toMatchObject({ opened: [], closed: [] });
  expect(folder.read('app.css')).toBe(DRIFTED_CSS);
  await expectAgentGone(folder);
});

test('a server that comes up late is noticed, and its cache headers hide no save', async ({ folder }) => {
  const server = createServer(({ url }, response) => {
    const [name, type] = url === '/app.css' ? ['app.css', 'text/css'] : ['index.html', 'text/html'];
    response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=3600' }).end(folder.read(name));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');

  const events = await startWatch(folder, `http://127.0.0.1:${port}/`);
  expect((await events.next('error')).message).toContain('its server is running');
  server.listen(port, '127.0.0.1');
  try {
    expect((await events.next('verdict')).pages[0]?.result.pass).toBe(false);
    folder.write({ 'app.css': CSS });
    expect((await events.next('verdict')).pages[0]?.result.pass).toBe(true);
  } finally {
    server.close().closeAllConnections();
  }
});
