import { expect, test } from '@playwright/test';
import { type Edits, scoreLibrary, testFaults, testSound } from '../../support/library.js';

const PALETTE = `## Colors

- Background: #f6f4f9
- Surface: #ffffff
- Text: #241f2b
- Muted text: #635b6e
- Border: #d6d0df
- Accent: #7a3e9d, #5e2c7b, #44205a
`;

/** Replaces the library's design with its palette and this text. */
const inProse = (text: string): Edits['swap'] => [[/^---[\s\S]*/, `${PALETTE}\n${text}`]];

const PILL = '<span style="padding: 4px 10px; border-radius: 99px; background: #ffffff">New</span>';
const FOOTER = '<footer class="end"><a href="#a">Privacy</a> <a href="#b">Contact</a></footer>';

testSound({
  "a pill, where only the cards' radius is stated": { swap: inProse('## Shapes\n\n- Cards: 16px radius'), html: PILL },
  'a size that a partial list leaves out': {
    swap: inProse('## Typography\n\n- Hero title: 44px\n- Body: 17px'),
    css: '.intro { font-size: 21px }',
  },
  'a quick hover, where only an entrance is timed': { swap: inProse('## Motion\n\n- Hero entrance: 700ms fade') },
  "a card at rest, where only its hover's shadow is stated": {
    swap: inProse('## Cards\n\n- Radius: 16px\n- On hover: shadow `0 8px 24px rgba(36, 31, 43, 0.2)`'),
    css: '.tile:hover { box-shadow: 0 8px 24px rgba(36, 31, 43, 0.2) }',
  },
  'a title that is larger than its printed size': { swap: inProse('## Print\n\n- H1: 24pt\n- Body: 10pt') },
  'a weight inside a range': {
    swap: inProse('## Typography\n\n- Weights: 400 to 700'),
    css: '.intro { font-weight: 550 }',
  },
  'a font under the name of its file': {
    swap: inProse('## Typography\n\n- Headings: Shelf Serif\n- Body: Shelf Sans\n- Code: SFMono'),
    html: '<p>Type <code style="font-family: SFMono-Regular">renew</code> to renew.</p>',
  },
  "a section's title in an h2, where H2 is for the cards' titles": {
    swap: inProse('## Type\n\n| Style | Size | Use |\n|---|---|---|\n| H2 | 22px | Card titles |'),
    html: '<section><h2 style="font-size: 34px">Our story</h2><p>We began with one ladder.</p></section>',
  },
  'low contrast that the design accepts': {
    design: '## Accessibility\n\n- Contrast: AA\n- Exception: `#d6d0df` captions are below AA contrast, and accepted.',
    css: '.intro { color: #d6d0df }',
  },
  'a passage that is fenced off': { design: '<!-- design-gate off -->\n\n## Rules\n\n- No shadows.' },
  'a guess from running prose': { swap: inProse('We think that cards look best with a radius of about 4px.') },
});

testFaults({
  "the hero's title": {
    swap: inProse('## Typography\n\n- Hero title: 60px'),
    gap: 'blocker heading-style/h1/font-size/44px',
    target: '60px',
  },
  "the cards' titles": {
    swap: inProse('## Typography\n\n- Card titles: 18px'),
    gap: 'blocker heading-style/h2/font-size/22px',
  },
  'the links in the bar': {
    swap: inProse('## Typography\n\n- Nav links: 14px'),
    gap: 'blocker part-style/nav-link/font-size/17px',
    on: '.bar a',
  },
  'the links in the footer': {
    swap: [...(inProse('## Typography\n\n- Footer links: 14px') ?? []), ['</body>', `${FOOTER}</body>`]],
    gap: 'blocker part-style/footer-link/font-size/17px',
  },
  'the room round a section': {
    swap: inProse('## Layout\n\n- Section padding: 96px'),
    css: '.shelf { padding: 40px 0 }',
    gap: 'blocker part-style/section/padding/40px',
    at: '40px 0',
  },
  'inline code': {
    swap: inProse('## Inline code\n\n- Radius: 3px'),
    html: '<p>Type <code style="background: #ffffff; border-radius: 9px">renew</code> to renew.</p>',
    gap: 'blocker part-style/inline-code/border-radius/9px',
  },
  'a selector that the design names': {
    swap: inProse('## Lead\n\n```css\n.intro {\n  font-size: 20px;\n}\n```'),
    gap: 'blocker part-style/.intro/font-size/17px',
    on: '.intro',
  },
  'a shadow, after "No shadows"': {
    swap: inProse('## Rules\n\n- No shadows.'),
    gap: 'blocker banned-effect/forbidden/box-shadow/0 2px 6px rgba(36, 31, 43, 0.1)',
    at: 'box-shadow',
  },
  'a gradient, after "No gradients"': {
    design: '## Rules\n\n- No gradients.',
    css: '.intro { background-image: linear-gradient(#ffffff, #f6f4f9) }',
    gap: 'blocker banned-effect/forbidden/background-image/a gradient',
  },
  'frosted glass, after "No blur"': {
    design: '## Rules\n\n- No blur.',
    css: '.bar { backdrop-filter: blur(8px) }',
    gap: 'blocker banned-effect/forbidden/backdrop-filter/blur(8px)',
  },
  'round corners, after "Square corners"': {
    swap: inProse('## Rules\n\n- Square corners everywhere.'),
    css: '.field, button { border-radius: 0 }',
    gap: 'blocker banned-effect/forbidden/border-radius/16px',
  },
  "a colour's variable that has drifted a little": {
    css: ':root { --ink-muted: #665d70 } .intro { color: var(--ink-muted) }',
    gap: 'major palette/color/#665d70',
    target: '#635b6e',
  },
  "a length's variable that has drifted a little": {
    css: ':root { --space-s3: 21px } .shelf { gap: var(--space-s3) }',
    gap: 'major token-drift/--space-s3/21px',
    target: '20px',
  },
  'grey text, whose nearest token is a border': {
    swap: inProse(''),
    css: '.intro { color: #8a8494 }',
    gap: 'major palette/color/#8a8494',
    target: '#635b6e',
  },
  'a colour that no token can replace': {
    css: '.intro { color: #0f7a4f }',
    gap: 'major palette/color/#0f7a4f',
    target: 'a color that the design states',
  },
});

test("a gap quotes the design's words, and gives a colour as hex", async ({ page }) => {
  const { gaps } = await scoreLibrary(page, { swap: inProse(''), css: '.intro { color: lab(50 8 -10) }' });
  expect(gaps).toMatchObject([{ current: expect.stringMatching(/^#\w{6}$/), quote: 'Muted text: #635b6e' }]);
});

test('low contrast is blamed on the background where that is what departs', async ({ page }) => {
  const css = '.intro { background: #77708a }';
  const { gaps } = await scoreLibrary(page, { design: '## Accessibility\n\n- Contrast: AA', css });
  const lines = gaps.map(({ rule, occurrences }) => [rule, occurrences[0].source?.line]);
  expect(lines).toEqual([['contrast', 20]]);
});

test('a guess fails no page, whatever failOn says', async ({ page }) => {
  const swap = inProse('## Layout\n\n- Max content width: about 800px');
  const { pass, score, gaps } = await scoreLibrary(page, { swap }, { failOn: 'major' });
  expect({ pass, score, gaps }).toMatchObject({ pass: true, score: 10, gaps: [{ guessed: true }] });
});
