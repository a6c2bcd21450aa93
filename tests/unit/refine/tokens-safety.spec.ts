import { expect } from '@playwright/test';
import type { Location } from '../../../dist/model/location.js';
import type { Gap } from '../../../dist/model/result.js';
import { repairValues } from '../../../dist/refine/implementers/tokens/tokens.js';
import { harmDone } from '../../../dist/refine/rounds/harm.js';
import { Project } from '../../../dist/refine/workspace/project.js';
import { type Folder, test } from '../../support/folder.js';
import { gapOf, resultOf } from '../../support/results.js';
import { ALL, gapAt, mark, mend, padding, RED, STRAY } from './mending.js';

test('gaps that need different values of one variable do not share it any more', async ({ folder }) => {
  const [definition, first, second] = mark(
    folder,
    'a.css',
    ':root { ^--go: red } a { ^color: var(--go) } b { ^color: var(--go) }',
  );
  await mend(folder, [
    gapAt(definition, [`color|${RED}`], [first as Location]),
    gapAt(definition, [`color|${STRAY}`], [second as Location]),
  ]);
  expect(folder.read('a.css')).toBe(':root { --go: #5b21b6 } a { color: var(--go) } b { color: #123456 }');
});

for (const [other, isKept] of [
  ['b { font-size: $size }', true],
  ['b { margin: $size * 2 }', true],
  ['$icon: $size; b { width: $icon }', true],
  ['b { gap: $size; width: $size-lg }', false],
] as const) {
  test(`a variable is ${isKept ? 'kept' : 'changed'} beside ${other}`, async ({ folder }) => {
    folder.write({ 'other.scss': other });
    const [definition, ...uses] = mark(folder, 'a.scss', '^$size: 18px; a { ^padding: $size }');
    await mend(folder, [gapAt(definition, padding(ALL, '18px|16px'), uses)]);
    expect(folder.read('a.scss')).toBe(
      isKept ? '$size: 18px; a { padding: 16px }' : '$size: 16px; a { padding: $size }',
    );
  });
}

test('a variable in a file that may not be edited is replaced where it is used', async ({ folder }) => {
  const [definition] = mark(folder, 'vendor.css', ':root { ^--go: red }');
  const uses = mark(folder, 'a.css', 'a { ^color: var(--go) }');
  await mend(folder, [gapAt(definition, [`color|${RED}`], uses)], ['a.css']);
  expect([folder.read('vendor.css'), folder.read('a.css')]).toEqual([':root { --go: red }', 'a { color: #5b21b6 }']);
});

const CUSTOMERS: [name: string, wanted: string[], files: Record<string, string>, isKept: boolean][] = [
  ['--grey', ['color|#777777|#5b21b6'], { 'b.css': 'b { border-color: var(--grey) }' }, true],
  ['--grey', ['color|#777777|#5b21b6'], { 'B.jsx': "<b style={{ color: 'var(--grey)' }} />" }, true],
  ['--grey', ['color|#777777|#707070'], { 'b.css': 'b { border-color: var(--grey) }' }, false],
  ['--brand', ['color|#777777|#5b21b6'], { 'b.css': 'b { border-color: var(--brand) }' }, false],
  ['--pad', ['padding-top|18px|16px'], { 'B.jsx': '<b className="w-(--pad)" />' }, true],
  ['--pad', ['padding-top|18px|16px'], { 'B.jsx': '<b className="md:mt-[var(--pad)]" />' }, false],
  ['--pad', ['padding-top|18px|48px'], { 'b.css': 'b { margin: var(--pad) }' }, true],
  ['--spacing-edge', ['padding-top|18px|16px'], { 'B.jsx': '<b className="w-edge" />' }, true],
];

