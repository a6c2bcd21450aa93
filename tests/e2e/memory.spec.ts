import { expect } from '@playwright/test';
import { playwright } from '../support/child.js';
import { test } from '../support/folder.js';
import { checkOf, gapOf } from '../support/results.js';

const PAGES = 200;
const WARM_AFTER = 40;
const KIB = 1024;
const WIDTHS = [320, 375, 414, 768, 1024, 1280, 1440, 1920];

/** Notes what the runner's process holds, after collecting garbage. */
const GAUGE = `require('v8').setFlagsFromString('--expose-gc');
const gc = require('vm').runInNewContext('gc');
const held = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().external);
module.exports = class {
  readings = [];
  ended = 0;
  onTestEnd() { if ([${WARM_AFTER}, ${PAGES}].includes(++this.ended)) this.readings.push(held()); }
  onEnd() { require('fs').writeFileSync('held.json', JSON.stringify(this.readings)); }
};`;

/** Each test hands over what a failing matcher does, without the browser that 200 checks would need. */
const SPEC = `import { test } from 'playwright-design-gate';
import { attachResult, submitCheck } from './node_modules/playwright-design-gate/dist/playwright/test-checks.js';
const facts = require('./facts.json');
const screenshots = Object.fromEntries(facts.shots.map(({ image }) => [image, Buffer.alloc(${64 * KIB})]));
for (let n = 0; n < ${PAGES}; n++)
  test('page ' + n, async ({}, info) => {
    await attachResult(info, facts.result, screenshots);
    await submitCheck(info, { receiver: 'page', ordinal: 1 }, facts);
  });`;

test("the reporter keeps no page's screenshots or boxes in memory @slow", async ({ folder }) => {
  const gaps = Array.from({ length: 15 }, (_, n) => gapOf({ role: `part-${n}`, severity: 'minor', widths: WIDTHS }));
  const boxes = Array.from({ length: 12 }, (_, n) => ({ x: 8, y: 90 * n, width: 200, height: 80 }));
  const shots = WIDTHS.map((width) => ({
    width,
    image: `at-${width}.jpg`,
    size: { width, height: 1200 },
    boxes: Object.fromEntries(gaps.map(({ id }) => [id, boxes])),
  }));
  folder.write({
    // A test that failed would cost a new worker.
    'facts.json': JSON.stringify({ ...checkOf(9.5, gaps), shots }),
    'gauge.cjs': GAUGE,
    'site.spec.ts': SPEC,
    'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
      export default withDesignGate({ workers: 1, reporter: [['dot'], ['./gauge.cjs']] });`,
  });
  const { exitCode, all } = await playwright(folder, ['test']);
  expect(exitCode, all).toBe(0);
  expect(folder.read('.pdl/report.html')).toContain(`All ${PAGES} pages pass`);

  const [warm, full] = JSON.parse(folder.read('held.json'));
  const kibPerPage = (full - warm) / (PAGES - WARM_AFTER) / KIB;
  console.log(`The runner holds ${kibPerPage.toFixed(0)} KiB more for each page.`);
  expect(kibPerPage).toBeLessThan(64);
});
