import { expect, test } from '@playwright/test';
import { scoreLibrary, testFaults, testSound } from '../../support/library.js';

const FLUID: [string, string] = ['fontSize: 44px', 'fontSize: "clamp(28px, 6vw, 44px)"'];

testFaults({
  'headings that all read as body text': {
    swap: [
      ['h2: { fontFamily: Shelf Serif, fontSize: 22px, fontWeight: 700, lineHeight: 1.3 }', 'h2: { fontSize: 22px }'],
    ],
    css: 'h2 { font: inherit }',
    gap: 'blocker heading-style/h2/font-size/17px',
    at: 'font: inherit',
  },
  'a lighter heading': {
    css: 'h1 { font-weight: 400 }',
    gap: 'blocker heading-style/h1/font-weight/400',
    on: 'h1',
    at: 'font-weight: 400',
  },
  'a heading of another size': {
    css: 'h2 { font-size: 26px }',
    gap: 'blocker heading-style/h2/font-size/26px',
    target: '22px',
  },
  'loose heading leading': { css: 'h1 { line-height: 1.6 }', gap: 'blocker heading-style/h1/line-height/1.6' },
  "a heading that inherits the body's leading": {
    swap: [['line-height: 1.15; ', '']],
    gap: 'blocker heading-style/h1/line-height/1.6',
    at: 'h1 { font-size',
  },
  'wide heading tracking': { css: 'h1 { letter-spacing: 2px }', gap: 'blocker heading-style/h1/letter-spacing/2px' },
  'headings in the body face': {
    css: 'h1 { font-family: "Shelf Sans" }',
    gap: 'blocker heading-style/h1/font-family/Shelf Sans',
    target: 'Shelf Serif',
  },
  'another body face, through the shorthand': {
    swap: [['font: 17px / 1.6 "Shelf Sans"', 'font: 17px / 1.6 Verdana']],
    gap: 'blocker body-style/body/font-family/Verdana',
    at: 'Verdana',
  },
  'smaller body text': {
    css: 'body { font-size: 15px }',
    gap: 'blocker body-style/body/font-size/15px',
    at: 'body { font-size',
  },
  'tighter body text': { css: 'body { line-height: 1.3 }', gap: 'blocker body-style/body/line-height/1.3' },
  'a stray size on one paragraph': {
    css: '.intro { font-size: 19px }',
    gap: 'major font-size/font-size/19px',
    on: '.intro',
  },
  'a stray weight on one paragraph': { css: '.intro { font-weight: 200 }', gap: 'major font-weight/font-weight/200' },
  'a stray face on one paragraph': {
    css: '.intro { font-family: cursive }',
    gap: 'major font-family/font-family/cursive',
  },
  'a fluid heading that stops short': {
    swap: [FLUID],
    css: 'h1 { font-size: clamp(28px, 6vw, 36px) }',
    gap: 'blocker heading-style/h1/font-size/36px',
    at: '36px',
  },
  'a fluid heading that is wrong by another number at each width': {
    swap: [FLUID],
    css: 'h1 { font-size: 3vw }',
    options: { widths: [768, 1024, 1280] },
    gap: 'blocker heading-style/h1/font-size/38.4px',
  },
  'a fixed heading where the design is fluid, at the widths where they part': {
    swap: [FLUID],
    options: { widths: [320, 600, 1280] },
    gap: 'blocker heading-style/h1/font-size/44px',
  },
  'a font file that fails to load': {
    css: '@font-face { font-family: "Shelf Sans"; src: url(lost.woff2) }',
    gap: 'blocker font-file/font-family/Shelf Sans',
    at: 'lost.woff2',
  },
  'a forbidden face': {
    design: '## Typography\n\n- Never use Papyrus.',
    css: '.intro { font-family: Papyrus }',
    gap: 'blocker forbidden-type/forbidden/font-family/Papyrus',
  },
});

testSound({
  'sizes in rem': { css: 'h1 { font-size: 2.75rem } h2 { font-size: 1.375rem }' },
  'a heading that shrinks on phones': {
    css: '@media (max-width: 600px) { h1 { font-size: 30px; line-height: 1.25 } }',
  },
  'a fluid heading that reaches its size': {
    css: 'h1 { font-size: clamp(28px, 4vw, 44px) }',
    options: { widths: [320, 768, 1024, 1280] },
  },
  'a fluid heading as the design gives it': {
    swap: [FLUID],
    css: 'h1 { font-size: clamp(28px, 6vw, 44px) }',
    options: { widths: [320, 600, 1280] },
  },
  'a second level that looks like the first': {
    html: '<h2 style="font-size: 44px; line-height: 1.15; letter-spacing: -0.02em">Events</h2>',
  },
  'the family as next/font names it': { css: 'body { font-family: __Shelf_Sans_4f2a1c, sans-serif }' },
  'inline code, bold text and a footnote mark': {
    html: '<p>Quote <code>REF-1</code> at the <strong>desk</strong>.<sup>1</sup></p>',
  },
  'an icon font': { html: '<span style="font: 31px \'Material Icons\'">build</span>' },
  'a local() face that this machine lacks': {
    css: '@font-face { font-family: "Shelf Sans"; src: local("Shelf Sans") }',
  },
});

test('a family that the machine lacks is compared, and its rendering is unchecked', async ({ page }) => {
  const { score, unchecked } = await scoreLibrary(page);
  expect(score).toBe(10);
  expect(unchecked.map(({ what }) => what)).toEqual(
    expect.arrayContaining(['how Shelf Sans renders', 'how Shelf Serif renders']),
  );
});
