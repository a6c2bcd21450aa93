// Compares a round's prompt with what a plain loop sends: the whole design, the page's source and its history.
//   npm run build && node scripts/prompt-size.mjs <folder with */DESIGN.md and */page.html> [--every <n>]
// Sizes are UTF-8 bytes of text, without pictures on either side. No model is asked, so the page stays as it is:
// each later round takes the next gaps, and the plain loop's history is the gaps of the rounds before.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { check } from '../dist/check/check.js';
import { loadDesignFrom } from '../dist/design/load.js';
import { requestOf } from '../dist/refine/implementers/claude/claude.js';
import { composePrompt } from '../dist/refine/prompt/compose.js';
import { Project } from '../dist/refine/workspace/project.js';
import { gapLine } from '../dist/report/gaps.js';
import { findBrowser } from '../dist/run/find-browser.js';

const ROUNDS = 6;
const TARGET = 0.1;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { every: { type: 'string' } } });
const [folder] = positionals;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function roundsOf(browser, root) {
  const project = new Project(root, ['page.html']);
  const design = await loadDesignFrom('DESIGN.md', project.root);
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.route(/^https?:/, (route) => route.abort());
  await page.goto(pathToFileURL(join(project.root, 'page.html')).href);
  const result = await check(page, design, { timeout: 0 }, project.root).finally(() => page.close());

  let plain = ['DESIGN.md', 'page.html'].reduce((sum, name) => sum + statSync(join(root, name)).size, 0);
  const rounds = [];
  const checks = [{ title: 'page.html', failOn: 'blocker', result, design }];
  for (let open = result.gaps; open.length > 0 && rounds.length < ROUNDS; ) {
    const situation = { round: rounds.length + 1, roundsLeft: ROUNDS - rounds.length - 1, screenshots: [] };
    const task = { project, gaps: open, tokens: design.tokens, widths: result.widths };
    const { prompt, gaps } = composePrompt(task, checks, { editable: ['page.html'] }, situation);
    open = open.filter((gap) => !gaps.includes(gap));
    plain += Buffer.byteLength(gaps.map(gapLine).join('\n'));
    rounds.push({ size: Buffer.byteLength(prompt), plain });
  }
  return rounds;
}

async function main() {
  if (!folder) throw new Error('Name a folder that has a */DESIGN.md and a */page.html for each site.');
  const names = readdirSync(folder)
    .filter((name) => existsSync(join(folder, name, 'page.html')))
    .filter((_, index) => index % Number(values.every ?? 1) === 0);
  // The route on each page doesn't see preconnect hints.
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND'];
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  const rounds = [];
  try {
    for (const name of names) {
      const own = await roundsOf(browser, resolve(folder, name));
      console.log(`${name}: ${own.map(({ size, plain }) => percent(size / plain)).join(' ') || 'no gaps'}`);
      rounds.push(...own);
    }
  } finally {
    await browser.close();
  }

  const { system, tools } = requestOf('', []);
  const fixed = Buffer.byteLength(JSON.stringify([system, tools]));
  const shareWith = (extra, label) => {
    const shares = rounds.map(({ size, plain }) => (size + extra) / plain);
    const within = shares.filter((share) => share <= TARGET).length;
    const spread = `median ${percent(median(shares))}, most ${percent(Math.max(...shares))}`;
    console.log(`${label}: ${spread}; at most a tenth in ${within} of ${shares.length} rounds`);
  };
  const [ours, theirs] = [rounds.map(({ size }) => size), rounds.map(({ plain }) => plain)].map(median);
  console.log(`\n${names.length} pages; median prompt ${ours} bytes, plain loop ${theirs} bytes`);
  shareWith(0, 'prompt');
  shareWith(fixed, `with the ${fixed} bytes of claude's system prompt and tools`);
}

main();
