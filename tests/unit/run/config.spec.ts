import { expect } from '@playwright/test';
import { configure } from '../../../dist/run/config.js';
import { test } from '../../support/folder.js';

const TS = 'design-gate.config.ts';
const plugin = (id: string, severity = 'major'): string => `{ id: '${id}', severity: '${severity}', check: () => [] }`;

const FORMS = {
  [TS]: "import type { Config } from 'playwright-design-gate'; export default { gate: 7 } satisfies Config;",
  'design-gate.config.mts': 'const gate: number = 7; export default { gate };',
  'design-gate.config.js': 'module.exports = { gate: 7 };',
  'design-gate.config.mjs': 'export default { gate: import.meta.url.endsWith(".mjs") ? 7 : 0 };',
};

for (const [name, text] of Object.entries(FORMS)) {
  test(`${name} is read, and again after an edit`, ({ folder }) => {
    folder.write({ [name]: text });
    expect(configure(folder.root)).toEqual({ match: { gate: 7 }, loop: {}, files: [folder.path(name)] });
    folder.write({ [name]: text.replace('7', '8') });
    expect(configure(folder.root).match.gate).toBe(8);
  });
}

test('the files that a config imports are listed, and read again after an edit', ({ folder }) => {
  folder.write({
    [TS]: "import { gate } from './gate.js'; import widths from './widths.json'; export default { gate, widths };",
    'gate.ts': 'export const gate = 7;',
    'widths.json': '[400]',
  });
  expect(configure(folder.root).files).toEqual([TS, 'gate.ts', 'widths.json'].map((name) => folder.path(name)));
  folder.write({ 'gate.ts': 'export const gate = 8;', 'widths.json': '[500]' });
  expect(configure(folder.root).match).toEqual({ gate: 8, widths: [500] });
});

test('the nearest config is in force, and its paths start at its own folder', ({ folder }) => {
  folder.write({
    [TS]: `export default { design: 'docs/DESIGN.md', baseline: 'accepted', reference: 'http://localhost:1/a',
      site: 'SITE.md', implementer: { module: 'edit.mjs' }, editable: ['src'] };`,
    [`named/${TS}`]: "export default { design: 'ledger' };",
    'named/app/index.html': '',
    'app/index.html': '',
  });
  expect(configure(folder.path('app'))).toMatchObject({
    design: '../docs/DESIGN.md',
    match: { baseline: '../accepted', reference: 'http://localhost:1/a' },
    loop: { site: '../SITE.md', implementer: { module: '../edit.mjs' }, editable: ['src'] },
  });
  expect(configure(folder.path('named/app'))).toMatchObject({ design: 'ledger', match: {}, loop: {} });
});

test('given options beat the config one by one, and rules and plugins id by id', ({ folder }) => {
  folder.write({
    [TS]: `export default { gate: 9.5, rounds: 2, sweep: true, widths: [400], editable: ['src'],
      rules: { spacing: 'off', radius: 'off' }, plugins: [${plugin('a')}, ${plugin('b')}] };`,
  });
  const plugins = [{ id: 'b', severity: 'minor', check: () => [] }];
  const given = { gate: undefined, sweep: false, widths: [500], rules: { radius: 'minor' }, plugins };
  expect(configure(folder.root, { ...given, implementer: 'tokens' })).toMatchObject({
    match: {
      gate: 9.5,
      sweep: false,
      widths: [500],
      rules: { spacing: 'off', radius: 'minor' },
      plugins: [{ id: 'a' }, { id: 'b', severity: 'minor' }],
    },
    loop: { implementer: 'tokens', editable: ['src'], rounds: 2 },
  });
  const { match, loop } = configure(folder.root, { scope: 'simple' });
  expect([match.scope, match.gate, loop.rounds]).toEqual(['simple', undefined, undefined]);
});

const BROKEN: [text: string, message: RegExp][] = [
  ["export default { failsOn: 'major' }", /Unknown option "failsOn"\. Did you mean "failOn"\?/],
  ["export default { failOn: 'all' }", /Option "failOn": .*"blocker"/],
  ["export default { failOn: 'majr' }", /"failOn": expected "blocker", .* or "score"\. Did you mean "major"\?$/],
  ['export default { gate: 90 }', /"gate": expected 10 or less\.$/],
  ['export default { widths: [] }', /"widths": it is empty\.$/],
  ["export default { themes: ['light', 'dark'] }", /"themes": .*such as \{ dark: \{ class/],
  ["export default { themes: { dark: { clas: 'dark' } } }", /"themes\.dark\.clas"\. Did you mean "class"\?/],
  ["export default { themes: { dark: { attribute: '[data-x]' } } }", /expected an attribute such as/],
  ["export default { critic: { tier: 'spot', modle: 'a' } }", /Did you mean "model"\?/],
  ["export default { rules: { spaceing: 'off' } }", /Unknown rule "spaceing"\. Did you mean "spacing"\?/],
  ["export default { rules: { spacing: 'warn' } }", /Option "rules\.spacing": .*"off"/],
  ["export default { rules: { 'blank-page': 'off' } }", /"blank-page" can't be turned off/],
  [`export default { plugins: [${plugin('palette')}] }`, /"palette" has the id of a built-in rule/],
  [`export default { plugins: [${plugin('a')}, ${plugin('a')}] }`, /the same id/],
  [`export default { plugins: [${plugin('My rule')}] }`, /"plugins\.0\.id": .*kebab case/],
  ['export default { plugins: [() => []] }', /"plugins\.0": expected a rule with an id/],
  ["export default { plugins: [{ id: 'a', chek: () => [] }] }", /Did you mean "check"\?/],
  ["export default { implementer: 'tokens' }", /"editable" is required/],
  ['export const gate = 9', /must export an object as its default/],
  ['export default Promise.resolve({})', /must export an object as its default/],
  ['export default {\n  gate: 9,,\n}', /could not be loaded: .*config\.ts:2:\d+$/],
  ['\n\nexport default { gate: missing }', /could not be loaded: missing is not defined \(.*config\.ts:3\)/],
  ["import rule from './gone.js'; export default { plugins: [rule] }", /Cannot find module '\.\/gone\.js'/],
];

test('a broken config is an error that names its file and what to change', ({ folder }) => {
  for (const [text, message] of BROKEN) {
    folder.write({ [TS]: text });
    expect.soft(() => configure(folder.root), text).toThrow(new RegExp(`^${TS}.*${message.source}`, 's'));
  }
});

test('a second config in one folder is an error, and so is an implementer without files', ({ folder }) => {
  expect(() => configure(folder.root, { implementer: 'tokens' })).toThrow('"editable" is required');
  folder.write({ [TS]: 'export default {}', 'design-gate.config.js': 'export default {}' });
  expect(() => configure(folder.root)).toThrow(`more than one config: ${TS} and design-gate.config.js`);
});
