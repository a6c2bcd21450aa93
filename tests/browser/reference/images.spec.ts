import { expect, scoreDesign } from 'playwright-design-gate';
import { bakery, pointsAt, SECTIONS, summaryOf, test } from '../../support/mockup.js';

const { hero, loaves, hours, visit } = SECTIONS;

test.use({ viewport: { width: 768, height: 300 } });

test('the regions in which a page differs from a PNG are mapped to elements', async ({ page, folder }) => {
  await page.setContent(bakery());
  folder.write({ 'home.png': await page.screenshot({ fullPage: true }) });
  const cases: [html: string, gaps: string[], element?: string][] = [
    [bakery(), []],
    [bakery('#loaves { margin-top: 30px }'), ['major layout margin-top'], '#loaves'],
    [bakery('button { background: #1d4ed8 }'), ['blocker color background-color'], 'button'],
    [bakery('h1 { color: #1d4ed8 }'), ['major color color'], 'h1'],
    [bakery('', [hero.replace('at seven', 'and cakes'), loaves, hours, visit]), ['major pixels'], 'h1'],
    [
      bakery('#loaves { margin-top: 20px } #loaves h2 { word-spacing: 20px }'),
      ['major layout margin-top', 'major pixels'],
    ],
    [bakery('', [hero, hours, visit]), ['blocker missing']],
    [bakery('', [hero, hours, loaves, visit]), ['blocker order']],
  ];
  for (const [html, gaps, element] of cases) {
    await page.setContent(html);
    const result = await scoreDesign(page, { reference: 'home.png' });
    expect.soft([summaryOf(result), result.score === 10, result.widths]).toEqual([gaps, gaps.length === 0, [768]]);
    if (element && result.gaps[0]) expect.soft(await pointsAt(page, result, element), gaps[0]).toBe(true);
  }
});

test('a PNG may be a 2x export, end above the page, or show one element', async ({ page, browser, folder }) => {
  const dense = await browser.newPage({ deviceScaleFactor: 2 });
  await dense.setContent(bakery());
  await page.setContent(bakery());
  folder.write({
    'dense.png': await dense.screenshot({ fullPage: true }),
    'top.png': await page.screenshot(),
    'part.png': await page.locator('#loaves').screenshot(),
  });
  await dense.close();

  const doubled = await scoreDesign(page, { reference: 'dense.png', failOn: 'major' });
  expect(doubled, summaryOf(doubled).join()).toMatchObject({ pass: true, widths: [768] });
  const top = await scoreDesign(page, { reference: 'top.png' });
  expect(top.gaps).toEqual([]);
  expect(top.unchecked).toContainEqual({ what: 'the page below 300px', why: 'top.png ends there' });
  expect(await scoreDesign(page.locator('#loaves'), { reference: 'part.png' })).toMatchObject({ score: 10, gaps: [] });
});
