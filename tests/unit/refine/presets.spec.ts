import { chmodSync } from 'node:fs';
import { expect } from '@playwright/test';
import { type Folder, test } from '../../support/folder.js';
import { expectUntouched, FILES, PRELUDE, refine } from '../../support/scored.js';

const { PATH } = process.env;

test.skip(process.platform === 'win32', 'The stand-in programs need a #! line.');

// Nothing else is on PATH, so that a real agent can never be started.
test.beforeEach(({ folder }) => {
  folder.write(FILES);
  process.env.PATH = folder.path('bin');
});

test.afterEach(() => {
  process.env.PATH = PATH;
});

/** Mends the page, notes how it was called, and prints what the real program would. */
function install(folder: Folder, program: string, printed: object, exitCode = 0): void {
  folder.write({
    [`bin/${program}`]: `#!${process.execPath}\n${PRELUDE} set(10);
      fs.writeFileSync('call.log', process.argv.slice(2).join(' ') + '\\n' + fs.readFileSync(0));
      console.log(${JSON.stringify(JSON.stringify(printed))}); process.exitCode = ${exitCode};`,
  });
  chmodSync(folder.path(`bin/${program}`), 0o755);
}

const claudeUsage = { input_tokens: 30, output_tokens: 5, cache_read_input_tokens: 70 };

test("claude-code's usage and disputes are read from a long list of messages", async ({ folder }) => {
  const result = {
    type: 'result',
    is_error: false,
    result: `DISPUTE button-primary: no\n${'é'.repeat(30_000)}`,
    usage: claudeUsage,
  };
  install(folder, 'claude', [{ type: 'system' }, result]);
  expect((await refine(folder, '', { implementer: 'claude-code' }))?.disputed).toMatchObject([{ reason: 'no' }]);
  expect(JSON.parse(folder.read('.pdl/economy.jsonl'))).toMatchObject({ input: 30, output: 5, cacheRead: 70 });
  install(folder, 'claude', { ...result, is_error: true, result: 'Credit balance is too low' }, 1);
  folder.write(FILES);
  expect((await refine(folder, '', { implementer: 'claude-code' }))?.state).toBe('BLOCKED');
});

for (const { implementer, program, args, done, signedOut, signIn } of [
  {
    implementer: 'claude-code',
    program: 'claude',
    args: /^--print --output-format=json .* --model=sonnet\n/,
    done: { type: 'result', is_error: false, usage: claudeUsage },
    signedOut: { type: 'result', is_error: true, result: 'Not logged in · Please run /login', usage: claudeUsage },
    signIn: 'Run "claude" and sign in',
  },
  {
    implementer: 'codex',
    program: 'codex',
    args: /^exec --sandbox=workspace-write .* --json\n/,
    done: { type: 'turn.completed', usage: { input_tokens: 100, cached_input_tokens: 70, output_tokens: 5 } },
    signedOut: { type: 'turn.failed', error: { message: 'unexpected status 401 Unauthorized' } },
    signIn: 'codex login',
  },
] as const) {
  test(`${implementer} gets its flags and the prompt, and its usage is counted`, async ({ folder }) => {
    install(folder, program, done);
    expect((await refine(folder, '', { implementer }))?.state).toBe('APPROVED');
    expect(folder.read('call.log')).toMatch(args);
    expect(folder.read('call.log')).toContain(folder.read('.pdl/round-1/prompt.md'));
    const usage = { by: implementer, input: 30, output: 5, cacheRead: 70 };
    expect(JSON.parse(folder.read('.pdl/economy.jsonl'))).toMatchObject(usage);
  });

  test(`${implementer} is BLOCKED if it is missing or signed out`, async ({ folder }) => {
    const blocked = (next: string) => ({ state: 'BLOCKED', next: expect.stringContaining(next) });
    expect(await refine(folder, '', { implementer })).toMatchObject(blocked('npm install --global'));
    install(folder, program, signedOut, 1);
    expect(await refine(folder, '', { implementer })).toMatchObject(blocked(signIn));
    expectUntouched(folder);
  });
}
