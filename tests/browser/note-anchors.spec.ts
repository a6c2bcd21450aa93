import { expect, test } from '@playwright/test';
import { relocate } from '../../dist/workbench/notes/anchor.js';

const card = (title: string, button = '<button>Buy</button>'): string => `<li><h2>${title}</h2>${button}</li>`;
const NOTED = '<button data-noted>Buy</button>';
const CARDS = card('Rye') + card('Spelt', NOTED) + card('Oat');
const IN_CARDS = 'li:nth-child(2) > button';
const LINES = '<p>One</p><p data-noted>Two</p><p>Three</p>';

/** The page, the note's selector in it, and the page later. The note belongs on what has `data-noted`. */
const CASES: Record<string, [string, string, string]> = {
  'a sibling before it': [LINES, 'p:nth-child(2)', `<p>Nought</p>${LINES}`],
  'other words': [LINES, 'p:nth-child(2)', LINES.replace('Two', 'Deux')],
  'its removal': [LINES, 'p:nth-child(2)', '<p>One</p><p>Three</p>'],
  'a sibling that takes its selector': ['<p data-noted>Two</p>', 'p', '<p>One</p><p data-noted>Two</p>'],
  'a card before its card': [CARDS, IN_CARDS, card('Wheat') + CARDS],
  'other words, beside twins that keep theirs': [CARDS, IN_CARDS, CARDS.replace('noted>Buy', 'noted>Order')],
  'the removal of its card': [CARDS, IN_CARDS, card('Rye') + card('Oat')],
  'a sibling before a row of twins': [
    `<button>Buy</button>${NOTED}`,
    'button:nth-child(2)',
    `<a>New</a><button>Buy</button>${NOTED}`,
  ],
};

test('a note stays with its element, and moves to no other', async ({ page }) => {
  const find = (place: object): Promise<ReturnType<typeof relocate>> =>
    page.evaluate(`(${relocate})(null, ${JSON.stringify(place)})`);
  for (const [change, [before, selector, after]] of Object.entries(CASES)) {
    await page.setContent(`<h1>Shop</h1><main>${before}</main>`);
    const place = await find({ selector });
    await page.setContent(`<h1>Shop</h1><main>${after}</main>`);
    const moved = await find(place ?? {});
    const isNoted = moved && (await page.locator(moved.selector).getAttribute('data-noted')) === '';
    expect.soft(isNoted, change).toBe(after.includes('data-noted') || undefined);
  }
});
