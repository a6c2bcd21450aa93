import { test } from '@playwright/test';
import { testFaults, testSound } from '../../support/library.js';

const GREEN = 'major palette/color/#0f8a4f';
const SCREEN = '<p style="color: #0f8a4f; font-size: 11px">3 tools due</p>';
const BOX = 'height: 200px; background: #ffffff';
const dot = (color: string): string =>
  `<i style="display: inline-block; width: 10px; height: 10px; border-radius: 50%; background: ${color}"></i>`;
const DOTS = `<div>${['#ff5f57', '#febc2e', '#28c840'].map(dot).join('')}</div>`;

test.describe('what is no part of the interface', () => {
  testSound({
    'a mock-up that is marked as a picture': {
      html: `<div role="img" aria-label="The app" style="${BOX}">${SCREEN}</div>`,
    },
    'a mock-up of a window': { html: `<div style="${BOX}">${DOTS}${SCREEN}</div>` },
    'the buttons beside the title of a terminal': {
      html: `<div style="${BOX}"><div>${['#0f8a4f', '#8a0f4f', '#4f8a0f'].map(dot).join('')}<code>shed</code></div><pre>shed list --due</pre></div>`,
    },
    'a faint layer of words behind a section': {
      html: '<div style="position: absolute; right: 0; bottom: 0; opacity: 0.08"><p style="color: #ffffff">saw plane chisel</p></div>',
    },
    'a transparent sign that is too tall for its box': {
      html: '<div style="width: 16px; height: 8px; background: #ffffff; color: transparent">+</div>',
    },
    'the type of a logo': { html: '<p class="site-logo" style="font: 900 29px Impact">Tool Shed</p>' },
    'the title of a cookie notice': {
      html: '<div style="position: fixed; right: 0; bottom: 0"><h2 style="font-size: 17px">Cookies</h2></div>',
    },
    'a scrim, and a shape of a drawing': {
      html: `<div style="position: fixed; inset: 0; z-index: -1; background: rgba(0, 0, 0, 0.8)"></div>
        <div style="position: absolute; top: 0; right: 0; width: 60px; height: 30px; background: #0f8a4f"></div>`,
    },
    "a link in another company's colour": {
      html: '<p><a href="#"><svg width="20" height="20"><rect width="20" height="20" fill="#25d366"/></svg></a></p>',
    },
    'a thin bar before a title': {
      css: 'h1::before { content: ""; display: block; width: 3px; height: 20px; border-radius: 2px; background: #7a3e9d }',
    },
  });
  testFaults({
    'the same text in a plain box': {
      html: `<div style="${BOX}"><p style="color: #0f8a4f">3 tools due</p></div>`,
      gap: GREEN,
    },
    'the text in a terminal': {
      html: `<div style="${BOX}">${DOTS}<pre style="color: #0f8a4f; font-size: 17px">shed list</pre></div>`,
      gap: GREEN,
    },
    'a class that only speaks of the brand': {
      html: '<p class="text-brand" style="font-size: 29px">Tool Shed</p>',
      gap: 'major font-size/font-size/29px',
    },
  });
});

test.describe('what a design means, if not in so many words', () => {
  testSound({
    'a wash over the canvas': { css: 'html { background: #f6f4f9 } body { background: rgba(122, 62, 157, 0.08) }' },
    'a root size that is smaller on phones': {
      css: '#join { padding: 3.5rem } @media (max-width: 600px) { html { font-size: 75% } }',
    },
    'a button that is tighter on phones': { css: '@media (max-width: 600px) { .go { padding: 10px } }' },
    'a steeper curve of the named family': {
      swap: [
        ['transitions: 200ms ease-in-out', 'transitions: 200ms ease-out'],
        [/200ms ease-in-out/g, '200ms cubic-bezier(0.23, 1, 0.32, 1)'],
      ],
    },
  });
});
