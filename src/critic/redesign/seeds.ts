import { hashOf } from '../text.js';

/** Asked three times for something new, a model gives one idea three times. A seed makes each start elsewhere. */
const SEEDS = [
  'A poster: one statement at great size, and all else small.',
  'A newspaper front: columns of unequal width, rules, and no boxes.',
  'A timetable: the facts in aligned rows are the picture.',
  'A museum wall: one object, a small label, and a great deal of space.',
  'A field guide: a central figure with notes that point into it.',
  'A letter: one narrow column that speaks to one reader.',
  'An instrument panel: dense, grouped by task, with one reading that dominates.',
  'A route: numbered stops along one line that runs through the page.',
  'A book spread: a fixed left page for the title, a moving right page for the matter.',
  'A shop window: a few things at very different sizes, overlapping.',
  'A ticket: compact fields, strong edges, and one action to tear off.',
  'A flag: full-width bands of flat colour, with one thought in each.',
];

/** The same for the same surface, and further along the list for each direction that has been tried. */
export function seedsFor(surface: string, tried: number, count: number): string[] {
  const start = (Number.parseInt(hashOf(surface), 16) + tried) % SEEDS.length;
  return [...SEEDS, ...SEEDS].slice(start, start + count);
}
