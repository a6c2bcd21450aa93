import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { type Color, deltaE, formatColor, paintOver, parseColor } from '../../../dist/values/color.js';
import { collapseSides, expandSides, type Sides, splitList } from '../../../dist/values/css.js';
import { sameEasing } from '../../../dist/values/easing.js';
import { familyKey, firstFamily, toWeight } from '../../../dist/values/font.js';
import { toPixels } from '../../../dist/values/length.js';
import { formatShadow, parseShadow } from '../../../dist/values/shadow.js';
import { toMilliseconds } from '../../../dist/values/time.js';

const color = (css: string): Color => parseColor(css) as Color;

test('ΔE agrees with the CIEDE2000 test data of Sharma, Wu and Dalal', () => {
  const lab = (l: number, a: number, b: number): Color => ({ mode: 'lab65', l, a, b });
  expect(deltaE(lab(50, 2.6772, -79.7751), lab(50, 0, -82.7485))).toBeCloseTo(2.0425, 3);
  expect(deltaE(lab(50, 2.5, 0), lab(73, 25, -18))).toBeCloseTo(27.1492, 3);
});

test('colours are read in any notation and shown in one', () => {
  const shown = [
    '#F00',
    'hsl(0 100% 50%)',
    'color(srgb 1 0 0)',
    'rgb(255 0 0 / 50%)',
    '#f000',
    'color(display-p3 0 1 0)',
  ].map((css) => formatColor(color(css)));
  expect(shown).toEqual([
    '#ff0000',
    '#ff0000',
    '#ff0000',
    'rgba(255, 0, 0, 0.5)',
    'transparent',
    'color(display-p3 0 1 0)',
  ]);
  expect(['700', 'fade', 'rgb(1px 2 3)', ''].map(parseColor)).toEqual([undefined, undefined, undefined, undefined]);
  expect(formatColor(paintOver(color('#00000080'), color('white')))).toBe('#7f7f7f');
});

test('lengths are evaluated', () => {
  const at = (css: string, viewportWidth?: number): number | undefined =>
    toPixels(css, { viewportWidth, fontSize: 20 });
  expect(['0', '1.5rem', '-0.5em', '12pt', 'calc((1rem + 2px) * 2 - 6px / 3)'].map((css) => at(css))).toEqual([
    0, 24, -10, 16, 34,
  ]);
  expect([320, 800, 2000].map((width) => at('clamp(2rem, 1rem + 4vw, 4rem)', width))).toEqual([32, 48, 64]);
  expect(['12', '50%', '5vw', 'auto', '1px 2px'].map((css) => at(css))).toEqual(Array(5).fill(undefined));
});

test('four sides collapse to a value that expands to the same four', () => {
  const side = fc.constantFrom('0', '4px', 'calc(1px + 2px)');
  const roundTrip = fc.property(fc.tuple(side, side, side, side), (sides: Sides) => {
    expect(expandSides(collapseSides(sides))).toEqual(sides);
  });
  fc.assert(roundTrip, { seed: 7 });
});

test('a list is split at its own commas only', () => {
  expect(splitList('color 1s cubic-bezier(0, 0, 1, 1), opacity 2s')).toEqual([
    'color 1s cubic-bezier(0, 0, 1, 1)',
    'opacity 2s',
  ]);
});

test('spellings of a family are one family', () => {
  expect(
    new Set(['Source Code Pro', 'SourceCodePro', 'Source Code Pro Variable', '__Source_Code_Pro_0a1b2c'].map(familyKey))
      .size,
  ).toBe(1);
  expect(familyKey('Inter Tight')).not.toBe(familyKey('Inter'));
  expect(firstFamily('"Twemoji Country Flags", Noto Sans, serif')).toBe('Noto Sans');
  expect(['Semi Bold', '450', 'wide'].map(toWeight)).toEqual([600, 450, undefined]);
});

test('times, easings and shadows are compared by what they mean', () => {
  expect(['0.25s', '250ms', '250'].map(toMilliseconds)).toEqual([250, 250, undefined]);
  expect([sameEasing('ease-out', 'cubic-bezier(0, 0, .58, 1)'), sameEasing('ease-out', 'ease')]).toEqual([true, false]);
  expect(formatShadow(parseShadow('rgba(0, 0, 0, 0) 0px 0px 0px 0px, #0003 0px 0.25rem 8px 0px inset') ?? [])).toBe(
    'inset 0 4px 8px rgba(0, 0, 0, 0.2)',
  );
  expect(parseShadow('1px solid red')).toBeUndefined();
});
