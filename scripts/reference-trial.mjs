// Holds each page to itself as a reference: as it is, in other markup, and with faults added one on top of another.
// Run `npm run build` first. Web fonts and other remote files are left out.
//   node scripts/reference-trial.mjs <folder with a */page.html for each site> [site...] [--png] [--gaps] [--keep <folder>]
// --png takes a screenshot as the reference. --gaps lists the gaps. --keep saves each site's results, and reuses them.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { check } from '../dist/check/check.js';
import { gapLine } from '../dist/report/gaps.js';
import { findBrowser } from '../dist/run/find-browser.js';
import { addFault, FAULTS, rewriteMarkup } from './reference-edits.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { png: { type: 'boolean' }, gaps: { type: 'boolean' }, keep: { type: 'string' } },
});
const [folder, ...chosen] = positionals;
const VIEWPORT = { width: 1280, height: 900 };
const WIDTHS = [375, 1280];
const REMOTE = /<link[^>]+https?:[^>]*>|@import url\(['"]?https?:[^)]*\);?|(?<=url\(['"]?|src=["'])https?:[^)'"]*/g;

async function trySite(browser, name, root) {
  const file = join(root, 'page.html');
  writeFileSync(file, readFileSync(join(folder, name, 'page.html'), 'utf8').replace(REMOTE, ''));
  const open = async (deviceScaleFactor, image) => {
    const page = await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor });
    await page.goto(pathToFileURL(file).href);
    if (values.png) await page.screenshot({ path: join(root, image), fullPage: true, animations: 'disabled' });
    return page;
  };
  const page = await open(1, 'page.png');
  const score = (reference = values.png ? 'page.png' : 'page.html') =>
    check(page, undefined, { reference, widths: WIDTHS, timeout: 0 }, root);

  const results = { itself: await score() };
  if (values.png) {
    await (await open(2, 'dense.png')).close();
    results['2x'] = await score('dense.png');
  }
  for (const fault of FAULTS) if (await page.evaluate(addFault, fault)) results[fault] = await score();
  await page.reload();
  await page.evaluate(rewriteMarkup);
  results.markup = await score();
  await page.close();
  return results;
}

function summarise(sites) {
  const count = (items, test) => `${items.filter(test).length} of ${items.length}`;
  const resultsOf = (step) => sites.flatMap((results) => results[step] ?? []);
  for (const step of ['itself', '2x', 'markup', ...FAULTS].filter((name) => resultsOf(name).length > 0)) {
    const results = resultsOf(step);
    const scores = results.map(({ score }) => score).sort((a, b) => a - b);
    const blocks = ({ gaps }) =>
      gaps.some(({ rule, severity }) => rule === `reference-${step}` && severity === 'blocker');
    const facts = [`median ${scores[scores.length >> 1]}, least ${scores[0]}`];
    if (!FAULTS.includes(step)) {
      facts.push(`9.5 or more: ${count(scores, (score) => score >= 9.5)}`);
      facts.push(`no gap: ${count(results, ({ gaps }) => gaps.length === 0)}`);
    }
    if (step === 'shift') facts.push(`one gap: ${count(results, ({ gaps }) => gaps.length === 1)}`);
    if (step === 'order' || step === 'missing') facts.push(`blocks: ${count(results, blocks)}`);
    console.log(`${step}: ${facts.join('; ')}`);
  }
  const ladders = sites
    .filter((results) => FAULTS.every((fault) => results[fault]))
    .map((results) => ['itself', ...FAULTS].map((step) => results[step].score));
  const falls = (scores) => scores.slice(1).every((score, index) => score < scores[index]);
  console.log(`each fault lowers the score: ${count(ladders, falls)}`);
}

function print(name, results) {
  const steps = Object.entries(results);
  console.log(`${name}: ${steps.map(([step, { score, gaps }]) => `${step} ${score} (${gaps.length})`).join(', ')}`);
  for (const [step, { gaps }] of values.gaps ? steps : [])
    for (const gap of gaps.slice(0, 8)) console.log(`  ${step}: ${gap.severity} ${gapLine(gap)} at ${gap.widths}`);
}

async function main() {
  if (!folder) throw new Error('Name a folder that has a */page.html for each site.');
  const all = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'page.html')));
  if (values.keep) mkdirSync(values.keep, { recursive: true });
  const root = mkdtempSync(join(tmpdir(), 'reference-trial-'));
  const sites = [];
  let browser;
  try {
    for (const name of chosen.length > 0 ? chosen : all) {
      const kept = join(values.keep ?? root, `${name}.${values.png ? 'png' : 'html'}.json`);
      if (!existsSync(kept)) {
        browser ??= await chromium.launch({ executablePath: findBrowser() });
        writeFileSync(kept, JSON.stringify(await trySite(browser, name, root)));
      }
      sites.push(JSON.parse(readFileSync(kept, 'utf8')));
      print(name, sites.at(-1));
    }
  } finally {
    await browser?.close();
    rmSync(root, { recursive: true, force: true });
  }
  summarise(sites);
}

main();
