import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { cli } from '../support/child.js';
import { test as base } from '../support/folder.js';

const LAGOON = '# Lagoon\n\n## Colors\n\n- Primary: #117788\n';

const test = base.extend<{ daemon: { url: string; requests: string[] } }>({
  daemon: async ({ folder: _ }, use) => {
    const answers = new Map<string, object>([
      [
        '/api/design-systems',
        { designSystems: [{ id: 'lagoon', title: 'Lagoon', category: 'Travel', summary: 'Shallow water' }] },
      ],
      ['/api/design-systems/lagoon', { id: 'lagoon', body: LAGOON }],
    ]);
    const requests: string[] = [];
    const server = createServer(({ url = '' }, response) => {
      requests.push(url);
      response.writeHead(answers.has(url) ? 200 : 404).end(JSON.stringify(answers.get(url) ?? { error: 'not found' }));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests });
    server.close();
  },
});

test('lists and searches the systems', async ({ folder }) => {
  folder.write({
    'design-systems/house.md': '---\ndescription: Our own quixotic look\ncolors:\n  ink: "#111111"\n---\n',
  });
  const all: { from: string }[] = JSON.parse((await cli(folder, ['systems', '--json'])).stdout);
  expect(all.filter(({ from }) => from === 'getdesign')).toHaveLength(76);
  expect((await cli(folder, ['systems', 'QUIXOTIC', 'own'])).stdout).toMatch(/^house +project +Our own quixotic look$/);
});

test('add copies a system with its token file, and replaces nothing unless told to', async ({ folder }) => {
  folder.write({
    'design-systems/house/DESIGN.md': LAGOON,
    'design-systems/house/tokens.css': ':root { --ink: #111 }',
    'tokens.css': 'mine',
  });
  expect(await cli(folder, ['systems', 'add', 'house'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('tokens.css already exists'),
  });
  expect([folder.has('DESIGN.md'), folder.read('tokens.css')]).toEqual([false, 'mine']);

  await cli(folder, ['systems', 'add', 'house', '--to', 'web']);
  expect([folder.read('web/DESIGN.md'), folder.has('web/tokens.css')]).toEqual([LAGOON, true]);
  await cli(folder, ['systems', 'add', 'house', '--force']);
  expect(folder.read('tokens.css')).toContain('--ink');
  expect((await cli(folder, ['systems', 'add', 'house', '--to', 'tokens.css'])).stderr).toContain(
    "Can't write to the folder",
  );
});

test("a daemon's systems are listed, read and copied @slow", async ({ folder, daemon }) => {
  const env = { OD_DAEMON_URL: daemon.url };
  expect((await cli(folder, ['systems', 'shallow', '--daemon', daemon.url])).stdout).toMatch(/lagoon +daemon/);
  expect((await cli(folder, ['tokens', 'lagoon'], env)).stdout).toContain('#117788');
  expect((await cli(folder, ['tokens', 'lagon'], env)).stderr).toContain('Did you mean "lagoon"');
  await cli(folder, ['systems', 'add', 'lagoon', '--daemon', daemon.url]);
  expect(folder.read('DESIGN.md')).toBe(LAGOON);
});

test('a test never contacts the daemon', async ({ folder, daemon }) => {
  const { stderr } = await cli(folder, ['tokens', 'lagoon'], { OD_DAEMON_URL: daemon.url, TEST_WORKER_INDEX: '0' });
  expect(stderr).toContain('systems add');
  expect(daemon.requests).toEqual([]);
});

test('an address with no daemon behind it is named', async ({ folder, daemon }) => {
  expect(await cli(folder, ['systems', '--daemon', `${daemon.url}/other`])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is no open-design daemon'),
  });
});
