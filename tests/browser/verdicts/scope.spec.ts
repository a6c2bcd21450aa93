import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { scoreDesign } from 'playwright-design-gate';
import { type Edits, openLibrary, scoreLibrary, testFaults, testSound } from '../../support/library.js';

const withMotion = (text: string): Edits['swap'] => [['- Hover and focus transitions: 200ms ease-in-out', text]];
const FLAKES = ['2%', '96%'].map((left) => `<i style="position: absolute; top: 0; left: ${left}">❄</i>`).join('');

testSound({
  'a copy button in a box of code, where the page has no other button': {
    swap: [[/<button class="go"[\s\S]*Browse<\/button>/, '']],
    html: '<div class="tile row"><code>borrow drill</code><button class="grab">Copy</button></div>',
    css: '.grab { background: #241f2b; color: #ffffff; border-radius: 0; padding: 4px }',
  },
  'another of the curves, where that of a hover is a guess': {
    swap: withMotion('- Springy: `cubic-bezier(0.3, 1.5, 0.6, 1)` for buttons\n- Standard: `ease-in-out`'),
  },
  'a panel that unfolds, where only the curve of entrances is stated': {
    swap: withMotion('- `--ease-enter`: `cubic-bezier(0.1, 0.7, 0.1, 1)`'),
    css: '.intro { transition: max-height 250ms ease }',
  },
  'the gap between the bare shapes of a drawing': {
    html: '<div class="face"><i></i><i></i></div>',
    css: '.face { display: flex; gap: 26px } .face i { width: 8px; height: 8px; background: #241f2b }',
  },
  'ornaments that lie outside the container': {
    swap: [
      ['max-width: 1040px; margin: 0 auto;', 'justify-items: center;'],
      ['</h1>', `</h1>${FLAKES}`],
    ],
  },
  'a button in the size of the root, on a page with no body text': {
    swap: [
      [/<nav[\s\S]*(?=<\/main>)/, '<main class="wrap"><h1>Borrow a tool</h1><a class="enter" href="#in">Come in</a>'],
      ['font: 17px / 1.6', 'font: 15px / 1.6'],
    ],
    css: '.enter { padding: 10px 20px; border-radius: 8px; background: #ffffff; font-weight: 600 }',
  },
  'the light look of a dark design, on a gradient': {
    swap: [
      [
        /^---[\s\S]*/,
        `## Colors\n\n- Background: #15121a\n- Text: #efeaf5\n- Accent: #7a3e9d\n- Border: #332c3d\n- Panel: #201b28
\n## Layout\n\n- Max content width: 1040px\n\n## Light theme\n\n- Text: near black`,
      ],
    ],
    css: `body { background: #15121a; color: #efeaf5 }
      @media (prefers-color-scheme: light) { body { background: linear-gradient(#f6f4f9, #ffffff); color: #241f2b } }`,
  },
});

testFaults({
  "a paragraph's line height, which is sent to that of its own size": {
    css: '.intro { line-height: 1.4 }',
    swap: [['free for a week.', 'free for a week, and for a second week if you ask.']],
    gap: 'major line-height/line-height/1.4',
    target: '1.6',
  },
});

/** The design names the page's stylesheet, which then lends it what it leaves out. */
const naming = (text: string): Edits['swap'] => [[/^---[\s\S]*/, `The rest is in \`page.css\`.\n\n${text}`]];
const TWO_COLORS = '## Colors\n\n- Background: #f6f4f9\n- Text: #241f2b\n- Accent: #7a3e9d\n';

test('a dark theme that only the stylesheet has is not held to the light canvas', async ({ page }) => {
  const css = `:root { --c-base: #f6f4f9; --c-on: #241f2b }
    @media (prefers-color-scheme: dark) { :root { --c-base: #15121a; --c-on: #efeaf5 } }
    body { background: var(--c-base); color: var(--c-on) }`;
  const { gaps } = await scoreLibrary(page, { swap: naming(TWO_COLORS), css });
  expect(gaps.filter(({ role }) => role === 'canvas' || role === 'body')).toEqual([]);
});

test("a stylesheet's curve doesn't make the document's keyword exact", async ({ page }) => {
  const css = ':root { --ease: cubic-bezier(0.2, 1, 0.3, 1) } button, .field { transition: all 200ms var(--ease) }';
  const swap = naming(`${TWO_COLORS}\n## Motion\n\n- Hover transitions: 200ms ease-out`);
  const { gaps } = await scoreLibrary(page, { swap, css });
  expect(gaps.filter(({ criterion }) => criterion === 'motion')).toEqual([]);
});

test('where a stylesheet lends the palette, a variable of another one is no major gap', async ({ page }) => {
  const css = ':root { --color-card: #ffffff; --color-muted: #635b6e; --color-line: #d6d0df }';
  const html = '<style>:root { --leaf: #1c6b3a } .in { color: var(--leaf) }</style><p class="in">All tools are in.</p>';
  const { gaps } = await scoreLibrary(page, { swap: naming(TWO_COLORS), css, html });
  expect(gaps.filter(({ current }) => current === '#1c6b3a')).toMatchObject([{ severity: 'minor' }]);
});

test('a token stylesheet with another palette holds only a page that uses it', async ({ page }) => {
  const tokens = `:root { --color-night: #0b1530; --color-ice: #cfe0ff; --color-sky: #3fa9f5; --color-sea: #22548e;
    --color-moss: #4f8f3f; --space-1: 6px; --space-2: 14px; --space-3: 26px; --space-4: 44px }`;
  const swap = naming(`${TWO_COLORS}- Surface: #ffffff\n- Muted text: #635b6e\n- Border: #d6d0df`);
  const { folder, design } = await openLibrary(page, { swap });
  writeFileSync(join(folder, 'tokens.css'), tokens);
  const unused = await scoreDesign(page, design, { widths: [1280] });
  expect(unused.gaps.filter(({ severity }) => severity !== 'minor')).toEqual([]);
  expect(unused.unchecked.map(({ what }) => what)).toContainEqual(expect.stringContaining('tokens.css'));

  await page.addStyleTag({ content: `${tokens} .tile { padding: var(--space-1) var(--space-2) var(--space-3) }` });
  const used = await scoreDesign(page, design, { widths: [1280] });
  expect(used.gaps).toContainEqual(expect.objectContaining({ id: 'spacing/gap/20px', severity: 'major' }));
});
