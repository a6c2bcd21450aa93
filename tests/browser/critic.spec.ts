import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, mergeTests } from '@playwright/test';
import { PNG } from 'pngjs';
import { check } from '../../dist/check/check.js';
import { formatResult } from '../../dist/report/summary.js';
import { launchSealed } from '../../dist/run/launch.js';
import { BODY, CSS, DESIGN } from '../support/bakery.js';
import { BRIEF, NO_REMARKS, sheet, taskOf } from '../support/critic.js';
import { test as withFolder } from '../support/folder.js';
import { imagesIn, textIn, test as withApi } from '../support/messages-server.js';

const test = mergeTests(withApi, withFolder);
const QUIET = { critic: { launchSealed, host: { say() {} } } };
const widths = [1280];

function hasColor(png: Buffer, color: number[]): boolean {
  return PNG.sync.read(png).data.includes(Buffer.from([...color, 255]));
}

test('the critic sees the page and its states, no code, and moves no number', async ({ page, api, folder }) => {
  const hidden = '<aside style="background: #ff00ff">Card 4242</aside><!-- a comment -->';
  await page.setContent(`<style>${CSS} button:hover { background: #292524; color: #7c2d12 }</style>${BODY}${hidden}`);
  const options = { widths, exclude: ['aside'], accessibility: true, failOn: 'score' };
  const plain = await check(page, DESIGN, options, folder.root);
  expect([plain.pass, api.requests, folder.has('design-record')]).toEqual([true, [], false]);

  const markup = await page.content();
  api.always(sheet(3, ['high', 'hierarchy', 'Nothing leads.']));
  const result = await check(page, DESIGN, { ...options, critic: 'review' }, folder.root, QUIET);
  expect(result).toEqual({ ...plain, pass: false, tier: 'ITERATE', critic: expect.objectContaining({ calls: 3 }) });
  expect(formatResult(result, 'score')).toMatch(
    /meets the gate of 9\.0\. The critic objects.*high +hierarchy: Nothing leads/s,
  );
  expect(folder.read(result.critic?.record ?? '')).toMatch(/\| objected \| axe: \d+ serious/);
  expect([await page.content(), page.viewportSize()?.width]).toEqual([markup, 1280]);

  const [desktop, hover, focus, phone] = api.requests.slice(0, 1).flatMap(imagesIn) as [Buffer, Buffer, Buffer, Buffer];
  expect([desktop, phone].map((png) => PNG.sync.read(png).width)).toEqual([1280, 375]);
  expect([hover.equals(desktop), focus.equals(desktop), focus.equals(hover)]).toEqual([false, false, false]);
  expect(api.requests.flatMap(imagesIn).some((png) => hasColor(png, [255, 0, 255]))).toBe(false);
  expect(api.requests.map(textIn).join()).not.toMatch(/<button|background:|4242|a comment|Bread at seven/);

  api.always({ json: NO_REMARKS });
  const button = await check(page.getByRole('button'), DESIGN, { widths, critic: 'spot' }, folder.root, QUIET);
  expect(button.critic?.status).toBe('approved');
  expect(
    api.requests
      .slice(-1)
      .flatMap(imagesIn)
      .map((png) => PNG.sync.read(png).width < 200),
  ).toEqual([true, true]);
});

test('a redesign renders its mock-ups with no script and no connection @slow', async ({ page, api, folder }) => {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await page.setContent(`<style>${CSS}</style>${BODY}`);
  const html = `<link rel=preconnect href=${origin}><body style="background: #008000"><h1>Rye</h1><img src=${origin}/a.png>
    <iframe src=${origin}/b></iframe><script>document.body.style.background = '#ff00ff'</script>`;
  api.always((request) => {
    if (taskOf(request) === 'review') return sheet(imagesIn(request).some((png) => hasColor(png, [0, 128, 0])) ? 8 : 5);
    return taskOf(request) === 'brief' ? BRIEF : { json: { name: 'Green', idea: 'All green.', html } };
  });
  const result = await check(page, DESIGN, { widths, critic: 'redesign' }, folder.root, QUIET);
  server.close();
  expect(connections).toBe(0);
  expect(result).toMatchObject({ pass: true, critic: { calls: 20, findings: [{ topic: 'redesign' }] } });
  expect(formatResult(result, 'blocker')).toMatch(/Direction "Green" +8\.0 → 8\.0 +\.pdl\/critic\/redesign\/.*\.html/);
});
