import { expect } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { copyExample } from '../support/examples.js';
import { test } from '../support/folder.js';

test('loop brings the example to its mock-up, with no design @slow', async ({ folder }) => {
  copyExample('mockup', folder);
  const page = ['index.html', '--reference', 'mockup.html', '--widths', '375,1280', '--fail-on', 'major'];
  const { exitCode, stdout, all } = await cli(folder, [
    'loop',
    ...page,
    '--implementer',
    'tokens',
    '--editable',
    '*',
    '--json',
  ]);
  expect(exitCode, all).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ score: 10, loop: { state: 'APPROVED', edited: ['styles.css'] } });
  expect(JSON.parse(folder.read('.pdl/round-1/score.json')).gaps).toHaveLength(5);
  expect(folder.has('.pdl/round-1/reference-diff.png')).toBe(true);
});

test("an agent's edit to a file of the reference is undone @slow", async ({ folder }) => {
  folder.write({
    ...SITE,
    'mockup.html': SITE['index.html'].replace('app.css', 'mockup.css'),
    'mockup.css': CSS,
    'agent.cjs': "require('fs').copyFileSync('app.css', 'mockup.css')",
  });
  const page = ['index.html', '--reference', 'mockup.html', '--no-design', '--widths', '1280'];
  const agent = ['--command', `"${process.execPath}" agent.cjs`, '--editable', '*.css', '--rounds', '1'];
  const { exitCode, all } = await cli(folder, ['loop', ...page, ...agent]);
  expect([exitCode, folder.read('mockup.css'), folder.read('app.css')], all).toEqual([1, CSS, DRIFTED_CSS]);
  expect(all).toMatch(/mockup\.css/);
});
