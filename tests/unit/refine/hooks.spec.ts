import { expect } from '@playwright/test';
import type { HookEvent } from '../../../dist/refine/hooks/options.js';
import { splitOptions } from '../../../dist/refine/options.js';
import { test } from '../../support/folder.js';
import { expectUntouched, FILES, refine } from '../../support/scored.js';

test.beforeEach(({ folder }) => folder.write(FILES));

test('hooks hear of each round and of the end, and a command gets JSON', async ({ folder }) => {
  const heard: string[] = [];
  const hear = ({ hook, assertions }: HookEvent): void => void heard.push(`${hook} ${assertions[0]?.scores}`);
  const approved = [process.execPath, '-e', `fs.writeFileSync('event.log', fs.readFileSync(0))`];
  await refine(folder, 'set(score + 2)', { hooks: { preRound: hear, postRound: hear, failed: hear, approved } });
  expect(heard).toEqual(['pre-round 5', 'post-round 5,7', 'pre-round 5,7', 'post-round 5,7,9']);
  const event = { schema: 1, hook: 'approved', state: 'APPROVED', round: 3, edited: ['src/score'] };
  expect(JSON.parse(folder.read('event.log'))).toMatchObject(event);
});

for (const [name, preRound] of Object.entries({
  'exits with 1': [process.execPath, '-e', 'process.exit(1)'],
  throws: () => Promise.reject(new Error('no')),
  hangs: [process.execPath, '-e', 'setInterval(() => {}, 1000)'],
})) {
  test(`a pre-round hook that ${name} aborts before the edit`, async ({ folder }) => {
    const outcome = await refine(folder, 'set(10)', { hooks: { preRound }, roundTimeout: 500 }, { manual: true });
    expect(outcome).toMatchObject({ state: 'EARLY_ABORT', reason: expect.stringContaining('pre-round hook') });
    expectUntouched(folder);
  });
}

test('an approval by the post-round hook is recorded as forced, in the last round too', async ({ folder }) => {
  const outcome = await refine(folder, 'set(6)', { rounds: 1, hooks: { postRound: () => 2 } });
  expect(outcome).toMatchObject({ state: 'APPROVED', forced: 'post-round', assertions: [{ result: { pass: false } }] });
  expect(folder.read('.pdl/APPROVED.md')).toContain('# APPROVED (forced)');
});

test('the post-round hook may abort a round that passes', async ({ folder }) => {
  const ends: unknown[] = [];
  await refine(folder, 'set(10)', { hooks: { postRound: () => 3, failed: ({ state }) => void ends.push(state) } });
  expect([ends, folder.has('.pdl/APPROVED.md')]).toEqual([['EARLY_ABORT'], false]);
});

for (const [code, state] of [
  [0, 'STAGNATED'],
  [2, 'APPROVED'],
  [3, 'PAUSED'],
] as const) {
  test(`a stagnation hook that answers ${code} ends the loop ${state}`, async ({ folder }) => {
    expect((await refine(folder, '', { hooks: { stagnation: () => code } }))?.state).toBe(state);
  });
}

test("an agent can't rewrite a hook to approve itself", async ({ folder }) => {
  folder.write({ 'src/hook.cjs': '' });
  const hooks = { postRound: [process.execPath, 'src/hook.cjs'] };
  const outcome = await refine(folder, `fs.writeFileSync('src/hook.cjs', 'process.exit(2)')`, { hooks });
  expect([outcome?.state, folder.read('src/hook.cjs')]).toEqual(['STAGNATED', '']);
});

test('a hook that is misnamed or missing is reported before any edit', async ({ folder }) => {
  expect(() => splitOptions({ hooks: { beforeRound: () => 0 } })).toThrow(/beforeRound/);
  expect((await refine(folder, 'set(10)', { hooks: { failed: ['no-such-hook'] } }))?.state).toBe('BLOCKED');
  expectUntouched(folder);
});

test("a manual loop pauses, and counts its rounds anew after the person's edit", async ({ folder }) => {
  const paused = await refine(folder, 'set(6)', { rounds: 1 }, { manual: true });
  expect(paused).toMatchObject({ state: 'PAUSED', forPerson: true });
  folder.write({ 'src/score': '4' });
  await refine(folder, 'set(9)', { rounds: 1, resume: true }, { manual: true });
  expect(folder.read('.pdl/APPROVED.md')).toContain('5.0 → 6.0 → 4.0 → 9.0');
  expect(folder.has('.pdl/checkpoint.json')).toBe(false);
});

test('a note gets its round although the page passes', async ({ folder }) => {
  folder.write({ 'src/score': '9' });
  const outcome = await refine(
    folder,
    `if (fs.readFileSync(0, 'utf8').includes('warmer')) set(10)`,
    {},
    { note: 'warmer' },
  );
  expect([outcome?.state, folder.read('src/score')]).toEqual(['APPROVED', '10']);
});
