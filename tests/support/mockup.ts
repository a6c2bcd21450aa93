import type { Page } from '@playwright/test';
import type { DesignResult } from 'playwright-design-gate';
import { test as base } from './folder.js';

const STYLE = `* { box-sizing: border-box; margin: 0 }
body { background: #fffbeb; color: #292524; font: 18px/1.5 serif }
section { padding: 32px 24px }
h1, h2 { font-size: 32px; margin-bottom: 16px }
button { padding: 12px 24px; border: 0; border-radius: 8px; background: #7c2d12; color: #fff; font: inherit; transition: background-color 150ms }
button:hover { background: #431407 }
.cards { display: grid; grid-template-columns: 1fr 1fr; gap: 24px }
.card { padding: 24px; border-radius: 12px; background: #fde68a }
@media (max-width: 600px) { .cards { grid-template-columns: 1fr } }`;

export const SECTIONS = {
  hero: '<section id="hero"><h1>Bread at seven</h1><p>Rye and spelt, from one oven.</p><button>Order a loaf</button></section>',
  loaves: `<section id="loaves"><h2>This week's loaves</h2><div class="cards">
<div class="card"><p>Dark rye</p><p id="price">Four pounds</p></div><div class="card"><p>White spelt</p><p>Five pounds</p></div>
</div></section>`,
  hours: '<section id="hours"><h2>Opening hours</h2><p>Tuesday to Saturday, until it is all gone.</p></section>',
  visit:
    '<section id="visit"><h2>Find the mill on the river</h2><p>Behind the weir.</p><p>Bring a bag of your own.</p></section>',
};

/** The bakery's page, with more rules or with other sections. */
export function bakery(css = '', sections = Object.values(SECTIONS)): string {
  return `<!doctype html><meta charset="utf-8"><style>${STYLE}\n${css}</style>\n${sections.join('\n')}`;
}

export function summaryOf({ gaps }: DesignResult): string[] {
  return gaps.map(({ severity, rule, property, state }) =>
    [severity, rule.replace('reference-', ''), property, state].filter(Boolean).join(' '),
  );
}

/** Whether the first element that the worst gap names is this one. */
export function pointsAt(page: Page, { gaps }: DesignResult, selector: string): Promise<boolean> {
  const named = page.locator(gaps[0]?.occurrences[0]?.selector ?? '').first();
  return named.evaluate((element, wanted) => element.matches(wanted), selector);
}

/** The scratch folder is the project's root, and has the page as mockup.html. */
export const test = base.extend({
  folder: async ({ folder }, use) => {
    folder.write({ 'mockup.html': bakery() });
    process.env.DESIGN_GATE_ROOT = folder.root;
    await use(folder);
    delete process.env.DESIGN_GATE_ROOT;
  },
});
