import { expect } from '@playwright/test';
import { differencesBetween } from '../../dist/consistency/differences.js';
import type { Trait } from '../../dist/model/parts.js';
import { driveLoop } from '../../dist/refine/drive.js';
import { Loop } from '../../dist/refine/loop.js';
import { pageAt, targetOf } from '../../dist/site/addresses.js';
import { readSite, tickPages } from '../../dist/site/site-file.js';
import { test } from '../support/folder.js';
import { checkOf, gapOf } from '../support/results.js';

const SITE = `\ufeff# Café pages

Base URL: http://localhost:5173/shop/

## Goals

- Sell more bread

## 2. Site map

- [x] Home: index.html
* [Menu](menu/) – loaves / buns
- Legal
  1. [ ] **Terms** \`/terms\`
     - needs a lawyer / notary
- [X] /#/basket

## Shared parts

- Navigation: \`src/Nav.tsx\`
- Footer (except /terms and index.html)
- Opening hours: \`aside.hours\`
`.replaceAll('\n', '\r\n');

test('SITE.md is read as people write it, and ticking changes only its boxes', async ({ folder }) => {
  folder.write({ 'SITE.md': SITE });
  const site = await readSite(true, folder.root);
  expect(site.pages.map((page) => targetOf(page, site).replace('http://localhost:5173', ''))).toEqual([
    '/shop/index.html',
    '/shop/menu/',
    '/shop/terms',
    '/shop/#/basket',
  ]);
  expect(site.shared).toEqual([
    { name: 'navigation', except: [], line: 20 },
    { name: 'footer', except: ['/terms', 'index.html'], line: 21 },
    { name: 'opening-hours', selector: 'aside.hours', except: [], line: 22 },
  ]);
  const visited = ['/shop/', '/shop/menu?day=1', '/shop/#/basket', '/terms'];
  expect(visited.map((path) => pageAt(`http://127.0.0.1:9${path}`, site)?.address)).toEqual([
    'index.html',
    'menu/',
    '/#/basket',
    undefined,
  ]);

  const verdicts = { 'index.html': false, 'menu/': true, '/terms': true, '/#/basket': true };
  await tickPages(site, new Map(Object.entries(verdicts)), folder.root);
  expect(folder.read('SITE.md')).toBe(
    SITE.replace('[x] Home', '[ ] Home').replace('[Menu]', '[x] [Menu]').replace('[ ] **', '[x] **'),
  );
});

test('a local server in SITE.md needs no scheme', async ({ folder }) => {
  folder.write({ 'SITE.md': '**Base URL: localhost:5173**\n\n- /menu\n- Admin: 127.0.0.1:8080/admin' });
  const site = await readSite(true, folder.root);
  expect(site.pages.map((page) => targetOf(page, site))).toEqual([
    'http://localhost:5173/menu',
    'http://127.0.0.1:8080/admin',
  ]);
});

test('a SITE.md that is unclear is refused with its line', async ({ folder }) => {
  await expect(readSite(true, folder.root)).rejects.toThrow('SITE.md does not exist');
  const cases = {
    'Some prose.': 'lists no page',
    '- a.html\n- About us': 'SITE.md:2 gives no address',
    '- a.html\n## Shared\n- Footer except b.html': 'SITE.md:3: "b.html" is not among the pages',
    ['- a.html\n'.repeat(501)]: 'over 500 pages',
  };
  for (const [text, cause] of Object.entries(cases)) {
    folder.write({ 'SITE.md': text });
    await expect(readSite(true, folder.root)).rejects.toThrow(cause);
  }
});

test('the odd page out has the gap, and only within its edition', () => {
  const odd = (property: string, all: string[][], editions = '', isFixture = true): string[] => {
    const pages = all.map((values, index) => {
      const trait: Trait = {
        part: 'footer',
        isFixture,
        property,
        values,
        widths: [1280],
        selector: '',
        sides: [],
        promised: false,
      };
      return { name: `p${index}`, parts: { edition: editions[index] ?? '', binding: true, traits: [trait] } };
    });
    return [...differencesBetween(pages)].flatMap(([{ name }, gaps]) =>
      gaps.map((gap) => `${name}: ${gap.current} → ${gap.target}`),
    );
  };
  expect(odd('color', [['red'], ['blue'], ['blue']])).toEqual(['p0: red → blue']);
  expect(odd('color', [['red'], ['blue']])).toEqual(['p1: blue → red']);
  expect(odd('color', [['red'], ['blue', 'red']])).toEqual([]);
  expect(odd('color', [['red'], ['blue']], 'ab')).toEqual([]);
  expect(odd('color', [['red', 'blue'], ['blue']])).toEqual(['p1: blue → red']);
  expect(odd('color', [['red', 'blue'], ['blue']], '', false)).toEqual([]);
  expect(odd('labels', [['Basket 1'], ['Basket 12']])).toEqual([]);
  expect(
    odd('labels', [
      ['A', 'B', 'C'],
      ['A', 'C'],
    ]),
  ).toEqual(['p1: "A" → "A", "B"']);
  expect(
    odd('labels', [
      ['A', 'B', 'C'],
      ['A', 'C', 'B'],
    ]),
  ).toEqual(['p1: "C", "B" → "B", "C"']);
  expect(odd('presence', [['missing'], ['missing'], ['present']])).toEqual([]);
  expect(odd('presence', [['present'], ['missing'], ['present']])).toEqual(['p1: missing → present']);
});

test('a page whose gaps the agent has not been told of yet keeps its rounds', async ({ folder }) => {
  const names = ['a', 'b', 'c'];
  folder.write({
    'app.css': '',
    'agent.cjs': `const fs = require('fs'); fs.appendFileSync('app.css', /(page-.) →/.exec(fs.readFileSync(0, 'utf8'))[1]);`,
  });
  const options = {
    implementer: { command: ['node', 'agent.cjs'] },
    editable: ['app.css'],
    maxGaps: 1,
    rounds: 1,
    ci: true,
  };
  const outcome = await driveLoop(new Loop({ root: folder.root, options, onProgress() {} }), async () => ({
    checks: names.map((name) =>
      folder.read('app.css').includes(`page-${name}`)
        ? checkOf(10, [], name)
        : checkOf(8, [gapOf({ current: `page-${name}` })], name),
    ),
  }));
  expect([outcome?.state, folder.read('app.css')]).toEqual(['APPROVED', 'page-apage-bpage-c']);
});
