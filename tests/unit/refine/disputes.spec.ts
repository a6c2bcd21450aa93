import { expect } from '@playwright/test';
import type { Gap } from '../../../dist/model/result.js';
import { driveLoop } from '../../../dist/refine/drive.js';
import type { LoopOptions } from '../../../dist/refine/options.js';
import { formatOutcome } from '../../../dist/refine/records/progress.js';
import { readDisputes } from '../../../dist/refine/rounds/disputes.js';
import { NO_COLORS } from '../../../dist/report/text.js';
import { type Folder, test } from '../../support/folder.js';
import { checkOf, gapOf } from '../../support/results.js';
import { FILES, refine, start } from '../../support/scored.js';

const HOVER = 'palette/color:hover/rgba(0, 0, 0, 0.5)';
const DISPUTES_ALL = `for (const [, id] of fs.readFileSync(0, 'utf8').matchAll(/id: (.*)/g)) console.log('DISPUTE ' + id + ': a "logo"');`;

test.beforeEach(({ folder }) => folder.write(FILES));

function refineOn(folder: Folder, script: string, gaps: Gap[], options?: LoopOptions): ReturnType<typeof refine> {
  return driveLoop(start(folder, script, options), async () => checkOf(Number(folder.read('src/score')), gaps));
}

test('a dispute is read as models write it, and only for a known gap', () => {
  const gaps = ['palette/color', HOVER].map((id) => gapOf({ id }));
  const read = (line: string): string => readDisputes(`Done.\r\n${line}\r\n`, gaps).map(Object.values).join();
  expect(read(`DISPUTE ${HOVER}: see: line 4`)).toBe(`${HOVER},see: line 4`);
  expect(read('- **DISPUTE** `palette/color`: a logo')).toBe('palette/color,a logo');
  for (const line of [
    'DISPUTE <gap id>: <reason>',
    'DISPUTE other: no',
    'DISPUTE palette/color:',
    'I would not DISPUTE palette/color: ok',
  ])
    expect(read(line)).toBe('');
});

test('a disputed gap frees its place, never passes, and comes with a waiver', async ({ folder }) => {
  folder.write({ 'src/score': '9.5' });
  const outcome = await refineOn(
    folder,
    DISPUTES_ALL,
    ['a', 'b', 'c'].map((id) => gapOf({ id })),
    { maxGaps: 1 },
  );
  const ids = [1, 2, 3].map((round) =>
    folder
      .read(`.pdl/round-${round}/prompt.md`)
      .match(/id: .*/g)
      ?.join(),
  );
  expect(ids).toEqual(['id: a', 'id: b', 'id: c']);
  expect(folder.read('.pdl/round-3/prompt.md')).toMatch(/left to the owner: 2 gaps\.\n(?!The gaps below are all)/);
  expect(outcome).toMatchObject({ state: 'STAGNATED', reason: 'The page fails on 3 gaps that the agent disputes.' });
  expect(outcome?.disputed?.[0]).toEqual({ gap: 'a', reason: 'a "logo"' });
  expect(outcome && formatOutcome(outcome, NO_COLORS)).toContain('{ gap: "a", reason: "a \\"logo\\"" },');
  expect(folder.read('.pdl/round-2/agent.log')).toBe('DISPUTE b: a "logo"\n');
});

test('a prompt says where the run stands and what the last round did', async ({ folder }) => {
  await refine(folder, 'set(score + 2)', { rounds: 2 });
  expect(folder.read('.pdl/round-2/prompt.md')).toMatch(
    /Round 2\. It is the last\.\nhome scores 7\.0 of 10\. To pass it needs 9\.0 and no blocker\.[\s\S]*changed src\/score\. .* from 5\.0 to 7\.0/,
  );
});

test('one-line fixes ride along within a limit, unless maxGaps is set', async ({ folder }) => {
  const changes = [{ property: 'color', from: 'red', to: 'blue' }];
  const occurrences = [{ selector: 'a', count: 1, source: { file: 'src/score', line: 1 }, changes }];
  const fixes = Array.from({ length: 200 }, (_, index) => gapOf({ id: `fix-${index}`, occurrences }));
  const gaps = [
    ...fixes.slice(0, 3),
    gapOf({ id: 'hard' }),
    gapOf({ id: 'guess', guessed: true, occurrences }),
    ...fixes.slice(3),
  ];
  const told = async (options: LoopOptions): Promise<string[]> => {
    await refineOn(folder, '', gaps, options);
    return folder.read('.pdl/round-1/prompt.md').match(/(?<=id: ).*/g) ?? [];
  };
  const ids = await told({});
  expect([ids.length > 12, ids.length < 200, ids.every((id) => id.startsWith('fix'))]).toEqual([true, true, true]);
  expect(folder.read('.pdl/round-1/gaps.md').trim().split('\n')).toHaveLength(3);
  expect(await told({ maxGaps: 3 })).toHaveLength(3);
});

test('an agent that changes nothing is quoted, and the next step is not to try an agent', async ({ folder }) => {
  const outcome = await refine(folder, `console.log('The sandbox is read-only.')`);
  expect(outcome?.notes.join()).toContain('changed nothing. It said: The sandbox is read-only.');
  expect(outcome?.next).toMatch(/^Read the agent's output/);
});
