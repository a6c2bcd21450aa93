import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { wcagContrast } from 'culori';
import { toStylesheet } from '../../dist/design/export/css.js';
import { loadDesign } from '../../dist/design/load.js';
import { findSystem, listSystems } from '../../dist/design/systems/library.js';
import type { Design } from '../../dist/model/design.js';

const LIBRARY = new URL('../../design-systems/', import.meta.url);
const SECTIONS = 'Colors Typography Components Layout Motion Depth Brand Responsive Accessibility'.split(' ');

const names = readdirSync(LIBRARY, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

const read = (name: string, file: string): string => readFileSync(new URL(`${name}/${file}`, LIBRARY), 'utf8');
const load = (name: string): Promise<Design> => loadDesign(fileURLToPath(new URL(`${name}/DESIGN.md`, LIBRARY)));

/** Each text colour on both grounds, and each component's text on its fill in every state. */
function textPairs({ tokens, components }: Design): { what: string; text?: string; ground?: string }[] {
  const color = (name: string): string | undefined =>
    tokens.find((token) => token.group === 'color' && token.name === name)?.value;
  const onGrounds = ['ink', 'ink-muted', 'link', 'danger'].flatMap((text) =>
    ['canvas', 'surface'].map((ground) => ({ what: `${text} on ${ground}`, text: color(text), ground: color(ground) })),
  );
  const inComponents = components.flatMap(({ name, resting, states }) =>
    Object.entries({ resting, ...states }).map(([state, changes]) => {
      const style = { ...resting, ...changes };
      const text = style.color?.[0]?.value ?? color('ink');
      return { what: `${name}, ${state}`, text, ground: style['background-color']?.[0]?.value };
    }),
  );
  return [...onGrounds, ...inComponents];
}

test('the library has 18 systems or more, the five directions among them', () => {
  expect(names.length).toBeGreaterThanOrEqual(18);
  expect(names).toEqual(
    expect.arrayContaining(['editorial', 'modern-minimal', 'tech-utility', 'brutalist', 'soft-warm']),
  );
});

test('no system hides a brand of the same name', async () => {
  const brands = (await listSystems(process.cwd())).filter(({ from }) => from === 'getdesign');
  expect(brands.length).toBeGreaterThan(0);
  expect(names.filter((name) => findSystem(name, brands))).toEqual([]);
});

for (const name of names) {
  test.describe(name, () => {
    test('has a description and the nine sections', () => {
      const text = read(name, 'DESIGN.md');
      expect(text).toMatch(/^description: \S.+$/m);
      expect([...text.matchAll(/^## (.+)\n\n[^#\n]/gm)].map(([, title]) => title)).toEqual(SECTIONS);
    });

    test('is read without a warning, and states all that the criteria compare', async () => {
      const design = await load(name);
      const certain = { certain: true };
      expect(design).toMatchObject({
        name,
        warnings: [],
        forbidden: [],
        roles: { canvas: [certain], text: [certain], link: [certain], primary: [certain] },
        layout: { containerWidth: [certain] },
        motion: { transition: { duration: [certain], easing: [certain] }, reducedMotion: certain },
        responsive: { columns: [certain] },
        accessibility: { contrast: certain, focusRing: certain, targetSize: certain },
      });
      expect(design.textStyles.map(({ role }) => role)).toEqual(
        expect.arrayContaining(['h1', 'h2', 'h3', 'body', 'button']),
      );
      expect(design.tokens.map(({ group }) => group)).toEqual(
        expect.arrayContaining(['spacing', 'radius', 'breakpoint']),
      );
      expect(Object.fromEntries(design.components.map((one) => [one.name, Object.keys(one.states)]))).toEqual({
        'button-primary': ['hover', 'focus', 'active'],
        'button-secondary': ['hover', 'focus', 'active'],
        input: ['hover', 'focus'],
        card: [],
        badge: [],
      });
    });

    test('keeps the contrast that it promises, which is AA at least', async () => {
      const design = await load(name);
      const promised = Number(design.accessibility.contrast?.value);
      expect(promised).toBeGreaterThanOrEqual(4.5);
      for (const { what, text = '', ground = '' } of textPairs(design)) {
        expect.soft(wcagContrast(text, ground), what).toBeGreaterThanOrEqual(promised);
      }
    });

    test('has the tokens.css that the exporter writes', async () => {
      const exported = toStylesheet(await load(name));
      expect(read(name, 'tokens.css'), 'run node scripts/design-systems.mjs --tokens-only').toBe(exported);
    });
  });
}
