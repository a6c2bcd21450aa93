import { lint } from '@google/design.md/linter';
import { expect } from '@playwright/test';
import { loadDesign, scoreDesign } from '../../dist/index.js';
import { resolveOptions } from '../../dist/model/options.js';
import { captureForExtract } from '../../dist/sources/extract/capture.js';
import { BODY, CSS } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { test } from '../support/folder.js';
import { serve } from '../support/loopback.js';

const STYLE = `* { margin: 0; box-sizing: border-box }
body { background: #f4f9fb; color: #12303b; font: 400 17px/1.6 sans-serif; padding: 24px }
h1 { font: 800 44px/1.1 sans-serif } h2 { font: 600 24px/1.3 sans-serif }
main { display: grid; grid-template-columns: 1fr 1fr; gap: 24px }
article { background: #ffffff; border-radius: 16px; padding: 24px; box-shadow: 0 2px 8px #12303b33 }
button { background: #0b6e8a; color: #ffffff; font: inherit; border: 0; border-radius: 4px; padding: 12px 24px;
  transition: background-color 180ms ease-out }
button:hover { background: #084f63 }
@media (max-width: 700px) { main { grid-template-columns: 1fr } }`;

const card = (title: string, rest = ''): string =>
  `<article><h2>${title}</h2><p>Boats leave from the north pier on the hour.</p>${rest}<button>Book</button></article>`;

const PAGES: Record<string, string> = {
  '/': `<h1>Ferries</h1><main>${card('Day')}${card('Night', '<p style="color: #12303c">Cabins too.</p>')}</main>`,
  '/fares': `<h1>Fares</h1><main>${card('Single')}${card('Return', '<b style="color: #d400a0">new</b>')}</main>`,
};

test('two live pages give one short design, which they pass and another site fails @slow', async ({ folder, page }) => {
  const server = await serve(({ url = '' }, response) => {
    response.writeHead(url in PAGES ? 200 : 404, { 'content-type': 'text/html' });
    response.end(`<!doctype html><style>${STYLE}</style>${PAGES[url] ?? '<h1>Not found</h1>'}`);
  });
  const written = await cli(folder, ['extract', server.origin, `${server.origin}/fares`, '--json']);
  const missing = await cli(folder, ['extract', `${server.origin}/gone`, '--force']);
  server.close();
  expect(written.exitCode, written.all).toBe(0);
  expect([missing.exitCode, missing.stderr]).toEqual([2, expect.stringContaining('status 404')]);

  const text = folder.read('DESIGN.md');
  const design = await loadDesign(text);
  expect([lint(text).summary.errors, design.warnings]).toEqual([0, []]);
  expect(text.split('\n').length).toBeLessThan(100);
  const tokens = design.tokens.map(({ group, name, value }) => `${group === 'color' ? name : group} ${value}`);
  const colors = ['primary #0b6e8a', 'primary-hover #084f63', 'canvas #f4f9fb', 'ink #12303b'];
  const scales = ['fontSize 44px', 'spacing 24px', 'radius 16px', 'duration 180ms', 'breakpoint 700px'];
  expect(tokens).toEqual(expect.arrayContaining([...colors, ...scales, expect.stringMatching(/^shadow .*8px/)]));
  expect(text).toContain('button-primary-hover');
  expect(text).not.toMatch(/#12303c|#d400a0/);

  for (const { score, blockedBy } of JSON.parse(written.stdout).pages)
    expect([score >= 9, blockedBy]).toEqual([true, []]);
  await page.setContent(`<style>${STYLE}</style>${PAGES['/']}`);
  expect((await scoreDesign(page, design, { widths: [375, 1280] })).pass).toBe(true);
  await page.setContent(`<style>${CSS}</style>${BODY}`);
  expect((await scoreDesign(page, design, { widths: [1280] })).score).toBeLessThan(8);
});

test('what has no design is refused, and a design that is there stays @slow', async ({ folder, page }) => {
  const closed = await serve(() => {});
  closed.close();
  folder.write({ 'DESIGN.md': 'mine', 'index.html': BODY, 'notes.txt': 'Some words.' });
  const cases: [string[], RegExp][] = [
    [['index.html'], /DESIGN\.md already exists/],
    [[closed.origin, '--force'], /Could not open .*CONNECTION_REFUSED/],
    [[], /one or more pages/],
  ];
  for (const [args, cause] of cases) {
    const { exitCode, stderr } = await cli(folder, ['extract', ...args]);
    expect([exitCode, stderr, folder.read('DESIGN.md')]).toEqual([2, expect.stringMatching(cause), 'mine']);
  }

  const settings = resolveOptions({ widths: [1280] });
  await expect(captureForExtract(page, settings)).rejects.toThrow('shows no text');
  await page.goto(`file://${folder.path('notes.txt')}`);
  await expect(captureForExtract(page, settings)).rejects.toThrow('is text/plain');
});

test('a page whose text inherits a line height in pixels passes its own design @slow', async ({ folder, page }) => {
  const html = `<!doctype html><body style="font: 18px/26px sans-serif"><h1 style="font-size: 56px">Ferries</h1>
    <p>Boats leave from the north pier on the hour.</p><h2 style="font-size: 12px; line-height: 72px">Fares</h2>`;
  folder.write({ 'index.html': html });
  const written = await cli(folder, ['extract', 'index.html']);
  expect(written.exitCode, written.all).toBe(0);
  await page.setContent(html);
  const { gaps } = await scoreDesign(page, folder.read('DESIGN.md'));
  expect(gaps.filter(({ property }) => property === 'line-height')).toEqual([]);
});
