// Scores each page against its own extract and against the extract of every other page. Run `npm run build` first.
//   node scripts/extract-trial.mjs <folder with a */page.html for each site> [--keep <folder>] [--others <count>]
// Each page is captured once, without its web fonts. --keep saves the captures and extracts, and reuses the captures.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { lint } from '@google/design.md/linter';
import { chromium } from '@playwright/test';
import { loadDesign } from '../dist/design/load.js';
import { resolveOptions } from '../dist/model/options.js';
import { scoreCapture } from '../dist/run/extract.js';
import { findBrowser } from '../dist/run/find-browser.js';
import { writeDesign } from '../dist/sources/draft/write.js';
import { captureForExtract } from '../dist/sources/extract/capture.js';
import { extractDesign } from '../dist/sources/extract/extract.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keep: { type: 'string' }, others: { type: 'string' } },
});
const [folder] = positionals;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
let browser;

async function captureOf(name) {
  const kept = values.keep && join(values.keep, `${name}.capture`);
  if (kept && existsSync(kept)) return deserialize(readFileSync(kept));
  // The route below doesn't see preconnect hints.
  browser ??= await chromium.launch({ executablePath: findBrowser(), args: ['--host-resolver-rules=MAP * ~NOTFOUND'] });
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.route(/^https?:/, (route) => route.abort());
  await page.goto(pathToFileURL(resolve(folder, name, 'page.html')).href);
  const capture = await captureForExtract(page, resolveOptions({ timeout: 0 }));
  await page.close();
  if (kept) writeFileSync(kept, serialize(capture));
  return capture;
}

async function extractAll() {
  if (values.keep) mkdirSync(values.keep, { recursive: true });
  const sites = [];
  for (const name of readdirSync(folder).filter((entry) => existsSync(join(folder, entry, 'page.html')))) {
    const capture = await captureOf(name);
    const text = writeDesign(await extractDesign([capture], name));
    if (values.keep) writeFileSync(join(values.keep, `${name}.md`), text);
    sites.push({ name, capture, text, design: await loadDesign(text) });
  }
  return sites;
}

async function main() {
  if (!folder) throw new Error('Name a folder that has a */page.html for each site.');
  const sites = await extractAll().finally(() => browser?.close());
  const rows = [];
  for (const [index, { name, capture, text, design }] of sites.entries()) {
    const { score, blockedBy } = await scoreCapture(design, capture);
    const rivals = [...sites.slice(index + 1), ...sites.slice(0, index)].slice(
      0,
      Number(values.others ?? sites.length),
    );
    const others = [];
    for (const other of rivals)
      others.push({ name: other.name, score: (await scoreCapture(other.design, capture)).score });
    others.sort((a, b) => b.score - a.score);
    const row = { score, blockedBy, others, lines: text.split('\n').length, errors: lint(text).summary.errors };
    const nearest = others[0] ? `, nearest other ${others[0].score} (${others[0].name})` : '';
    console.log(`${name}: own ${score}${nearest}, ${row.lines} lines ${blockedBy.join(' ')}`.trim());
    rows.push(row);
  }

  const own = rows.map(({ score }) => score);
  const wrong = rows.flatMap(({ others }) => others.map(({ score }) => score));
  const count = (items, test) => `${items.filter(test).length} of ${items.length}`;
  const lines = rows.map((row) => row.lines);
  console.log(
    `\nown extract, 9 or more: ${count(own, (score) => score >= 9)}; median ${median(own)}, least ${Math.min(...own)}`,
  );
  console.log(`own extract, no blocker: ${count(rows, ({ blockedBy }) => blockedBy.length === 0)}`);
  console.log(
    `another's, under 8: ${count(wrong, (score) => score < 8)}; median ${median(wrong)}, most ${Math.max(...wrong)}`,
  );
  console.log(`no lint error: ${count(rows, ({ errors }) => errors === 0)}`);
  console.log(`lines: median ${median(lines)}, most ${Math.max(...lines)}`);
  const isMet =
    own.every((score) => score >= 9) && wrong.every((score) => score < 8) && rows.every(({ errors }) => !errors);
  process.exitCode = isMet ? 0 : 1;
}

main();
