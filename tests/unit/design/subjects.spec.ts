import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { toFrontMatter } from '../../../src/design/export/front-matter.js';
import { loadDesign } from '../../../src/design/load.js';
import type { Design, Style } from '../../../src/model/design.js';
import { toPixels } from '../../../src/values/length.js';
import { COMPLETE, frontMatter, read, shown, values } from './read.js';

const partOf = ({ parts }: Design, name: string): Style => parts.find((part) => part.name === name)?.resting ?? {};

async function withStylesheet(markdown: string, css: string): Promise<Design> {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'site.css'), css);
  writeFileSync(join(folder, 'DESIGN.md'), `The values live in \`site.css\`.\n\n${markdown}\n`);
  return loadDesign(join(folder, 'DESIGN.md'));
}

test.describe('a subject', () => {
  test("makes a value one thing's, and no scale", async () => {
    const design = await read('## Shapes\n\n- Cards: 14px radius\n- Buttons: 6px radius\n- Dialogs: 20px radius');
    expect(design.scales.radius).toBe('partial');
    expect(design.tokens.every(({ subject }) => subject)).toBe(true);
  });

  test('is lacking from the steps of a scale', async () => {
    const design = await read('## Radius\n\n- sm: 3px\n- md: 6px\n- lg: 14px');
    expect(design.scales.radius).toBe('whole');
    expect(design.tokens.some(({ subject }) => subject)).toBe(false);
  });

  test('may be a part of the page', async () => {
    const design = await read(
      '## Layout\n\n- Section padding: 88px\n\n## Footer\n\n- Background: #1b2430\n\n## Inline code\n\n- Radius: 3px',
    );
    expect(shown(partOf(design, 'section')['padding-block'])).toEqual(['88px']);
    expect(shown(partOf(design, 'inline-code')['border-radius'])).toEqual(['3px']);
    const footer = [...design.components, ...design.parts].find(({ name }) => name === 'footer');
    expect(shown(footer?.resting['background-color'])).toEqual(['#1b2430']);
  });

  test('may be a selector in a sample of CSS', async () => {
    const design = await read('## Labels\n\n```css\n.kicker {\n  font-size: 13px;\n  color: #8a3b12;\n}\n```');
    expect(design.parts).toMatchObject([{ selector: '.kicker', resting: { 'font-size': [{ value: '13px' }] } }]);
    expect(design.scales.fontSize).toBe('partial');
  });

  test("of a text style is what it is used for, whatever the row's name", async () => {
    const { textStyles } = await read(
      '## Type\n\n| Style | Size | Use |\n|---|---|---|\n| H1 | 40px | Section titles |\n| H2 | 21px | Card titles |',
    );
    expect(textStyles.map(({ parts }) => parts)).toEqual([['section-title'], ['card-title']]);
  });
});

test.describe('a list', () => {
  test('of a few colours is partial, and a palette is whole', async () => {
    const few = '## Colors\n\n- Brand: #c2410c\n- Accent: #0e7490';
    const all = `${few}\n- Background: #fffaf5\n- Text: #291a12\n- Border: #e7d9cc`;
    expect([(await read(few)).scales.color, (await read(all)).scales.color]).toEqual(['partial', 'whole']);
  });

  test('of three text roles is no type scale', async () => {
    const design = await read('## Typography\n\n- Hero title: 56px\n- Section title: 30px\n- Body: 17px');
    expect(design.scales.fontSize).toBe('partial');
  });

  test('is what front matter says under "scales", and a wrong word there is a warning', async () => {
    const design = await frontMatter(
      'colors: { ink: "#111111", canvas: "#fafafa" }\nscales: { color: partial, radius: all }',
    );
    expect(design.scales.color).toBe('partial');
    expect(design.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining('"radius: all" is ignored'),
    ]);
  });
});

test.describe('a condition', () => {
  test("keeps a hover's value from the resting style", async () => {
    const { components } = await read(
      '## Cards\n\n- Radius: 12px\n- Background: #ffffff\n- On hover: shadow `0 8px 24px rgba(0, 0, 0, 0.2)`',
    );
    expect(components[0].resting['box-shadow']).toBeUndefined();
    expect(shown(components[0].states.hover?.['box-shadow'])).toEqual(['0 8px 24px rgba(0, 0, 0, 0.2)']);
  });

  test('keeps print from the screen', async () => {
    const design = await read('## Typography\n\n- H1: 48px\n\n## Print\n\n### Typography\n\n- H1: 28pt');
    expect(design.textStyles.flatMap(({ style }) => shown(style['font-size']))).toEqual(['48px']);
    expect(design.tokens.filter(({ medium }) => medium === 'print')).toHaveLength(1);
  });

  test('gives each screen its own value', async () => {
    const design = await read('## Layout\n\n- Section padding: 48px on mobile, 112px on desktop');
    expect(partOf(design, 'section')['padding-block']).toMatchObject([
      { value: '48px', widths: [0, 480] },
      { value: '112px', widths: [1280, expect.any(Number)] },
    ]);
  });
});

