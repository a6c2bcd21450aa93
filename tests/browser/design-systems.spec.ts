import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { type Design, type DesignResult, expect, loadDesign, scoreDesign, test } from 'playwright-design-gate';
import { check } from '../../dist/check/check.js';
import { applyRules } from '../../dist/check/judge.js';
import { ALL_RULES } from '../../dist/criteria/rules.js';
import { stageScene } from '../../dist/criteria/scene/scene.js';
import { scoreCriteria, totalScore } from '../../dist/criteria/score.js';
import type { Capture } from '../../dist/model/capture.js';
import { resolveOptions } from '../../dist/model/options.js';

const LIBRARY = new URL('../../design-systems/', import.meta.url);
const CROSS_WIDTH = 1280;
const REQUIRED = ['button-primary', 'button-secondary', 'card', 'input', 'badge'];

const names = readdirSync(LIBRARY, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

const specimenOf = (name: string): string => new URL(`${name}/specimen.html`, LIBRARY).href;
const designs = new Map<string, Design>();

test.beforeAll(async () => {
  for (const name of names) designs.set(name, await loadDesign(fileURLToPath(new URL(`${name}/DESIGN.md`, LIBRARY))));
});

/** Keeps the capture of a check, since `scoreDesign` on each of some 300 pairs would take minutes. */
async function checkOwn(page: Page, name: string): Promise<{ result: DesignResult; capture: Capture }> {
  const captures: Capture[] = [];
  await page.goto(specimenOf(name));
  const result = await check(page, name, { gate: 9.5, require: REQUIRED }, process.cwd(), {
    observe: ({ capture }) => void captures.push(capture),
  });
  return { result, capture: captures[0] as Capture };
}

async function scoreAgainst(name: string, capture: Capture): Promise<number | null> {
  const views = capture.views.filter(({ width }) => width === CROSS_WIDTH);
  const { judgements } = await applyRules(ALL_RULES, stageScene(designs.get(name) as Design, { ...capture, views }));
  return totalScore(scoreCriteria(judgements, resolveOptions({}).weights));
}

for (const [index, name] of names.entries()) {
  test(`the ${name} specimen matches its own design and no other${index < 3 ? '' : ' @slow'}`, async ({ page }) => {
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    const { result, capture } = await checkOwn(page, name);
    expect(result.pass, `${result.score}: ${result.gaps.map(({ id }) => id).join(', ')}`).toBe(true);
    expect(requests.filter((url) => !url.startsWith(LIBRARY.href))).toEqual([]);

    for (const other of names.filter((other) => other !== name)) {
      expect.soft((await scoreAgainst(other, capture)) ?? 10, other).toBeLessThan(8);
    }
  });
}

test('judging a kept capture gives the score that scoreDesign gives', async ({ page }) => {
  const { capture } = await checkOwn(page, 'editorial');
  const { score } = await scoreDesign(page, 'ledger', { widths: [CROSS_WIDTH] });
  expect(await scoreAgainst('ledger', capture)).toBe(score);
});
