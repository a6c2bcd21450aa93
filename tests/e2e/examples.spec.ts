import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect } from '@playwright/test';
import { installInto } from '../../scripts/scratch-install.mjs';
import { playwright } from '../support/child.js';
import { copyExample } from '../support/examples.js';
import { test } from '../support/folder.js';

test('the loop reaches APPROVED on the Vite example, with its dev server and four workers @slow', async ({
  folder,
}) => {
  test.slow();
  copyExample('vite-tailwind', folder);
  installInto(folder.root);
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');

  const { exitCode, all } = await playwright(folder, ['test'], { PORT: String(port) });
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/using 4 workers[\s\S]*APPROVED/);
  expect(folder.read('src/theme.css')).toMatch(/--color-primary: #0b5e6b;[\s\S]*@apply rounded-lg px-4 py-1/);
  expect(folder.read('src/components/Button.jsx')).toMatch(/bg-primary px-6 py-3 .* duration-150 /);
  expect(folder.read('src/components/Crossing.jsx')).toMatch(/rounded-2xl[\s\S]*"text-ink-muted"/);
  expect(folder.read('src/components/Harbour.jsx')).toContain('min-w-[min(420px,100%)]');
  expect(folder.read('src/App.jsx')).toMatch(/padding: 16, [\s\S]*"font-display text-3xl"/);
});
