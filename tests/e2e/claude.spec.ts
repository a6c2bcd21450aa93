import { expect } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { imagesIn, test, textIn } from '../support/messages-server.js';

const LOOP = ['loop', 'index.html', '--widths', '1280', '--editable', 'app.css', '--implementer', 'claude'];

test.beforeEach(({ folder }) => folder.write(SITE));

test('claude needs its key before any edit, and is not paid to change a value @slow', async ({ api, folder }) => {
  const blocked = await cli(folder, LOOP);
  expect([blocked.exitCode, folder.read('app.css')]).toEqual([3, DRIFTED_CSS]);
  expect(blocked.all).toContain('ANTHROPIC_API_KEY');
  expect([(await cli(folder, LOOP, api.env)).exitCode, folder.read('app.css'), api.requests]).toEqual([0, CSS, []]);
});

test('claude mends a page from the line at fault and a crop', async ({ api, folder }) => {
  const input = { path: 'app.css', old: '#1d4ed8', new: '#7c2d12' };
  api.reply({ tools: [{ name: 'edit_file', input }] }, { text: 'Done.' });
  const { exitCode } = await cli(folder, [...LOOP, '--no-tokens-first'], api.env);
  expect([exitCode, folder.read('app.css')]).toEqual([0, CSS]);
  expect(api.requests.map(textIn)[0]).toContain('5\tbutton { background: #1d4ed8; }');
  expect(api.requests.map(imagesIn)[0]).toHaveLength(1);
});
