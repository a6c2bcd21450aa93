import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import type { DesignResult } from 'playwright-design-gate';
import { check } from '../../../dist/check/check.js';
import { openLibrary, scoreLibrary, testFaults, testSound } from '../../support/library.js';

const RANKS = ['minor', 'major', 'blocker'];
/** None of these gives an element a value that the design has. */
const FAULTS = [
  '.go, .go:hover { background: #1d6fd6 }',
  '.go { color: #ffe9a8 }',
  '.go { border-radius: 27px }',
  '.go { padding: 15px 44px }',
  '.go { font-weight: 300 }',
  '.go { font-size: 19px }',
  '.alt { border-radius: 2px }',
  '.alt { color: #0f6a8a }',
  '.tile { border-radius: 3px }',
  '.tile { padding: 43px }',
  '.tile { background: #fff3d6 }',
  '.field { border-radius: 1px }',
  '.field { padding: 15px }',
  '.bar { background: #e2f3e6 }',
  'h1 { font-size: 61px }',
  'h1 { font-weight: 300 }',
  'h2 { font-size: 28px }',
];

test('one more fault never removes a gap, lowers a severity or raises the score', async ({ page }) => {
  test.slow();
  const { design, folder } = await openLibrary(page);
  const sheet = await page.addStyleTag({ content: ' ' });
  const scoreWith = async (faults: string[]): Promise<DesignResult> => {
    await sheet.evaluate((style, css) => Object.assign(style, { textContent: css }), faults.join('\n'));
    return check(page, design, { widths: [1280] }, folder);
  };

  const neverImproves = fc.asyncProperty(
    fc.shuffledSubarray(FAULTS, { minLength: 7, maxLength: 7 }),
    async (faults) => {
      let before = await scoreWith(faults.slice(0, 1));
      for (let count = 2; count <= faults.length; count++) {
        const after = await scoreWith(faults.slice(0, count));
        expect(after.score).toBeLessThanOrEqual(before.score);
        for (const { id, severity } of before.gaps.filter((gap) => gap.severity !== 'minor')) {
          const now = after.gaps.find((gap) => gap.id === id)?.severity ?? 'gone';
          expect(RANKS.indexOf(now), `${id} is ${now}`).toBeGreaterThanOrEqual(RANKS.indexOf(severity));
        }
        before = after;
      }
    },
  );
  await fc.assert(neverImproves, { seed: 12, numRuns: Number(process.env.PROPERTY_RUNS ?? 3), endOnFailure: true });
});

test('a main button with every value wrong has a blocker for each', async ({ page }) => {
  const { gaps } = await scoreLibrary(page, { css: FAULTS.slice(0, 6).join('\n') });
  const blocked = gaps.filter(
    ({ severity, role, state }) => severity === 'blocker' && role === 'button-primary' && !state,
  );
  expect(blocked.map(({ property }) => property).sort()).toEqual([
    'background-color',
    'border-radius',
    'color',
    'font-size',
    'font-weight',
    'padding',
  ]);
});

testSound({
  'a small button that the design leaves out': {
    html: '<div><button class="go small">Renew</button></div>',
    css: '.small { padding: 4px 10px }',
  },
  "a library's variant that the design leaves out": {
    html: '<div><button data-slot="button" data-variant="destructive" class="stop">Cancel</button></div>',
    css: '.stop { background: #a8430f; color: #ffffff }',
  },
});

testFaults({
  "a button that a library's marks name": {
    html: '<div><button data-slot="button" data-variant="secondary" class="other">Cancel</button></div>',
    css: '.other { background: #ffffff; color: #7a3e9d; border-radius: 16px }',
    gap: 'blocker component-style/button-secondary/border-radius/16px',
    on: '.other',
  },
  'a button that a selector of the design names': {
    design: '## Buttons\n\n### Quiet button (`.quiet`)\n\n- Background: #f6f4f9\n- Radius: 16px',
    html: '<div><button class="quiet">Later</button></div>',
    css: '.quiet { background: #f6f4f9; color: #241f2b }',
    gap: 'blocker part-style/.quiet/border-radius/8px',
  },
  'one of a row of twins': {
    css: '.tile + .tile { border-radius: 8px }',
    gap: 'blocker component-style/card/border-radius/8px',
    on: '.tile + .tile',
  },
});
