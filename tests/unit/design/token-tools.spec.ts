import { expect } from '@playwright/test';
import { test } from '../../support/folder.js';
import { named, shown, values, warned } from './read.js';
import { color, json, project } from './token-project.js';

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
