import { expect, test } from '@playwright/test';
import type { Gap } from '../../../dist/model/result.js';
import { compareGaps } from '../../../dist/report/changes.js';
import { gapOf } from '../../support/results.js';

function duration(current: string, ...places: [selector: string, line: number][]): Gap {
  const occurrences = places.map(([selector, line]) => ({ selector, count: 1, source: { file: 'app.css', line } }));
  const facts = { rule: 'duration', role: undefined, property: 'transition-duration', target: '200ms' };
  return gapOf({ ...facts, id: current, current, occurrences });
}

const SLOW = duration('450ms', ['.card', 4]);
const OTHER = duration('900ms', ['.menu', 5]);

const STILL_OPEN: Record<string, Gap> = {
  'in the same place': duration('460ms', ['.card', 4]),
  'on another line, with another target': { ...duration('90ms', ['.card', 9]), target: '100ms' },
  'under another class, by another rule': { ...duration('460ms', ['.slow', 4]), rule: 'timing' },
  'on another line and under another class': duration('460ms', ['.slow', 9]),
};

for (const [name, after] of Object.entries(STILL_OPEN)) {
  test(`one wrong value for another is still open, ${name}`, () => {
    expect(compareGaps([SLOW], [after])).toEqual({ closed: [], changed: [{ before: SLOW, after }], opened: [] });
  });
}

test('a gap that takes the wrong value of another is still open', () => {
  const after = duration('900ms', ['.card', 4], ['.menu', 5]);
  expect(compareGaps([SLOW, OTHER], [after])).toMatchObject({ closed: [], changed: [{ before: SLOW, after }] });
});

test('a gap is closed though an old one has moved to its line, or its element has a new fault', () => {
  const color = gapOf({ occurrences: SLOW.occurrences });
  const changes = compareGaps([SLOW, OTHER], [duration('900ms', ['.menu', 4]), color]);
  expect(changes).toEqual({ closed: [SLOW], changed: [], opened: [color] });
});
