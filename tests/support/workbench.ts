import { once } from 'node:events';
import { type IncomingHttpHeaders, request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, type Locator, type Page } from '@playwright/test';
import { cli, REPOSITORY } from './child.js';
import type { Folder } from './folder.js';

export const SOON = { timeout: 60_000 };
export const STAND_IN = ['--claude', join(REPOSITORY, 'tests/support/claude-stand-in.mjs')];

export interface Started {
  child: ReturnType<typeof cli>;
  /** As printed. */
  url: string;
  /** Presses Ctrl-C. */
  stop(): ReturnType<typeof cli>;
}

export async function startWorkbench(folder: Folder, args: string[], env?: Record<string, string>): Promise<Started> {
  const child = cli(folder, ['workbench', ...args], env);
  const ended = child.then(({ all }) => [all]);
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  expect(line).toMatch(/^Workbench {2}http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const stop = (): ReturnType<typeof cli> => {
    child.kill('SIGINT');
    return child;
  };
  return { child, url: line.split(' ').at(-1), stop };
}

/** The parts of the page, by their accessible names. */
export function partsOf(page: Page) {
  const region = (name: string): Locator => page.getByRole('region', { name, exact: true });
  const chat = page.getByRole('complementary', { name: 'Chat' });
  const button = (name: string | RegExp, scope: Locator | Page = page): Locator =>
    scope.getByRole('button', { name, exact: true });
  return {
    region,
    chat,
    button,
    frame: page.frameLocator('iframe'),
    open: (view: string) => page.getByRole('navigation').getByRole('button', { name: view }).click(),
    async type(label: string, value: string): Promise<void> {
      await page.getByRole('textbox', { name: label, exact: true }).fill(value);
      await page.keyboard.press('Enter');
    },
    async say(value: string): Promise<void> {
      await chat.getByLabel('Message').fill(value);
      await button('Send', chat).click(SOON);
      await expect(chat.getByLabel('Message')).toHaveValue('');
    },
  };
}

export interface Answer {
  status?: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Unlike `fetch`, it sends the path and the headers as they are given. With a body it is a POST. */
export function send(
  origin: string,
  path: string,
  headers: Record<string, string> = {},
  body?: string,
): Promise<Answer> {
  const method = body === undefined ? 'GET' : 'POST';
  return new Promise((resolve, reject) => {
    request(origin, { path, method, headers, agent: false })
      .on('response', async (response) => {
        const isEndless = response.headers['content-type'] === 'text/event-stream';
        const content = isEndless ? String((await once(response, 'data'))[0]) : await text(response);
        response.destroy();
        resolve({ status: response.statusCode, headers: response.headers, body: content });
      })
      .on('upgrade', (response, socket) => {
        socket.destroy();
        resolve({ status: response.statusCode, headers: response.headers, body: '' });
      })
      .on('error', reject)
      .end(body);
  });
}
