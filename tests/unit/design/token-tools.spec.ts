import { expect } from '@playwright/test';
import { loadDesignFrom } from '../../../src/design/load.js';
import type { Design } from '../../../src/model/design.js';
import { type Folder, test } from '../../support/folder.js';
import { bans, named, read, shown, values, warned } from './read.js';

/** One line for each top key, so that the first is on line 2. */
const lines = (tree: object): string =>
  Array.isArray(tree)
    ? JSON.stringify(tree)
    : `{\n${Object.entries(tree)
        .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`)
        .join(',\n')}\n}`;
const json = (tree: object): Promise<Design> => read(lines(tree));
const color = ($value: unknown): object => ({ $type: 'color', $value });
const size = ($value: unknown): object => ({ $type: 'dimension', $value });

function project(folder: Folder, files: Record<string, object | string>, source: string | string[]): Promise<Design> {
  for (const [name, tree] of Object.entries(files))
    folder.write({ [name]: typeof tree === 'string' ? tree : lines(tree) });
  return loadDesignFrom(source, folder.root);
}

test.describe('DTCG', () => {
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
});

test.describe('Tokens Studio', () => {
  const token = (type: string, value: unknown, modify?: object): object => ({
    type,
    value,
    $extensions: { 'studio.tokens': { modify } },
  });

  test('sums, functions and its own types', async () => {
    const design = await json({
      base: token('number', '16'),
      a: token('fontSizes', 'roundTo({base} * 1.25^2, 1)'),
      b: token('borderRadius', '{base}/4'),
      c: token('spacing', '{base} * 2 {base}-4'),
      d: token('lineHeights', '150%'),
      e: token('fontWeights', 'Semi Bold Italic'),
      f: token('opacity', '50%'),
      h1: token('typography', {
        fontSize: '{a} + 7',
        letterSpacing: '-2%',
        lineHeight: 'AUTO',
        paragraphSpacing: '10',
      }),
    });
    expect(design.tokens.map(({ group, value }) => `${group} ${value}`).sort()).toEqual([
      'fontSize 25px',
      'fontSize 32px',
      'fontWeight 600',
      'letterSpacing -0.02em',
      'lineHeight 1.5',
      'radius 4px',
      'spacing 12px',
      'spacing 32px',
    ]);
    expect(design.warnings).toEqual([]);
  });

  test('colour modifiers build on one another', async () => {
    const design = await json({
      brand: token('color', '#4080c0'),
      deep: token('color', '{brand}', { type: 'darken', value: '0.25', space: 'srgb' }),
      veil: token('color', '{deep}', { type: 'alpha', value: '1 / 2', space: 'srgb' }),
      pale: token('color', '{brand}', { type: 'lighten', value: '0.5', space: 'hsl' }),
      blend: token('color', '{brand}', { type: 'mix', value: '0.5', space: 'srgb', color: '{deep}' }),
      odd: token('color', '{brand}', { type: 'spin', value: '0.5', space: 'srgb' }),
    });
    expect(values(design, 'color')).toEqual(['#4080c0', '#306090', 'rgba(48, 96, 144, 0.5)', '#a0c0e0', '#3870a8']);
    expect(warned(design)).toEqual([expect.stringContaining(':7 The modifier of "odd" can\'t be worked out')]);
  });

  test('themes choose among sets, in one file or in a folder', async ({ folder }) => {
    const sets = {
      core: { snow: token('color', '#fefefe'), coal: token('color', '#101010') },
      'mode/a': { background: token('color', '{snow}') },
      'mode/b': { background: token('color', '{coal}') },
    };
    const $themes = [
      { name: 'Light', selectedTokenSets: { core: 'source', 'mode/a': 'enabled', 'mode/b': 'disabled' } },
      { name: 'Dark', selectedTokenSets: { core: 'source', 'mode/b': 'enabled' } },
    ];
    const $metadata = { tokenSetOrder: Object.keys(sets) };
    const files = Object.fromEntries(
      Object.entries({ ...sets, $themes, $metadata }).map(([name, tree]) => [`${name}.json`, tree]),
    );
    for (const design of [
      await json({ ...sets, $themes, $metadata }),
      await project(folder, files, '$themes.json'),
      await project(folder, {}, '**/*.json'),
    ]) {
      expect(shown(design.roles.canvas)).toEqual(['#fefefe@light', '#101010@dark']);
      expect(design.warnings).toEqual([]);
    }
  });
});

test.describe('Figma', () => {
  const [snow, coal] = [1, 0].map((level) => ({ r: level, g: level, b: level, a: 1 }));
  const alias = (id: string): object => ({ type: 'VARIABLE_ALIAS', id });
  const CANVAS = ['rgb(255 255 255)@light', 'rgb(0 0 0)@dark'];

  test("the API's variables, with modes, aliases and scopes", async () => {
    const variable = (
      id: string,
      name: string,
      variableCollectionId: string,
      valuesByMode: object,
      more = {},
    ): object => ({
      [id]: { id, name, variableCollectionId, resolvedType: 'COLOR', valuesByMode, ...more },
    });
    const design = await json({
      status: 200,
      meta: {
        variableCollections: {
          p: { id: 'p', name: 'Primitives', defaultModeId: '1:0', modes: [{ modeId: '1:0', name: 'Value' }] },
          s: {
            id: 's',
            name: 'Theme',
            defaultModeId: '2:0',
            modes: [
              { modeId: '2:1', name: 'Dark' },
              { modeId: '2:0', name: 'Light' },
            ],
          },
        },
        variables: {
          ...variable('V:1', 'grey/0', 'p', { '1:0': snow }),
          ...variable('V:2', 'grey/100', 'p', { '1:0': coal }),
          ...variable('V:3', 'background', 's', { '2:1': alias('V:2'), '2:0': alias('V:1') }),
          ...variable('V:4', 'scale/m', 'p', { '1:0': 6 }, { resolvedType: 'FLOAT', scopes: ['CORNER_RADIUS'] }),
          ...variable('V:5', 'remote', 'p', { '1:0': alias('V:99') }),
        },
      },
    });
    expect(shown(design.roles.canvas)).toEqual(CANVAS);
    expect(values(design, 'radius')).toEqual(['6px']);
    expect(warned(design)).toEqual([expect.stringContaining('"V:99" is referred to, but not defined.')]);
  });

  test('the styles that are exported beside the variables', async () => {
    const design = await json({
      collections: [
        { name: 'Base', modes: ['Value'], variables: [{ name: 'ink', type: 'COLOR', values: { Value: '#112233' } }] },
      ],
      textStyles: [{ name: 'Body', fontSize: 16, lineHeight: { unit: 'PERCENT', value: 150 } }],
      effectStyles: [
        { name: 'Raised', effects: [{ type: 'DROP_SHADOW', color: '#112233', offset: { x: 0, y: 1 }, radius: 3 }] },
      ],
    });
    expect((['color', 'lineHeight', 'shadow', 'radius'] as const).map((group) => values(design, group))).toEqual([
      ['#112233'],
      ['1.5'],
      ['0px 1px 3px #112233'],
      [],
    ]);
  });

  test("the plugins' lists, and Figma's own file for each mode", async ({ folder }) => {
    const variables = [{ id: '1', name: 'background', type: 'COLOR', valuesByMode: { a: snow, b: coal } }];
    const mode = (name: string, value: unknown): object => ({
      name,
      variables: [{ name: 'background', type: 'color', isAlias: false, value }],
    });
    const file = (name: string, level: number): object => ({
      background: color({ colorSpace: 'srgb', components: [level, level, level] }),
      $extensions: { 'com.figma.modeName': name },
    });
    for (const design of [
      await json({ name: 'Theme', modes: { a: 'Light', b: 'Dark' }, variables }),
      await json({ collections: [{ name: 'Theme', modes: [mode('Light', snow), mode('Dark', coal)] }] }),
      await json([{ Theme: { modes: { Light: { background: color(snow) }, Dark: { background: color(coal) } } } }]),
      await project(
        folder,
        { 'a.tokens.json': file('Acme Dark', 0), 'b.tokens.json': file('Acme Light', 1) },
        '*.tokens.json',
      ),
    ])
      expect(shown(design.roles.canvas)).toEqual(CANVAS);
  });
});

test("Style Dictionary 3's config, aliases and bare sizes", async ({ folder }) => {
  const design = await project(
    folder,
    {
      'config.json': { source: ['tokens/**/*.json'], platforms: { css: { transformGroup: 'css' } } },
      'tokens/color/base.json': { color: { base: { plum: { value: '#663366' } } } },
      'tokens/color/font.json': { color: { font: { link: { value: '{color.base.plum.value}' } } } },
      'tokens/size.json': {
        size: {
          font: { small: { value: 0.75 }, base: { value: '{size.font.small.value}' } },
          padding: { s: { value: 4 }, l: { value: 24 } },
        },
        time: { short: { value: 150 } },
      },
    },
    'config.json',
  );
  expect(named(design)).toMatchObject({
    'color font-link': '#663366',
    'fontSize font-base': '0.75rem',
    'duration time-short': '150ms',
  });
  expect(values(design, 'spacing')).toEqual(['4px', '24px']);
  expect([design.files.length, design.warnings]).toEqual([4, []]);
});

test('Sass works out its variables and maps, and each that it cannot is a warning', async ({ folder }) => {
  const design = await project(
    folder,
    {
      '_base.scss': '$plum: #663366 !default;\n$step: 4px;',
      '_tokens.scss': `@use 'sass:color';
@forward 'base';
@use 'base';
// $old: #ff0000;
$plum-soft: color.mix(white, base.$plum, 50%);
$broken: $nowhere * 2;
$radii: (s: base.$step, m: base.$step * 2);
$hover: shade(base.$plum, 10%);
$font-family: "Source Serif", serif;
:root { --paper: #{color.invert(#000011)}; }`,
    },
    '_tokens.scss',
  );
  expect(values(design, 'color').sort()).toEqual(['#663366', '#b399b3', '#ffffee']);
  expect(values(design, 'radius')).toEqual(['4px', '8px']);
  expect(values(design, 'fontFamily')).toEqual(['Source Serif, serif']);
  expect(design.tokens.find(({ name }) => name === 'plum')?.source).toEqual({ file: '_base.scss', line: 1 });
  expect(warned(design)).toEqual([
    expect.stringMatching(/^_tokens.scss:6 .*Undefined variable/),
    expect.stringMatching(/^_tokens.scss:8 .*shade\(\)/),
  ]);
  expect(design.files).toEqual([folder.path('_tokens.scss'), folder.path('_base.scss')]);
});
