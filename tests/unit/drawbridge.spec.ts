import { expect } from '@playwright/test';
import { moveTasks, openAnnotations } from '../../dist/annotations/drawbridge.js';
import { Feedback, type Pins } from '../../dist/run/feedback.js';
import { test } from '../support/folder.js';
import { gapOf } from '../support/results.js';

const FILE = '.moat/moat-tasks-detail.json';
const task = (id: string, rest = {}) => ({
  id,
  title: id,
  comment: id,
  status: 'to do',
  timestamp: 1,
  selector: 'h1',
  ...rest,
});

test('moving a task keeps what Drawbridge has written since', async ({ folder }) => {
  const drawn = {
    selector: null,
    timestamp: 0,
    boundingRect: { x: 5, y: 6, w: 70, h: 80 },
    screenshotPath: './screenshots/b.png',
  };
  folder.write({ [FILE]: `\ufeff${JSON.stringify([task('a'), task('b', drawn), task('c', { status: 'done' })])}` });
  const open = await openAnnotations(folder.root);
  expect(open).toEqual([
    { id: 'b', comment: 'b', hint: 'an area of 70×80px at 5, 6, pictured in .moat/screenshots/b.png' },
    { id: 'a', comment: 'a', selector: 'h1' },
  ]);

  const later = [task('a', { boundingBox: { kept: true } }), task('b', { comment: 'reworded' }), task('d')];
  folder.write({ [FILE]: JSON.stringify(later) });
  await moveTasks(folder.root, open, 'done');
  expect(JSON.parse(folder.read(FILE))).toEqual([
    { ...later[0], status: 'done', lastModified: expect.any(Number) },
    later[1],
    later[2],
  ]);
});

test('a missing or damaged file is refused with the cause', async ({ folder }) => {
  await expect(openAnnotations(folder.root)).rejects.toThrow('Connect Drawbridge');
  const cases = {
    '[{': 'is not JSON',
    '{}': 'no list',
    [JSON.stringify([task('a', { status: 'new' })])]: 'task 1, "status"',
  };
  for (const [text, cause] of Object.entries(cases)) {
    folder.write({ [FILE]: text });
    await expect(openAnnotations(folder.root)).rejects.toThrow(cause);
  }
  folder.write({ [FILE]: '' });
  expect(await openAnnotations(folder.root)).toEqual([]);
});

test("only a change that follows an agent's edit addresses an annotation, on whichever page", async ({ folder }) => {
  folder.write({ [FILE]: JSON.stringify([task('a')]) });
  const feedback = await Feedback.open(folder.root);
  const gap = gapOf();
  const pins = (...digests: string[]): Pins =>
    new Map(
      digests.map((digest, page) => [
        `${page}`,
        feedback.annotations.map((annotation) => ({ annotation, gap, digest, covers: [] })),
      ]),
    );
  const isAddressed = (...digests: string[]): boolean => feedback.review(pins(...digests)).length > 0;

  expect([isAddressed('x', 'y'), isAddressed('x2', 'y')]).toEqual([false, false]);
  feedback.handedOver([gap], pins('x2', 'y'));
  expect([isAddressed('x2', 'y'), isAddressed('x3', 'y')]).toEqual([false, false]);
  feedback.handedOver([gap], pins('x3', 'y'));
  expect([isAddressed('x3', 'y2'), isAddressed('x3', 'y')]).toEqual([true, false]);
});
