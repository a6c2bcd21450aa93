import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import type { DesignResult, MatchOptions, Plugin } from 'playwright-design-gate';
import { check } from '../../dist/check/check.js';
import { onePrimaryButton } from '../../examples/own-rule/one-primary-button.js';
import { CSS, SITE } from '../support/bakery.js';
import { type Folder, test } from '../support/folder.js';

const SECOND = 'one-primary-button/button/background-color/a second primary button';

type Score = (options: MatchOptions, updateBaseline?: boolean) => Promise<DesignResult>;

async function open(page: Page, folder: Folder, css: string, html = ''): Promise<Score> {
  folder.write({ ...SITE, 'app.css': css, 'index.html': SITE['index.html'] + html });
  await page.goto(pathToFileURL(folder.path('index.html')).href);
  return (options, updateBaseline) =>
    check(page, 'DESIGN.md', { widths: [1280], ...options }, folder.root, { updateBaseline });
}

const listed = ({ gaps }: DesignResult): string[] => gaps.map(({ severity, rule }) => `${severity} ${rule}`);

test('a rule that is off costs nothing, and a severity changes the verdict and not the score', async ({
  page,
  folder,
}) => {
  const score = await open(
    page,
    folder,
    `${CSS}p { color: #0f8a4f }`,
    '<p style="color: #292524">Open from seven until the last loaf has gone.</p>',
  );
  const before = await score({ gate: 5 });
  expect([before.pass, listed(before)]).toEqual([true, ['major palette']]);

  const raised = await score({ gate: 5, rules: { palette: 'blocker' } });
  expect([raised.pass, raised.score, listed(raised)]).toEqual([false, before.score, ['blocker palette']]);
  expect(raised.gaps[0]?.id).toBe(before.gaps[0]?.id);
  expect(await score({ rules: { palette: 'off' } })).toMatchObject({ score: 10, gaps: [] });
  await expect(score({ rules: { pallete: 'off' } })).rejects.toThrow('Unknown rule "pallete". Did you mean "palette"?');
});

test("a plugin's gap has an id and a line, and can be waived, accepted and turned off", async ({ page, folder }) => {
  const others =
    '<button id="again">Order two</button><button hidden>No</button><div role="dialog"><button>Yes</button></div>';
  const score = await open(page, folder, CSS, others);
  const options: MatchOptions = { plugins: [onePrimaryButton], failOn: 'major' };
  expect(await score({ ...options, widths: [375, 1280] })).toMatchObject({
    pass: false,
    score: 10,
    gaps: [
      {
        id: SECOND,
        severity: 'major',
        widths: [375, 1280],
        occurrences: [{ selector: '#again', count: 1, source: { file: 'app.css', line: 5 } }],
      },
    ],
  });

  const waivers = [{ gap: 'one-primary-button', selector: '#again', reason: 'the launch' }];
  expect(await score({ ...options, waivers })).toMatchObject({ pass: true, waivers: [{ waived: [SECOND] }] });
  await score({ ...options, baseline: true }, true);
  expect(await score({ ...options, baseline: true })).toMatchObject({ pass: true, gaps: [{ accepted: true }] });
  expect((await score({ ...options, rules: { 'one-primary-button': 'off' } })).gaps).toEqual([]);
});

test("a plugin's gap stays apart from ours on the same declaration", async ({ page, folder }) => {
  const inkOnly: Plugin = {
    id: 'ink-only',
    severity: 'blocker',
    criterion: 'colors',
    check: ({ elements }, design) =>
      elements
        .filter(({ tag, style }) => tag === 'p' && !design.isToken(style.color, 'ink'))
        .map((element) => ({ element, property: 'color', current: 'not ink', target: 'ink', fix: '#292524' })),
  };
  const score = await open(
    page,
    folder,
    `${CSS}main p { color: #0f8a4f }`,
    '<p>Open from seven until the last loaf has gone.</p>',
  );
  const result = await score({ plugins: [inkOnly] });
  expect(listed(result)).toEqual(['blocker ink-only', 'major palette']);
  expect(result.gaps[0]?.occurrences).toMatchObject([{ count: 1, source: { line: 6 }, changes: [{ to: '#292524' }] }]);
});

test('an inherited value is to be changed for the element, and not for the whole page', async ({ page, folder }) => {
  const brandHeadings: Plugin = {
    id: 'brand-headings',
    check: ({ elements }) =>
      elements
        .filter(({ tag }) => tag === 'h1')
        .map((element) => ({ element, property: 'color', current: 'ink', target: 'primary', fix: '#7c2d12' })),
  };
  const { gaps } = await (await open(page, folder, CSS))({ plugins: [brandHeadings] });
  expect(gaps[0]?.occurrences).toMatchObject([{ source: { line: 3 }, note: expect.stringContaining('add') }]);
});

test('a plugin that throws or gives something else than gaps is an error that names it', async ({ page, folder }) => {
  const score = await open(page, folder, CSS);
  const cases: [(...given: Parameters<Plugin['check']>) => unknown, RegExp][] = [
    [
      (_, design) => design.isToken('red', 'inks'),
      /threw at a width of 1280px: .*Did you mean "ink"\? \(.*spec\.ts:\d+\)/,
    ],
    [({ root }) => Object.assign(root.style, { color: 'red' }), /threw .*read only/],
    [() => Promise.reject(new Error('late')), /cannot be async/],
    [({ root }) => [{ element: root, current: 'a' }], /gave a gap that is not valid\. Field "target"/],
    [() => [{ element: {}, current: 'a', target: 'b' }], /"element" is not one of the page/],
  ];
  for (const [run, message] of cases) {
    const plugins = [{ id: 'mine', check: run } as Plugin];
    await expect.soft(score({ plugins })).rejects.toThrow(new RegExp(`^The rule "mine" .*${message.source}`));
  }
});

test("a wide-gamut colour has one id in a dev server's notation and a build's", async ({ page, folder }) => {
  for (const color of ['oklch(0.623 0.214 259.815)', 'lab(54.1736 13.3369 -74.6839)']) {
    const score = await open(page, folder, `${CSS}aside { color: ${color} }`, '<aside>Closed on Mondays</aside>');
    expect((await score({})).gaps.map(({ id }) => id)).toEqual(['palette/color/#2b7fff']);
    expect((await score({ waivers: [{ gap: `palette/color/${color}`, reason: 'A notice' }] })).gaps).toEqual([]);
  }
});

test("a result names the design's warnings", async ({ page, folder }) => {
  const score = await open(page, folder, CSS);
  folder.write({ 'tokens.json': '{\n"sale": { "$type": "color", "$value": "{lost}" } }' });
  expect((await score({})).unchecked).toContainEqual({
    what: 'a part of the design (tokens.json:2)',
    why: '"lost" is referred to, but not defined.',
  });
});
