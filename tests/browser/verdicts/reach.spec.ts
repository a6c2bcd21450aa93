import { test } from '@playwright/test';
import { testFaults, testSound } from '../../support/library.js';

const lines = (count: number): string => '<p>Return each tool clean.</p>'.repeat(count);
const SHELL = 'body { height: 100vh; display: flex; flex-direction: column } .pane { flex: 1; overflow-y: auto }';
const IN_PANE: [string, string][] = [
  ['<main', '<div class="pane"><main'],
  ['</body>', '</div></body>'],
];
const SHEET = '.sheet { position: fixed; top: 20px; left: 20px; width: 300px; background: #ffffff }';
const MENU =
  '.holder { position: relative; height: 56px; overflow: hidden } .menu { position: absolute; top: 32px; background: #ffffff }';
const TAB_BAR = '.tabs { position: fixed; inset: auto 0 0; height: 120px; background: #ffffff }';

test.describe('content that no scrolling reaches', () => {
  testFaults({
    'cut off across, at the root': {
      css: 'body { overflow-x: hidden } .shelf { min-width: 700px }',
      gap: 'blocker broken-layout/cut-off/min-width/700px',
      at: 'min-width: 700px',
    },
    'cut off across, by the body': {
      css: 'html, body { overflow-x: hidden } .shelf { min-width: 700px }',
      gap: 'blocker broken-layout/clipped-text/min-width/700px',
    },
    'below a page that is locked': {
      css: 'html { overflow: hidden }',
      html: lines(20),
      gap: 'blocker broken-layout/unreachable/overflow-y/hidden',
      at: 'overflow: hidden',
    },
    'below an app shell that does not scroll': {
      css: '.pane { height: calc(100vh - 48px); overflow: hidden }',
      swap: IN_PANE,
      html: lines(20),
      gap: 'blocker broken-layout/clipped-text/height/852px',
    },
    'an app shell whose pane scrolls sideways': {
      css: `${SHELL} .shelf { min-width: 700px }`,
      swap: IN_PANE,
      gap: 'blocker broken-layout/sideways-scroll/min-width/700px',
    },
    'a dialog that is taller than the screen': {
      css: SHEET,
      html: `<div class="sheet" role="dialog">${lines(40)}</div>`,
      gap: 'blocker broken-layout/unreachable/overflow-y/visible',
      on: '.sheet',
    },
    'a menu that its card clips': {
      css: MENU,
      html: `<div class="holder">Actions<div class="menu" role="menu">${lines(3)}</div></div>`,
      gap: 'blocker broken-layout/unreachable/overflow-y/hidden',
      on: '.holder',
    },
    'the last lines under a bar at the bottom': {
      css: TAB_BAR,
      html: `${lines(20)}<nav class="tabs"><a href="#loans">Loans</a></nav>`,
      gap: 'blocker broken-layout/unreachable/position/fixed',
      on: '.tabs',
    },
    'the last lines of a pane under such a bar': {
      css: `${SHELL} ${TAB_BAR}`,
      swap: IN_PANE,
      html: `${lines(20)}<nav class="tabs"><a href="#loans">Loans</a></nav>`,
      gap: 'blocker broken-layout/unreachable/position/fixed',
    },
    'no container, under any tag': {
      swap: [
        ['max-width: 1040px; ', ''],
        ['<main class="wrap">', '<div class="wrap">'],
      ],
      options: { widths: [1920] },
      gap: 'blocker container-width/container/max-width/none',
    },
  });

  testSound({
    'an app shell that scrolls down': { css: SHELL, swap: IN_PANE, html: lines(20) },
    'a pane that holds only a wide board': {
      css: `${SHELL} .board { display: flex; gap: 20px } .board > div { flex: 0 0 300px }`,
      swap: [
        [
          /<main.*<\/main>/s,
          `<div class="pane"><main class="board">${`<div>${lines(3)}</div>`.repeat(6)}</main></div>`,
        ],
        ['- Max content width: 1040px', ''],
      ],
    },
    'a page that is locked behind a dialog': {
      css: `html { overflow: hidden } ${SHEET}`,
      html: `${lines(20)}<div class="sheet" role="dialog">${lines(3)}</div>`,
    },
    'a tall dialog that scrolls': {
      css: `${SHEET} .sheet { max-height: 90vh; overflow-y: auto }`,
      html: `<div class="sheet" role="dialog">${lines(40)}</div>`,
    },
    'a sheet that peeks up from the bottom': {
      css: '.sheet { position: fixed; inset: auto 0 0; background: #ffffff; transform: translateY(80%) }',
      html: `<div class="sheet">${lines(6)}</div>`,
    },
    'a closed menu above a fixed bar': {
      css: '.top { position: fixed; top: 0; right: 0; background: #ffffff } .top div { transform: translateY(-200%) }',
      html: `<div class="top">Menu<div>${lines(3)}</div></div>`,
    },
    'a picture of a screen that its card crops': {
      css: MENU,
      html: `<div class="holder">Preview<div class="menu">${lines(3)}</div></div>`,
    },
    'a bar at the bottom that the page leaves room for': {
      css: `${TAB_BAR} body { padding-bottom: 20vh }`,
      html: `${lines(20)}<nav class="tabs"><a href="#loans">Loans</a></nav>`,
    },
    'a notice that the visitor closes': {
      css: TAB_BAR,
      html: `${lines(20)}<div class="tabs">We count visits. <button class="go">Got it</button></div>`,
    },
  });
});
