import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { scoreDesign } from 'playwright-design-gate';
import { openLibrary } from '../support/library.js';

/** Each rule gives a colour that is in no design to one twin, or at one width. */
const STRAYS: Record<string, { css: string; html: string }> = {
  '#0f8a4f': {
    css: '.nth li:nth-child(2) { --tone: COLOR }',
    html: '<ul class="nth"><li>P</li><li>P</li></ul>',
  },
  '#c2410c': { css: '#second .twin { color: COLOR }', html: '<div>P</div><div id="second">P</div>' },
  '#0e7490': { css: '[data-tone] { --tone: COLOR }', html: '<div>P</div><div data-tone="warn">P</div>' },
  '#a16207': { css: '.after + .after .twin { color: COLOR }', html: '<div class="after">P</div>'.repeat(2) },
  '#be185d': {
    css: '.narrow { --deep: inherit; --tone: var(--deep) } @media (max-width: 500px) { .narrow { --deep: COLOR } }',
    html: '<div class="narrow">P</div>',
  },
  '#4d7c0f': {
    css: '.pane { container-type: inline-size } @container (max-width: 120px) { .twin { color: COLOR } }',
    html: '<div style="display: grid; grid-template-columns: 3fr 1fr"><div class="pane">P</div><div class="pane">P</div></div>',
  },
  '#1d4ed8': {
    css: '.nested { & .twin { @media (width < 500px) { color: COLOR } } }',
    html: '<div class="nested">P</div>',
  },
  '#b91c1c': {
    css: '',
    html: '<style media="(max-width: 500px)">.sheet .twin { color: COLOR }</style><div class="sheet">P</div>',
  },
  '#047857': {
    css: '',
    html: `<style></style><script>document.currentScript.previousSibling.sheet.insertRule('.twin[title] { color: COLOR }')</script>
      <div>P<p class="twin" title="Last">Due</p></div>`,
  },
};

test('finds the same where it reads twins once, and only what a width restyles, as where it reads all', async ({
  page,
}) => {
  const join = (part: 'css' | 'html'): string =>
    Object.entries(STRAYS)
      .map(([color, stray]) => stray[part].replace('COLOR', color).replace(/(?<=>)P(?=<)/g, '<p class="twin">Due</p>'))
      .join('\n');
  const { design } = await openLibrary(page, {
    css: `.twin { color: var(--tone) }\n${join('css')}`,
    html: join('html'),
  });
  const widths = [375, 768, 1280];
  const quick = await scoreDesign(page, design, { widths });
  expect(quick.gaps.map(({ current }) => current)).toEqual(expect.arrayContaining(Object.keys(STRAYS)));

  // A shadow root, even an empty one, turns both shortcuts off.
  await page.evaluate(() => {
    const host = document.body.appendChild(document.createElement('div'));
    host.hidden = true;
    host.attachShadow({ mode: 'open' });
  });
  expect(await scoreDesign(page, design, { widths })).toEqual(quick);
});

test('does not take the child of a Locator for its twin', async ({ page }) => {
  const { design } = await openLibrary(page, {
    css: '.outer > div > div { color: #0f8a4f }',
    html: '<section><div class="outer"><div><div>Due</div></div></div></section>',
  });
  const { gaps } = await scoreDesign(page.locator('.outer > div'), design, { widths: [1280] });
  expect(gaps.map(({ current }) => current)).toEqual(['#0f8a4f']);
});

test('elements that differ only in their style attributes are each led to their own line', async ({ page }) => {
  const { design } = await openLibrary(page, {
    css: '.bar { color: #0f8a4f }\n.bar:nth-child(4) { color: #0f8a4f; font-style: italic }',
    html: `<div>
      <p class="bar" style="width: 90px">Due</p>
      <p class="bar" style="width: 80px">Due</p>
      <p class="bar" style="color: #c2410c">Due</p>
      <p class="bar" style="width: 70px">Due</p>
    </div>`,
  });
  const { gaps } = await scoreDesign(page, design, { widths: [1280] });
  const places = gaps
    .flatMap(({ occurrences }) => occurrences)
    .map(({ count, source }) => [
      count,
      source && readFileSync(source.file, 'utf8').split('\n')[source.line - 1]?.trim(),
    ]);
  expect(places.sort()).toEqual([
    [1, '.bar:nth-child(4) { color: #0f8a4f; font-style: italic }'],
    [1, '<p class="bar" style="color: #c2410c">Due</p>'],
    [2, '.bar { color: #0f8a4f }'],
  ]);
});