test.describe('a value', () => {
  test('in points is converted', async () => {
    const sizes = values(await read('## Typography\n\n- Body: 12pt'), 'fontSize');
    expect(sizes.map((size) => toPixels(size))).toEqual([16]);
  });

  test('that is a range allows what lies between', async () => {
    const { tokens } = await read('## Typography\n\n- Weights: 400 to 700');
    expect(tokens.map(({ range }) => range)).toContainEqual(['400', '700']);
  });

  test('that is a border is no spacing', async () => {
    const design = await read('## Spacing\n\n- Cards: 24px padding, 1px border');
    expect(values(design, 'spacing')).toEqual(['24px']);
  });

  test("carries the design's words", async () => {
    const { tokens } = await read('## Colors\n\n- **Rust** (`#b5441b`): the one accent');
    expect(tokens[0].quote).toMatch(/Rust.*#b5441b.*the one accent/);
  });
});

test.describe('a ban without a number', () => {
  const bansIn = async (text: string): Promise<string[]> =>
    (await read(`## Colors\n\n- Ink: #222222\n\n## Rules\n\n${text}`)).effectBans.map(
      ({ value, only, hasExceptions }) => [value, only, hasExceptions && 'with exceptions'].filter(Boolean).join(' '),
    );

  for (const [text, expected] of Object.entries({
    '- No shadows, gradients or blur.': ['shadow', 'gradient', 'blur'],
    '- Square corners everywhere.': ['radius'],
    '- No shadows on cards.': ['shadow card'],
    '- No shadows, except on menus.': ['shadow with exceptions'],
    '- No heavy shadows or purple gradients.': [],
  })) {
    test(text, async () => expect(await bansIn(text)).toEqual(expected));
  }
});

test.describe('a stylesheet that the document names', () => {
  const COLORS = '## Colors\n\n- `--ink`: #202a33\n- `--paper`: #fbf8f1';

  test('supplies what the document leaves out, and no second value', async () => {
    const design = await withStylesheet(COLORS, ':root { --ink: #445566; --paper: #fbf8f1; --moss: #4d7c0f }');
    expect(values(design, 'color')).toEqual(['#202a33', '#fbf8f1', '#4d7c0f']);
  });

  test('supplies nothing if it is an export of ours, which may be out of date', async () => {
    const css = '/* Generated by design-gate tokens, format 1. */\n:root { --color-old: #0f8a4f; }';
    expect(values(await withStylesheet('## Colors\n\n- Ink: #241f2b', css), 'color')).toEqual(['#241f2b']);
  });

  test('does not bring in a drifted colour under another name', async () => {
    const design = await withStylesheet('## Colors\n\n- Ink: #202a33', ':root { --text-main: #222c37 }');
    expect(values(design, 'color')).toEqual(['#202a33']);
  });
});

test.describe('a misreading', () => {
  test('is fenced off, and the lines after it keep their numbers', async () => {
    const design = await read(
      '## Colors\n\n<!-- design-gate off -->\n- Old: #aa0000\n<!-- design-gate on -->\n- Ink: #202a33\n\n<!-- design-gate off -->\n- Draft: #00aa00',
    );
    expect(design.tokens).toMatchObject([{ value: '#202a33', source: { line: 6 } }]);
  });

  test('is corrected in front matter, to which prose only adds', async () => {
    const design = await frontMatter('colors: { ink: "#202a33" }', '## Colors\n\n- Ink: #000000\n- Moss: #4d7c0f');
    expect(values(design, 'color')).toEqual(['#202a33', '#4d7c0f']);
  });

  const PROSE = `## Colors\n\n- Background: #fffaf5\n- Text: #291a12\n- Brand: #c2410c\n\n## Radius\n\n- sm: 3px\n- md: 6px\n- lg: 14px
\n## Typography\n\n- Section titles: 30px, weight 600\n\n## Layout\n\n- Section padding: 48px on mobile, 112px on desktop
\n## Labels\n\n\`\`\`css\n.kicker {\n  font-size: 13px;\n}\n\`\`\``;

  for (const [name, text] of Object.entries({ prose: PROSE, 'front matter': COMPLETE })) {
    test(`shows in the front matter that is written from ${name}, which reads back the same`, async () => {
      const gist = (design: Design): unknown => ({
        colors: values(design, 'color').sort(),
        radii: values(design, 'radius').sort(),
        scales: [design.scales.color, design.scales.radius, design.scales.fontSize],
        sizes: design.textStyles.map(({ parts, style }) => [parts, shown(style['font-size'])]),
        looks: [...design.components, ...design.parts]
          .filter(({ name: own }) => own !== 'card')
          .map(({ name: own, resting }) => [own, Object.values(resting).flatMap(shown).sort()]),
      });
      const design = await read(text);
      const again = await read(toFrontMatter(design));
      expect(again.warnings).toEqual([]);
      expect(gist(again)).toEqual(gist(design));
    });
  }
});

test.describe('whose value it is', () => {
  test('a sentence that starts with a selector is about that selector', async () => {
    const { components } = await read(
      '## Components\n\n### Buttons\n\n- `.btn-main` is filled with background #7a3e9d.\n- `.btn-quiet` has a #d6d0df border.',
    );
    expect(components.map(({ selector, resting }) => [selector, Object.keys(resting)])).toEqual([
      ['.btn-main', ['background-color']],
      ['.btn-quiet', ['border-color']],
    ]);
  });

  test('a span of heading levels takes in each of them', async () => {
    const { textStyles } = await read(
      '## Typography\n\n| Role | Font | Use |\n|---|---|---|\n| Display | Lora | h1 to h3 |',
    );
    expect(textStyles[0]?.parts).toEqual(['hero-title', 'section-title', 'subsection-title', 'card-title']);
  });

  test("the container of another thing is not the page's", async () => {
    const { parts } = await read(
      '# Shed\n\n## Components\n\n### Phone frame\n\n#### Container\n\n- Padding: 12px\n- Radius: 40px',
    );
    expect(parts.map(({ name }) => name)).not.toContain('container');
  });

  test('a theme that has a section and no colours is only mentioned', async () => {
    const design = await read(
      '## Colors\n\n- Canvas: #101010\n\n## Light theme\n\nIt follows the setting of the system.',
    );
    expect([design.themes, design.mentions.includes('light theme')]).toEqual([[], true]);
  });
});

test.describe('what is no rule', () => {
  test('a font that is given as an example', async () => {
    const design = await read('## Typography\n\n- Headings: a sturdy serif, e.g. Lora or Fraunces\n- Body: Karla');
    expect(values(design, 'fontFamily')).toEqual(['Karla']);
  });

  test('the heading of one kind of page, for all headings of its level', async () => {
    const { textStyles } = await read(
      '## Typography\n\n| Style | Size |\n|---|---|\n| H1 | 40px |\n| Legal h2 | 20px |',
    );
    expect(textStyles.map(({ role }) => role)).toEqual(['h1', 'heading']);
  });

  test('the distance of an entrance', async () => {
    const design = await read(
      '## Motion\n\n| Element | Type | Duration |\n|---|---|---|\n| Titles | Fade up 10px | 0.5s |',
    );
    expect(design.tokens.map(({ group }) => group)).toEqual(['duration']);
  });

  test('a white that is said to be translucent', async () => {
    const { components } = await read('## Components\n\n### Card\n\n- Background: 4% white\n- Radius: 12px');
    expect(components.map(({ resting }) => Object.keys(resting))).toEqual([['border-radius']]);
  });

  test("the badge of one card, for the page's badges", async () => {
    const { components } = await read('## Components\n\n### Plan card\n\n- Radius: 12px\n- Badge: background #7a3e9d');
    expect(components.map(({ kind }) => kind)).toEqual(['card']);
  });

  test("the timing of a reveal or of a change of theme, for a hover's", async () => {
    const { motion } = await read(
      '## Motion\n\n### Scroll reveal\n\n- Duration: 0.8s\n\n### Hover\n\n- Standard: 0.2s\n\n## Dark mode\n\n- Transition: 0.4s',
    );
    expect(shown(motion.transition?.duration).join()).toMatch(/^0\.2s\??$/);
  });

  test('shades called light and dark, for themes', async () => {
    const list = {
      brand: '#4f46e5',
      'brand-light': '#c7d2fe',
      'brand-dark': '#4338ca',
      bg: '#ffffff',
      'bg-dark': '#111827',
    };
    const design = await read(
      `## Colors\n\n${Object.entries(list)
        .map(([name, value]) => `- \`--${name}\`: ${value}`)
        .join('\n')}`,
    );
    expect(design.themes).toEqual([]);
  });
});
