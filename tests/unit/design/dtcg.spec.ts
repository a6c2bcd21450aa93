import { expect } from '@playwright/test';
import { loadDesignFrom } from '../../../src/design/load.js';
import { test } from '../../support/folder.js';
import { bans, named, shown, values, warned } from './read.js';
import { color, json, project, size } from './token-project.js';

test('$ref into a value, $root, $extends, $deprecated and named weights', async () => {
  const design = await json({
    ink: { faint: color('#99aabb'), $root: color({ colorSpace: 'srgb', components: [0, 0.2, 0.4] }) },
    deep: color({ colorSpace: 'srgb', components: [0.2, { $ref: '#/ink/$root/$value/components/2' }, 1] }),
    link: { $value: '{ink.$root}' },
    tint: { $deprecated: 'Use tint-new.', rust: color('#aa4400'), hay: { ...color('#eedd99'), $deprecated: false } },
    old: { oak: { ...color('#885522'), $deprecated: false } },
    'tint-new': { moss: color('#447744') },
    radius: { s: size({ value: 3, unit: 'px' }), m: size({ value: 6, unit: 'px' }) },
    'card-radius': { $extends: '{radius}', m: size('9px') },
    'chip-radius': { $extends: '{radius}' },
    weight: { $type: 'fontWeight', a: { $value: 'ultra-light' }, b: { $value: 'extra-black' } },
  });
  expect(named(design)).toMatchObject({
    'color deep': 'rgb(51 102 255)',
    'color link': 'rgb(0 51 102)',
    'color old-oak': '#885522',
    'color tint-hay': '#eedd99',
    'color tint-new-moss': '#447744',
    'radius card-radius-s': '3px',
    'radius card-radius-m': '9px',
    'radius chip-radius-m': '6px',
  });
  expect(values(design, 'fontWeight')).toEqual(['200', '950']);
  expect([bans(design), design.warnings]).toEqual([['#aa4400'], []]);
});

test('each value that is wrong is a warning with its line, and the rest is read', async () => {
  const design = await json({
    sound: color('#123456'),
    typo: color('#12345'),
    lost: color('{nowhere}'),
    pointer: color({ $ref: '#/nowhere/$value' }),
    one: color('{other}'),
    other: color('{one}'),
    gap: size('4px * wide'),
    lift: { $type: 'shadow', $value: { color: '{gone}', offsetX: '0px', offsetY: '2px', blur: '4px' } },
    a: { $extends: '{b}' },
    b: { $extends: '{a}' },
    blank: color({ colorSpace: 'srgb', components: [null, 0, 0] }),
    far: color({ $ref: 'https://tokens.invalid/all.json#/red' }),
  });
  expect(design.tokens.map(({ value }) => value)).toEqual(['#123456']);
  expect([...new Set(design.warnings.map(({ source }) => source?.line))].sort()).toEqual([
    10, 11, 12, 13, 3, 4, 5, 6, 7, 8, 9,
  ]);
  expect(warned(design).join()).toContain('References form a cycle: one → other → one.');
});

const FILES = {
  'base.json': { snow: color('#fefefe'), coal: color('#101010'), spacing: { m: size('16px') } },
  'themes/light.json': { background: color('{snow}') },
  'themes/dark.json': { background: color({ $ref: '../base.json#/coal/$value' }) },
};
const RESOLVER = {
  version: '2025.10',
  sets: { base: { sources: [{ $ref: 'base.json' }] } },
  modifiers: {
    mode: {
      default: 'day',
      contexts: { dark: [{ $ref: 'themes/dark.json' }], day: [{ $ref: 'themes/light.json' }] },
    },
  },
  resolutionOrder: [
    { $ref: '#/sets/base' },
    { $ref: '#/modifiers/mode' },
    { type: 'modifier', name: 'density', contexts: { roomy: [], tight: [{ spacing: { m: size('12px') } }] } },
  ],
};

test("a resolver's contexts are themes where they change a colour, and else further values", async ({ folder }) => {
  const design = await project(folder, { ...FILES, 'all.resolver.json': RESOLVER }, 'all.resolver.json');
  expect(design).toMatchObject({ themes: ['light', 'dark'], warnings: [] });
  expect(design.roles.canvas).toMatchObject([
    { value: '#fefefe', theme: 'light', source: { file: 'themes/light.json', line: 2 } },
    { value: '#101010', theme: 'dark', source: { file: 'themes/dark.json', line: 2 } },
  ]);
  expect(values(design, 'spacing')).toEqual(['16px', '12px']);
  expect(design.files.toSorted()).toEqual(
    ['all.resolver.json', ...Object.keys(FILES)].map((name) => folder.path(name)).sort(),
  );
});

test('a resolver says which of its lines is at fault', async ({ folder }) => {
  const { 'themes/dark.json': _, ...rest } = FILES;
  const design = await project(folder, { ...rest, 'r.json': RESOLVER }, 'r.json');
  expect(warned(design)).toEqual([expect.stringMatching(/^r.json:4 themes\/dark.json does not exist/)]);
  const broken = { ...RESOLVER, resolutionOrder: [{ $ref: '#/sets/bass' }] };
  await expect(project(folder, { 'r.json': broken }, 'r.json')).rejects.toThrow(/^r.json:5: invalid resolver/);
});

test('a list or a pattern makes one design, in which a later file replaces a token', async ({ folder }) => {
  const design = await project(folder, { ...FILES, 'own.json': { snow: color('#fffff0') } }, [
    'base.json',
    'own.json',
    'themes/*.json',
  ]);
  expect(shown(design.roles.canvas)).toEqual(['#fffff0@light', '#101010@dark']);
  expect(design.warnings).toEqual([]);
  await expect(loadDesignFrom(['none/*.json'], folder.root)).rejects.toThrow('No file matches none/*.json');
});

test('shades are no themes, and a measure is what its whole name says', async () => {
  const design = await json({
    plum: { light: color('#ddbbdd'), medium: color('#996699'), dark: color('#331133') },
    veil: { ...color('{plum.dark}'), alpha: 0.5 },
    ink: color('#222222'),
    inkDark: color('#000000'),
    inkLight: color('#444444'),
    inkLighter: color('#666666'),
    'top-to-text': size('7px'),
    'color-handle-size': size('16px'),
    'body-margin-multiplier': { $type: 'number', $value: 0.75 },
    spacing: { none: size({ value: 0, unit: '' }), fluid: size('2vw') },
  });
  expect(named(design)).toEqual({
    'color plum-light': '#ddbbdd',
    'color plum-medium': '#996699',
    'color plum-dark': '#331133',
    'color veil': 'rgba(51, 17, 51, 0.5)',
    'color ink': '#222222',
    'color ink-dark': '#000000',
    'color ink-light': '#444444',
    'color ink-lighter': '#666666',
    'spacing top-to-text': '7px',
    'spacing none': '0px',
    'spacing fluid': '2vw',
  });
  expect(design).toMatchObject({ themes: [], warnings: [] });
});

test('modes within a token reach its aliases', async () => {
  const design = await json({
    paper: { ...color('#ffffff'), $extensions: { mode: { dark: '#000000' } } },
    background: color('{paper}'),
  });
  expect(shown(design.roles.canvas)).toEqual(['#ffffff@light', '#000000@dark']);
});