for (const [name, wanted, files, isKept] of CUSTOMERS) {
  const [property, from, to] = wanted[0]?.split('|') ?? [];
  test(`${name} ${isKept ? 'does not go' : 'goes'} to ${to} beside ${Object.values(files)}`, async ({ folder }) => {
    folder.write(files);
    const sheet = (value?: string, use = `var(${name})`): string =>
      `@theme { ^${name}: ${value} } a { ^${property}: ${use} }`;
    const [definition, ...uses] = mark(folder, 'a.css', sheet(from));
    await mend(folder, [gapAt(definition, wanted, uses)]);
    expect(folder.read('a.css')).toBe((isKept ? sheet(from, to) : sheet(to)).replaceAll('^', ''));
  });
}

/** Edits `a.css`, has that undone for the blocker that `blockerIn` finds in the result, and edits again. */
async function afterUndo(folder: Folder, gaps: Gap[], blockerIn: (edited: string) => Gap): Promise<string[]> {
  const task = { project: new Project(folder.root, ['a.css']), gaps, signal: new AbortController().signal };
  const original = folder.read('a.css');
  await repairValues(task);
  const backfired = [{ ...blockerIn(folder.read('a.css')), id: 'new', severity: 'blocker' as const }];
  const results: string[] = [];
  for (const setback of ['added a blocker', undefined]) {
    folder.write({ 'a.css': original });
    await repairValues({ ...task, backfired, setback });
    results.push(folder.read('a.css'));
  }
  return results;
}

const placeOf = (text: string, part: string): Location => ({ file: 'a.css', line: 1, column: text.indexOf(part) + 1 });

test('a blocker that an edit uncovered is mended along with it', async ({ folder }) => {
  const [size] = mark(folder, 'a.css', 'h2 { ^font-size: 9px; line-height: 2 }');
  const [second] = await afterUndo(folder, [gapAt(size, ['font-size|9px|100px'])], (edited) =>
    gapAt(placeOf(edited, 'line-height'), ['line-height|200px|1.1']),
  );
  expect(second).toBe('h2 { font-size: 100px; line-height: 1.1 }');
});

test("a role's value takes the place of the nearest token that was written for it", async ({ folder }) => {
  const [top] = mark(folder, 'a.css', 'a { ^padding-top: 6px }');
  const [second] = await afterUndo(folder, [{ ...gapAt(top, ['padding-top|6px|4px']), severity: 'major' }], (edited) =>
    gapAt(placeOf(edited, 'padding'), ['padding-top|4px|8px']),
  );
  expect(second).toBe('a { padding-top: 8px }');
});

test('a declaration that two roles fight over is given up, and the rest is kept', async ({ folder }) => {
  const [color, top] = mark(folder, 'a.css', 'a { ^color: red }\nb { ^padding-top: 9px }');
  const gaps = [gapAt(color, [`color|${RED}`]), gapAt(top, ['padding-top|9px|8px'])];
  const results = await afterUndo(folder, gaps, (edited) => gapAt(placeOf(edited, 'color'), ['color|#5b21b6|blue']));
  expect(results).toEqual(Array(2).fill('a { color: red }\nb { padding-top: 8px }'));
});

test('after an overflow, its remedy comes first and the larger value a round later', async ({ folder }) => {
  const [size] = mark(folder, 'a.css', 'h2 { ^font-size: 40px }');
  const results = await afterUndo(folder, [gapAt(size, ['font-size|40px|48px'])], (edited) => {
    const occurrences = [{ selector: 'h2', count: 1, source: placeOf(edited, 'h2') }];
    return gapOf({ criterion: 'responsive', property: 'overflow-wrap', target: 'anywhere', occurrences });
  });
  expect(results).toEqual(['h2 { font-size: 40px; overflow-wrap: anywhere }', 'h2 { font-size: 48px }']);
});

test('the next cause of a sideways scroll is no new blocker, but a scroll at another width is', () => {
  const scroll = (property: string, widths: number[]): Gap[] => [
    gapOf({ rule: 'broken-layout', role: 'sideways-scroll', property, widths }),
  ];
  const before = resultOf(8, scroll('flex-wrap', [320, 375]));
  expect(harmDone(before, resultOf(8.5, scroll('width', [320])))).toBeUndefined();
  expect(harmDone(before, resultOf(8.5, scroll('width', [320, 414])))).toContain('added a blocker');
});
