import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, scoreDesign, test } from 'playwright-design-gate';
import { openLibrary, scoreLibrary, TWO_WIDTHS } from '../support/library.js';

const STRAY = 'palette/color/#0f8a4f';
const DRIFT = '.intro { color: #0f8a4f } .go { background: #1d6fd6 }';
const WRONG_BUTTON = 'component-color/button-primary/background-color/#1d6fd6';
const options = { widths: TWO_WIDTHS };

function baselineOf(content: object | string): string {
  mkdirSync(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath('baseline.json');
  writeFileSync(
    file,
    typeof content === 'string' ? content : JSON.stringify({ schema: 1, components: [], ...content }),
  );
  return file;
}

test.describe('failOn and weights', () => {
  test('a major gap passes with notes, unless failOn says otherwise', async ({ page }) => {
    const css = '.intro { color: #0f8a4f }';
    expect((await scoreLibrary(page, { css })).tier).toBe('PASS WITH NOTES');
    expect((await scoreLibrary(page, { css }, { failOn: 'major' })).tier).toBe('ITERATE');
  });

  test('with "score" the number alone decides, against the gate or the scope', async ({ page }) => {
    const css = '.go { background: #1d6fd6 }';
    expect(await scoreLibrary(page, { css }, { failOn: 'score', scope: 'simple' })).toMatchObject({
      pass: true,
      gate: 8,
    });
    expect(await scoreLibrary(page, { css }, { failOn: 'score', scope: 'simple', gate: 10 })).toMatchObject({
      pass: false,
      gate: 10,
    });
  });

  test('weights move the score, and a silent criterion is left out', async ({ page }) => {
    const edits = { css: '.intro { color: #0f8a4f }', swap: [[/## Motion[\s\S]*/, '']] as [RegExp, string][] };
    const { score, criteria } = await scoreLibrary(page, edits);
    expect(criteria.motion.score).toBeNull();
    expect(score).toBeCloseTo(((criteria.colors.score ?? 0) * 0.25 + 6.5) / 0.9, 1);
    expect((await scoreLibrary(page, edits, { weights: { colors: 0 } })).score).toBe(10);
  });
});

test('a Locator can be excluded', async ({ page }) => {
  const { design } = await openLibrary(page, { css: DRIFT });
  expect(
    (await scoreDesign(page, design, { ...options, exclude: [page.getByText('Drills'), 'text=Reserve'] })).gaps,
  ).toEqual([]);
});

test('a misspelt component gets a suggestion', async ({ page }) => {
  const { design } = await openLibrary(page);
  await expect(scoreDesign(page, design, { components: { cards: '.tile' } })).rejects.toThrow('Did you mean "card"?');
  const { pass, gaps } = await scoreDesign(page, design, { ...options, require: ['sitenav'] });
  expect([pass, gaps[0].occurrences[0].note]).toEqual([false, expect.stringContaining('Did you mean "site-nav"?')]);
});

test.describe('waivers', () => {
  test('take a gap out with its cost, by id or by element, and an unused one shows', async ({ page }) => {
    const waivers = [
      { gap: WRONG_BUTTON, reason: 'campaign' },
      { gap: 'palette', selector: '.wrap', reason: 'partner green' },
      { gap: 'palette/col', reason: 'half a word' },
      { selector: '.bar', reason: 'long gone' },
    ];
    const result = await scoreLibrary(page, { css: DRIFT }, { waivers });
    expect(result).toMatchObject({ score: 10, gaps: [] });
    expect(result.waivers?.map(({ waived }) => waived)).toEqual([[WRONG_BUTTON], [STRAY], [], []]);
  });

  test('leave the same gap on other elements', async ({ page }) => {
    const { gaps } = await scoreLibrary(
      page,
      { css: '.intro, .tile p { color: #0f8a4f }' },
      { waivers: [{ selector: '.shelf', reason: 'legacy' }] },
    );
    expect(gaps).toMatchObject([{ id: STRAY, occurrences: [{ selector: 'p.intro', count: 1 }] }]);
  });

  test('need a reason', async ({ page }) => {
    await expect(scoreLibrary(page, {}, { waivers: [{ gap: STRAY, reason: ' ' }] })).rejects.toThrow(
      'must give its reason',
    );
  });

  test('an unused one is announced though the assertion passes', async ({ page }, info) => {
    const { design } = await openLibrary(page);
    await expect(page).toMatchDesign(design, { ...options, waivers: [{ gap: STRAY, reason: 'partner green' }] });
    expect(info.annotations).toContainEqual({
      type: 'design',
      description: `Unused waiver: ${STRAY} ("partner green").`,
    });
  });
});

test.describe('a baseline', () => {
  test('accepts its gaps at any score, and names those that closed', async ({ page }) => {
    const baseline = baselineOf({ gaps: [WRONG_BUTTON, STRAY, 'spacing/gap/27px'] });
    const result = await scoreLibrary(page, { css: DRIFT }, { baseline, gate: 10 });
    expect(result).toMatchObject({
      pass: true,
      gaps: [{ accepted: true }, { accepted: true }],
      baseline: { closed: ['spacing/gap/27px'] },
    });
  });

  test('fails a new major gap, and the message shows that one alone', async ({ page }) => {
    const { design } = await openLibrary(page, { css: DRIFT });
    const message = await expect(page)
      .toMatchDesign(design, { ...options, baseline: baselineOf({ gaps: [WRONG_BUTTON] }) })
      .catch(String);
    expect(message).toContain('New: 1 major');
    expect(message).not.toContain('#1d6fd6');
  });

  test('gives a notice when a component has gone', async ({ page }) => {
    const baseline = baselineOf({ components: ['card', 'site-nav', 'since-dropped'], gaps: [] });
    const result = await scoreLibrary(page, { swap: [[/<nav.*<\/nav>/, '']] }, { baseline });
    expect(result).toMatchObject({ pass: true, gaps: [], baseline: { gone: ['site-nav'] } });
  });

  test('is read as Windows saves it, and a broken one is an error', async ({ page }) => {
    const saved = `\ufeff${JSON.stringify({ schema: 1, components: [], gaps: [WRONG_BUTTON, STRAY] }, null, 2).replaceAll('\n', '\r\n')}`;
    expect((await scoreLibrary(page, { css: DRIFT }, { baseline: baselineOf(saved) })).pass).toBe(true);
    const conflicted = baselineOf('<<<<<<< HEAD\n{}');
    await expect(scoreLibrary(page, {}, { baseline: conflicted })).rejects.toThrow('merge conflicts');
    expect(readFileSync(conflicted, 'utf8')).toBe('<<<<<<< HEAD\n{}');
  });
});

test.describe('an id from version 1', () => {
  // Version 1 didn't recognise a button with two faults, and reported its values as strays.
  const css = '.go { background: #1d6fd6; border-radius: 3px }';
  const FORMER = ['palette/background-color/#1d6fd6', 'radius/border-radius/3px'];

  test('still accepts its gap in a baseline of that version alone', async ({ page }) => {
    const old = await scoreLibrary(page, { css }, { baseline: baselineOf({ gaps: FORMER }) });
    expect(old).toMatchObject({ pass: true, baseline: { closed: [] } });
    expect(old.gaps.map(({ id }) => id)).toContain(WRONG_BUTTON);
    const current = await scoreLibrary(
      page,
      { css },
      { baseline: baselineOf({ schema: 2, gaps: Object.fromEntries(FORMER.map((id) => [id, {}])) }) },
    );
    expect(current.pass).toBe(false);
  });

  test('still waives its gap, and no other value', async ({ page }) => {
    const waivers = FORMER.map((gap) => ({ gap, reason: 'Known' }));
    expect((await scoreLibrary(page, { css }, { waivers })).gaps).toEqual([]);
    const { gaps } = await scoreLibrary(page, { css: css.replace('3px', '2px') }, { waivers });
    expect(gaps.map(({ id }) => id)).toEqual(['component-style/button-primary/border-radius/2px']);
  });
});

test('toMatchDesignTokens takes any token anywhere, and no other value', async ({ page }) => {
  const { design } = await openLibrary(page, { css: '.go { background: #a8430f }' });
  await expect(page).toMatchDesignTokens(design, { ...options, failOn: 'minor' });
  await expect(page).not.toMatchDesign(design, options);
  await openLibrary(page, { css: '.intro { color: #0f8a4f }' });
  await expect(page).not.toMatchDesignTokens(design, { ...options, failOn: 'major' });
});

test('toMatchDesignComponent holds one element to one variant, in its states too', async ({ page }) => {
  const { design } = await openLibrary(page, {
    css: '.intro { color: #0f8a4f } .field:focus { border-color: #a8430f }',
  });
  await expect(page.locator('.go')).toMatchDesignComponent(design, 'button-primary', { ...options, gate: 10 });
  await expect(page.locator('.alt')).not.toMatchDesignComponent(design, 'button-primary', options);
  await expect(expect(page.locator('.field')).toMatchDesignComponent(design, 'input', options)).rejects.toThrow(
    /input:focus border-color +#a8430f → #7a3e9d/,
  );
  await expect(expect(page.locator('.go')).not.toMatchDesignComponent(design, 'button-primry')).rejects.toThrow(
    'Did you mean "button-primary"?',
  );
  await expect(expect(page as never).toMatchDesignComponent(design, 'card')).rejects.toThrow('on a Locator');
});
