import { readdirSync, statSync } from 'node:fs';
import { expect, scoreDesign } from 'playwright-design-gate';
import { rewriteMarkup } from '../../../scripts/reference-edits.mjs';
import { DESIGN } from '../../support/bakery.js';
import { bakery, pointsAt, SECTIONS, summaryOf, test } from '../../support/mockup.js';

const { hero, loaves, hours, visit } = SECTIONS;
const options = { reference: 'mockup.html', widths: [1280] };

test('a page scores 10 against itself and in other markup, and the reference is captured once', async ({
  page,
  folder,
}) => {
  const captures = (): number[] =>
    readdirSync(folder.path('.pdl/references')).map((name) => statSync(folder.path(`.pdl/references/${name}`)).mtimeMs);
  const both = { ...options, widths: [375, 1280] };
  await page.setContent(bakery());
  expect(await scoreDesign(page, both)).toMatchObject({ score: 10, gaps: [], unchecked: [] });
  const first = captures();

  await page.evaluate(rewriteMarkup);
  expect(await scoreDesign(page, both)).toMatchObject({ score: 10, gaps: [] });
  expect(captures()).toEqual(first);

  await page.setContent(bakery('.cards { grid-template-columns: 1fr 1fr }'));
  expect((await scoreDesign(page, both)).gaps).toMatchObject([{ criterion: 'responsive', widths: [375] }]);

  folder.write({ 'mockup.html': bakery('.cards { grid-template-columns: 1fr 1fr }') });
  expect((await scoreDesign(page, both)).gaps).toEqual([]);
  expect(page.context().browser()?.contexts()).toHaveLength(1);
});

test('each fault is one gap at its element', async ({ page, folder: _ }) => {
  const strayed = loaves
    .replace('<p id="price">Four pounds</p>', '')
    .replace('</section>', '<p id="price">Four pounds</p></section>');
  const cases: [html: string, gaps: string[], element?: string][] = [
    [bakery('#loaves { margin-top: 2px }'), []],
    [bakery('#loaves { margin-top: 30px }'), ['major layout margin-top'], '#loaves'],
    [bakery('.cards { gap: 48px }'), ['major layout gap'], '.cards'],
    [bakery('button { background: #1d4ed8 }'), ['blocker color background-color'], 'button'],
    [bakery('button:hover { background: #1d4ed8 }'), ['blocker color background-color hover'], 'button'],
    [bakery('h1 { font-size: 48px }'), ['blocker type font-size'], 'h1'],
    [bakery('button { transition: none }'), ['major motion transition'], 'button'],
    [bakery('', [hero, loaves, visit]), ['blocker missing']],
    [bakery('', [hero, hours, loaves, visit]), ['blocker order'], '#hours'],
    [bakery('', [hero, '<section id="ad">Win a toaster</section>', loaves, hours, visit]), ['major extra'], '#ad'],
    [bakery('', [hero.replace('a loaf', 'now'), loaves, hours, visit]), ['major copy'], 'button'],
    [bakery('', [hero, strayed, hours, visit]), ['major nesting'], '#price'],
  ];
  for (const [html, gaps, element] of cases) {
    await page.setContent(html);
    const result = await scoreDesign(page, options);
    expect.soft(summaryOf(result)).toEqual(gaps);
    if (element && result.gaps[0]) expect.soft(await pointsAt(page, result, element), gaps[0]).toBe(true);
  }
});

test('the score falls with each fault that is added', async ({ page, folder: _ }) => {
  const [shift, color] = ['#loaves { margin-top: 30px }', 'h2 { color: #1d4ed8 }'];
  let last = 10;
  for (const html of [
    bakery(shift),
    bakery(shift + color),
    bakery(shift + color, [hero, loaves, visit, hours]),
    bakery(shift + color, [loaves, visit, hours]),
    bakery('', ['<h1>Another site</h1>']),
  ]) {
    await page.setContent(html);
    const { score } = await scoreDesign(page, options);
    expect(score).toBeLessThan(last);
    last = score;
  }
  expect(last).toBeLessThan(5);
});

test('striped sections that have changed places are out of order', async ({ page, folder }) => {
  const stripes = 'section:nth-of-type(even) { background: #fef3c7 }';
  folder.write({ 'mockup.html': bakery(stripes) });
  await page.setContent(bakery(stripes, [hero, loaves, visit, hours]));
  expect(summaryOf(await scoreDesign(page, options))).toContain('blocker order');
});

test('a design judges beside the reference, and a Locator or an exclusion narrows it', async ({ page, folder: _ }) => {
  await page.setContent(bakery('button { background: #1d4ed8 }', [hero, loaves, visit]));
  const { gaps } = await scoreDesign(page, DESIGN, options);
  expect(gaps.filter(({ current }) => current === '#1d4ed8')).toMatchObject([{ target: '#7c2d12', token: 'primary' }]);
  expect(gaps).toContainEqual(
    expect.objectContaining({ target: '“Opening hours”', design: { file: 'mockup.html', line: 15 } }),
  );

  expect((await scoreDesign(page.locator('#loaves'), options)).gaps).toEqual([]);
  expect(summaryOf(await scoreDesign(page.locator('#hero'), options))).toEqual(['blocker color background-color']);

  await page.setContent(bakery('', [hero, loaves, hours.replace('Tuesday', 'Closed'), visit]));
  expect((await scoreDesign(page, { ...options, exclude: ['#hours'] })).gaps).toEqual([]);
});

test('a failed assertion attaches the images for the slider', async ({ page, folder }) => {
  await page.setContent(bakery('', [hero, loaves, visit]));
  const asserting = expect(page).toMatchDesign({ ...options, reference: folder.path('mockup.html') });
  await expect(asserting).rejects.toThrow(/toMatchDesign\(\) failed[\s\S]*missing → “Opening hours”/);
  expect(test.info().attachments.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['reference-expected.png', 'reference-actual.png', 'reference-diff.png']),
  );
});
