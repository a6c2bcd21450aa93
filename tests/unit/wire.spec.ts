import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { packRows, type Row, unpackRows } from '../../src/capture/wire.js';

const small = fc.integer({ min: 0, max: 1 });
const rows = fc.array(fc.array(small, { minLength: 10, maxLength: 10 })) as fc.Arbitrary<Row[]>;
const moved = (row: Row, down: number): Row => row.map((value, at) => (at > 6 && at % 2 ? value + down : value)) as Row;

test('rows come back as they were, whatever the last walk sent', () => {
  fc.assert(
    fc.property(rows, rows, fc.array(small), (earlier, others, shifts) => {
      const now = earlier.map((row, index) => (index % 3 ? moved(row, shifts[index] ?? 0) : (others[index] ?? row)));
      expect(unpackRows(packRows(now, earlier), earlier)).toEqual(now);
    }),
    { seed: 14, numRuns: 200 },
  );
});

test('rows that have only moved together take one number each', () => {
  const earlier = [0, 1, 2].map((id): Row => [id, -1, 0, 0, 0, 0, 0, id * 100, 500, id * 100 + 80]);
  expect(
    packRows(
      earlier.map((row) => moved(row, 40)),
      earlier,
    ),
  ).toEqual([[0, 40], 0, 0]);
});
