import type { TemplateName } from './template-names.js';

type Markup = string | Markup[];

/** An element on one line if it holds only text, and else with its children indented. */
function element(opening: string, ...children: Markup[]): string {
  const tag = opening.split(' ')[0];
  const lines = (children as string[][]).flat(3).join('\n');
  return lines.includes('<')
    ? `<${opening}>\n${lines.replace(/^/gm, '  ')}\n</${tag}>`
    : `<${opening}>${lines}</${tag}>`;
}

const muted = (text: string): string => element('p class="muted"', text);
const badge = (text: string): string => element('span class="badge"', text);
const figure = (text: string): string => element('p class="figure"', text);
const button = (text: string, variant = 'secondary'): string =>
  element(`button type="button" class="button-${variant}"`, text);
const field = (label: string, type = 'text'): string => element('label', label, `<input class="input" type="${type}">`);
const row = (...children: Markup[]): string => element('div class="row"', children);
const card = (...children: Markup[]): string => element('article class="card stack"', children);
const columns = (...cards: Markup[]): string => element('div class="columns"', cards);
const section = (title: string, ...children: Markup[]): string =>
  element(`section id="${idOf(title)}" class="stack"`, element('h2', title), children);
const idOf = (title: string): string => title.toLowerCase().replaceAll(' ', '-');
const linksTo = (titles: string[]): string[] => titles.map((title) => element(`a href="#${idOf(title)}"`, title));

interface Layout {
  lead: string;
  actions?: string;
  sections: Record<string, Markup>;
  /** Whether the sections are listed beside them, and not in the header. */
  hasSidebar?: true;
}

const LAYOUTS: Record<TemplateName, Layout> = {
  landing: {
    lead: 'Say here, in a sentence or two, what this is and who it is for.',
    actions: row(button('Get started', 'primary'), button('Learn more')),
    sections: {
      Features: columns(
        ['First', 'Second', 'Third'].map((nth) =>
          card(element('h3', `${nth} benefit`), muted('Describe one thing that gets easier, and how.')),
        ),
      ),
      'Stay in touch': card(field('Email address', 'email'), row(button('Subscribe', 'primary'))),
    },
  },
  pricing: {
    lead: 'Say here what every plan includes.',
    sections: {
      Plans: columns(
        Object.entries({ Starter: '$0', Team: '$20', Business: '$50' }).map(([plan, price]) =>
          card(
            element('h3', plan),
            figure(price),
            muted('Say who this plan is for, and what it adds.'),
            button(`Choose ${plan}`, plan === 'Team' ? 'primary' : 'secondary'),
          ),
        ),
      ),
      Questions: ['Can I change plans?', 'How do I cancel?'].map((question) => [
        element('h3', question),
        muted('Answer in a sentence.'),
      ]),
    },
  },
  dashboard: {
    lead: 'The figures below are samples.',
    actions: row(button('New report', 'primary'), button('Export')),
    sections: {
      Overview: columns(
        Object.entries({ Visitors: '1,200', Orders: '340', Returns: '12' }).map(([name, count]) =>
          card(muted(name), figure(count), badge('This week')),
        ),
      ),
      Activity: card(
        element(
          'table',
          `<tr><th>Item</th><th>State</th><th>Day</th></tr>`,
          ['Open', 'Done', 'Done'].map(
            (state, index) => `<tr><td>No. ${index + 1}</td><td>${state}</td><td>Mon</td></tr>`,
          ),
        ),
      ),
    },
  },
  settings: {
    lead: 'Changes take effect when they are saved.',
    hasSidebar: true,
    sections: {
      Profile: card(field('Name'), field('Email address', 'email'), row(button('Save', 'primary'), button('Cancel'))),
      Security: card(field('New password', 'password'), row(button('Change password'))),
    },
  },
  docs: {
    lead: 'Say here what the reader will be able to do by the end.',
    hasSidebar: true,
    sections: {
      Install: [
        element('p', 'List what is needed first, and then the steps in order.'),
        card(badge('Note'), element('p', 'Put here what readers most often get wrong.')),
      ],
      'First steps': element('p', 'Walk through the smallest example that does something useful.'),
      Reference: [element('p', 'Describe each option, with its default.'), row(button('Next page', 'primary'))],
    },
  },
  shop: {
    lead: 'Say here what is sold, and how it is delivered.',
    sections: {
      Products: columns(
        [12, 18, 24, 30, 36, 42].map((price, index) =>
          card(
            '<div class="picture"></div>',
            element('h3', `Product ${index + 1}`),
            row(element('p', `$${price}`), index === 0 ? badge('New') : []),
            button('Add to basket', 'primary'),
          ),
        ),
      ),
      Delivery: muted('Say what it costs, and how long it takes.'),
    },
  },
};

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A page with placeholder copy. `styles` is its `<link>` or `<style>`. */
export function templatePage(template: TemplateName, title: string, styles: string): string {
  const { lead, actions = [], sections, hasSidebar } = LAYOUTS[template];
  const links = linksTo(Object.keys(sections));
  const content = Object.entries(sections).map(([name, markup]) => section(name, markup));
  const head = [
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    element('title', escapeHtml(title)),
    styles,
  ];
  const page = element(
    'div class="page"',
    element(
      'header class="row"',
      element('span class="brand"', 'Your name'),
      hasSidebar ? [] : element('nav class="row"', links),
    ),
    element(
      'main',
      element('div class="stack"', element('h1', escapeHtml(title)), muted(lead), actions),
      hasSidebar
        ? element(
            'div class="sidebar"',
            element('nav aria-label="Sections" class="stack"', links),
            element('div class="stack"', content),
          )
        : content,
    ),
    element('footer class="row"', muted('Put the small print here.')),
  );
  return `<!doctype html>\n${element('html lang="en"', element('head', head), element('body', page))}\n`;
}

export function stylesheetLink(href: string): string {
  return `<link rel="stylesheet" href="${escapeHtml(href)}">`;
}
