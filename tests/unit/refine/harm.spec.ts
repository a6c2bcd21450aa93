import { expect, test } from '@playwright/test';
import type { Gap } from '../../../dist/model/result.js';
import { harmDone } from '../../../dist/refine/rounds/harm.js';
import { gapOf, resultOf } from '../../support/results.js';

const major = (fields: Partial<Gap> = {}): Gap =>
  gapOf({ severity: 'major', rule: 'palette', role: undefined, ...fields });
const elsewhere = { id: 'other', occurrences: [{ selector: 'h1', count: 1 }] };
const breakage = (role: string, widths: number[]): Gap => major({ id: role, rule: 'broken-layout', role, widths });

const CASES: [name: string, before: Gap[], after: Gap[], harm?: string][] = [
  ['a new major gap', [major()], [major(elsewhere)], 'added a major gap'],
  [
    'a gap that moves to another theme',
    [major({ theme: 'dark' })],
    [major({ theme: 'light' })],
    'in the theme "light"',
  ],
  ['a gap that spreads to every theme', [major({ theme: 'dark' })], [major()], 'added a major gap'],
  [
    'an overflow at a width that was sound',
    [breakage('protrusion', [320])],
    [breakage('protrusion', [320, 768])],
    'added',
  ],
  ['a gap that is left in one theme', [major()], [major({ theme: 'dark' })]],
  ['another wrong value in the same place', [major()], [major({ id: 'next', current: '#000001' })]],
  ['a new minor gap or guess', [], [major({ severity: 'minor' }), major({ guessed: true })]],
  ['the overflow that another one hid', [breakage('cut-off', [320, 375])], [breakage('protrusion', [320])]],
];

for (const [name, before, after, harm] of CASES) {
  test(`${name} is ${harm ? '' : 'no '}harm, though the score rises`, () => {
    const [was, is] = [resultOf(7, before), resultOf(8, after)].map((result) => ({
      ...result,
      themes: ['light', 'dark'],
    }));
    expect(was && is && harmDone(was, is)).toEqual(harm && expect.stringContaining(harm));
  });
}
