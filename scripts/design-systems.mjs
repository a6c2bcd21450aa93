// Writes each design system's tokens.css, and the contact sheet docs/design-systems.png. Run `npm run build` first.
// The specimens fetch no fonts, so the contact sheet needs the open fonts that they name installed on this machine.
// With --tokens-only it leaves the contact sheet alone, and needs neither fonts nor a browser.
import { readdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { toStylesheet } from '../dist/design/export/css.js';
import { loadDesign } from '../dist/design/load.js';
import { findBrowser } from '../dist/run/find-browser.js';

const library = new URL('../design-systems/', import.meta.url);
const sheet = new URL('../docs/design-systems.png', import.meta.url);
const names = readdirSync(library, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

async function writeTokens(name) {
  const design = await loadDesign(fileURLToPath(new URL(`${name}/DESIGN.md`, library)));
  writeFileSync(new URL(`${name}/tokens.css`, library), toStylesheet(design));
}

async function writeContactSheet() {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--disable-lcd-text'] });
  try {
    const specimen = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 0.6 });
    const figures = [];
    for (const name of names) {
      await specimen.goto(new URL(`${name}/specimen.html`, library).href);
      const picture = (await specimen.screenshot()).toString('base64');
      figures.push(`<figure><img src="data:image/png;base64,${picture}" alt="">${name}</figure>`);
    }
    const page = await browser.newPage({ viewport: { width: 1232, height: 800 } });
    await page.setContent(`<style>
      body { display: grid; grid-template-columns: repeat(3, 384px); gap: 20px; margin: 20px; }
      figure { display: grid; gap: 6px; margin: 0; font: 500 15px "Instrument Sans", sans-serif; }
      img { width: 100%; outline: 1px solid #ccc; }
    </style>${figures.join('')}`);
    await page.screenshot({ path: fileURLToPath(sheet), fullPage: true });
  } finally {
    await browser.close();
  }
}

async function main() {
  const { values } = parseArgs({ options: { 'tokens-only': { type: 'boolean' } } });
  await Promise.all(names.map(writeTokens));
  if (!values['tokens-only']) await writeContactSheet();
}

main();
