// Sets one check beside toHaveScreenshot and beside resizing alone, at the same widths. It prints, and judges no time.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, type Page, test } from '@playwright/test';
import { build } from 'esbuild';
import { scoreDesign } from 'playwright-design-gate';

const WIDTHS = [320, 375, 414, 768, 1024, 1280, 1440, 1920];
const EXAMPLE = fileURLToPath(new URL('../examples/landing', import.meta.url));
const APP = fileURLToPath(new URL('app.mjs', import.meta.url));

type Job = (page: Page) => Promise<unknown>;

const atEachWidth =
  (action: (page: Page, width: number) => Promise<unknown>): Job =>
  async (page) => {
    for (const width of WIDTHS) {
      await page.setViewportSize({ width, height: 900 });
      await action(page, width);
    }
  };

const JOBS = {
  check: (page) => scoreDesign(page, join(EXAMPLE, 'DESIGN.md'), { timeout: 0 }),
  resizing: atEachWidth((page) => page.evaluate(() => document.documentElement.scrollWidth)),
  toHaveScreenshot: atEachWidth((page, width) => expect(page).toHaveScreenshot(`${width}.png`, { fullPage: true })),
} satisfies Record<string, Job>;

/** The example, gaps and all, with its body repeated until it has about this many elements. */
function writePage(elements: number): string {
  const folder = test.info().outputPath('page');
  cpSync(EXAMPLE, folder, { recursive: true });
  // Source lines are looked for in the page's own project, and not in this repository.
  process.env.DESIGN_GATE_ROOT = folder;
  const file = join(folder, 'index.html');
  const repeat = (body: string): string => body.repeat(Math.round(elements / (body.match(/<[a-z]/g)?.length ?? 1)));
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<=<body>).*(?=<\/body>)/s, repeat));
  return pathToFileURL(file).href;
}

/** The same page, rendered by React, which draws its root again after each resize as an app with a size hook does. */
async function writeReactPage(elements: number): Promise<string> {
  const file = fileURLToPath(writePage(elements));
  await build({ entryPoints: [APP], outfile: join(file, '../app.js'), bundle: true, minify: true });
  const wrap = (body: string): string =>
    `<template>${body}</template><div id="root"></div><script src="app.js"></script>`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<=<body>).*(?=<\/body>)/s, wrap));
  return pathToFileURL(file).href;
}

interface Timing {
  milliseconds: number;
  /** Of the whole process, over all runs. */
  peakMegabytes: number;
}

/** The median, on a freshly loaded page. A first run is left out: it warms Node up and writes the snapshots. */
async function time(job: Job, page: Page, url: string, runs: number): Promise<Timing> {
  const times: number[] = [];
  for (let run = 0; run <= runs; run++) {
    await page.setViewportSize({ width: 1280, height: 900 });
    await page.goto(url);
    const start = performance.now();
    // As in a matcher. Outside a step, the runner searches all earlier calls at each new one.
    await test.step('run', () => job(page));
    times.push(performance.now() - start);
  }
  const peakMegabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  return { milliseconds: Math.round(times.slice(1).sort((a, b) => a - b)[runs >> 1] ?? 0), peakMegabytes };
}

test('one check', async ({ page }, { project }) => {
  const { elements, runs, beside, withReact } = project.metadata;
  const url = withReact ? await writeReactPage(elements) : writePage(elements);
  const { milliseconds, peakMegabytes } = await time(JOBS.check, page, url, runs);
  const times = [`check ${milliseconds} ms in ${peakMegabytes} MB`];
  for (const name of beside as (keyof typeof JOBS)[]) {
    const other = (await time(JOBS[name], page, url, runs)).milliseconds;
    times.push(`${name} ${other} ms (the check takes ${(milliseconds / other).toFixed(1)}x that)`);
  }
  const count = await page.locator('*').count();
  expect(count, 'the page was rendered').toBeGreaterThan(elements / 2);
  console.log(`${count} elements${withReact ? ' in React' : ''}: ${times.join(', ')}`);
  console.log(`on ${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
});
