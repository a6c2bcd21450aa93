import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { type Design, expect, loadDesign, scoreDesign, test } from 'playwright-design-gate';
import { capturePage } from '../../dist/capture/capture.js';
import { Session } from '../../dist/capture/session.js';
import { toTarget } from '../../dist/capture/target.js';
import { applyRules } from '../../dist/check/judge.js';
import { ALL_RULES } from '../../dist/criteria/rules.js';
import { stageScene } from '../../dist/criteria/scene/scene.js';
import { scoreCriteria, totalScore } from '../../dist/criteria/score.js';
import { resolveOptions } from '../../dist/model/options.js';

const LIBRARY = new URL('../../design-systems/', import.meta.url);
const CROSS_WIDTHS = [1280];

const names = readdirSync(LIBRARY, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

const specimenOf = (name: string): string => new URL(`${name}/specimen.html`, LIBRARY).href;
const designs = new Map<string, Design>();

test.beforeAll(async () => {
  for (const name of names) designs.set(name, await loadDesign(fileURLToPath(new URL(`${name}/DESIGN.md`, LIBRARY))));
});

/** Judges one capture by every design, since `scoreDesign` on each of some 300 pairs would take minutes. */
async function scoresByDesign(page: Page): Promise<Map<string, number | null>> {
  const settings = resolveOptions({ widths: CROSS_WIDTHS });
  const capture = await Session.visit(toTarget(page), settings, (session) =>
    capturePage(session, { widths: CROSS_WIDTHS, reducedMotion: true }),
  );
  return new Map(
    [...designs].map(([name, design]) => {
      const { judgements } = applyRules(ALL_RULES, stageScene(design, capture, settings.require));
      return [name, totalScore(scoreCriteria(judgements, settings.weights))];
    }),
  );
}

for (const name of names) {
  test(`the ${name} specimen matches its own design and no other`, async ({ page }) => {
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(specimenOf(name));
    await expect(page).toMatchDesign(name, {
      gate: 9.5,
      require: ['button-primary', 'button-secondary', 'card', 'input', 'badge'],
    });
    expect(requests.filter((url) => !url.startsWith(LIBRARY.href))).toEqual([]);

    for (const [other, score] of await scoresByDesign(page)) {
      if (other !== name) expect.soft(score, `against ${other}`).toBeLessThan(8);
    }
  });
}

test('judging a shared capture gives the score that scoreDesign gives', async ({ page }) => {
  await page.goto(specimenOf('editorial'));
  const { score } = await scoreDesign(page, 'ledger', { widths: CROSS_WIDTHS });
  expect((await scoresByDesign(page)).get('ledger')).toBe(score);
});
