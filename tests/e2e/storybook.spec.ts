import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { Login } from '../../dist/run/login.js';
import { readStorybook } from '../../dist/run/storybook/stories.js';
import { WarmBrowser } from '../../dist/run/warm-browser.js';
import { CSS, DESIGN, DRIFTED_CSS } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { test } from '../support/folder.js';
import { serve } from '../support/loopback.js';

/** What a Storybook's preview does as far as a check can see: it draws late, and shows an error in a story's place. */
const PREVIEW = `<!doctype html><link rel="stylesheet" href="./app.css">
  <style>#storybook-root { padding: 7px } :not(.sb-show-errordisplay) > .sb-errordisplay { display: none }</style>
  <div class="sb-errordisplay sb-wrapper"><h1 id="error-message"></h1></div><div id="storybook-root"></div>
  <script>
    const currentRender = { phase: 'rendering' };
    window.__STORYBOOK_PREVIEW__ = { currentRender };
    const root = document.querySelector('#storybook-root');
    const stories = {
      button: () => (root.innerHTML = '<button>Order</button>'),
      dialog: () => document.body.insertAdjacentHTML('beforeend', '<div><button>Close</button></div>'),
      broken() {
        document.body.className = 'sb-show-errordisplay';
        document.querySelector('#error-message').textContent = 'No flour';
      },
    };
    setTimeout(() => {
      stories[new URLSearchParams(location.search).get('id')]();
      currentRender.phase = 'finished';
    }, 700);
  </script>`;

function indexOf(...ids: string[]): string {
  const entries = [
    ...ids.map((id) => ({ id, type: 'story' })),
    { id: 'docs', type: 'docs' },
    { id: 'clicks', type: 'story', subtype: 'test' },
    { id: 'draft', type: 'story', tags: ['dev', 'no-design-gate'] },
  ].map((entry) => [entry.id, { title: 'Shop', name: entry.id, ...entry }]);
  return JSON.stringify({ v: 5, entries: Object.fromEntries(entries) });
}

const BUILT = { 'DESIGN.md': DESIGN, 'built/iframe.html': PREVIEW, 'built/app.css': DRIFTED_CSS };
const STORIES = ['--storybook', 'built', '--widths', '1280'];

test('every story is a page, each cause is given once, and one that fails stops no other @slow', async ({ folder }) => {
  folder.write({ ...BUILT, 'built/index.json': indexOf('broken', 'button', 'dialog') });
  const { exitCode, stdout } = await cli(folder, ['check', ...STORIES]);
  expect([exitCode, stdout.match(/#1d4ed8 → #7c2d12/g)?.length]).toEqual([1, 1]);
  expect(stdout).toContain('on Shop › button, Shop › dialog');
  expect(stdout).toContain('the story failed: No flour');
  expect(stdout).toContain('no-design-gate left out 1');
  expect(stdout).not.toContain('7px');
});

test('each story has a baseline, a new one starts without, and the loop mends them all @slow', async ({ folder }) => {
  folder.write({ ...BUILT, 'built/index.json': indexOf('button') });
  expect((await cli(folder, ['check', ...STORIES, '--update-snapshots'])).stdout).toContain('Wrote design-baselines/');
  expect(readdirSync(folder.path('design-baselines'))).toEqual([expect.stringMatching(/^button-\w+\.design\.json$/)]);

  folder.write({ 'built/index.json': indexOf('button', 'dialog') });
  const { pages } = JSON.parse((await cli(folder, ['check', ...STORIES, '--baseline', '--json'])).stdout);
  expect(pages).toMatchObject([
    { page: 'Shop › button', pass: true },
    { page: 'Shop › dialog', pass: false, baseline: { missing: true } },
  ]);

  const mended = await cli(folder, ['loop', ...STORIES, '--implementer', 'tokens', '--editable', 'built/app.css']);
  expect([mended.exitCode, folder.read('built/app.css')]).toEqual([0, CSS]);
});

test('a running Storybook is read behind its login, and what is none is refused', async ({ folder }) => {
  const server = await serve(({ url, headers }, response) => {
    if (url !== '/ui/index.json') return response.writeHead(200, { 'content-type': 'text/html' }).end('<p>An app');
    response.writeHead(headers.key ? 200 : 401, { 'content-type': 'application/json' }).end(indexOf('button'));
  });
  const browser = new WarmBrowser();
  const how = { timeout: 30_000, login: new Login({ headers: { key: 'k' } }, folder.root) };
  try {
    expect(await readStorybook(`${server.origin}/ui/index.html?path=/story/button`, browser, how)).toEqual({
      name: `${server.origin}/ui/`,
      stories: [
        { id: 'button', title: 'Shop › button', url: `${server.origin}/ui/iframe.html?id=button&viewMode=story` },
      ],
      skipped: 1,
    });
    await expect(readStorybook(server.origin, browser, how)).rejects.toThrow('is not that of Storybook 7 or later');
    await expect(readStorybook(folder.root, browser, how)).rejects.toThrow('There is no index.json');
  } finally {
    server.close();
    await browser.close();
  }
});
