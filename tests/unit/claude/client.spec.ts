import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { z } from 'zod';
import { askClaude, askClaudeFor, pngBlock, type Request, textOf } from '../../../dist/claude/client.js';
import { MODELS } from '../../../dist/claude/models.js';
import type { Usage } from '../../../dist/claude/usage.js';
import { BlockedError } from '../../../dist/model/errors.js';
import { imagesIn, type Reply, test } from '../../support/messages-server.js';

const HELLO: Request = { model: MODELS.fast, max_tokens: 100, messages: [{ role: 'user', content: 'Hello' }] };

test('returns the reply and its usage, after the SDK has waited out a rate limit', async ({ api }) => {
  api.reply({ status: 429 }, { status: 529 }, { text: 'Hi there', usage: { input_tokens: 7, output_tokens: 3 } });
  const used: Usage[] = [];
  expect(textOf(await askClaude(HELLO, { onUsage: (usage) => used.push(usage) }))).toBe('Hi there');
  expect(used).toEqual([{ input: 7, output: 3, cacheRead: 0, cacheWrite: 0 }]);
});

test('asks for structured output about an image, and holds the reply to the schema', async ({ api }) => {
  const png = PNG.sync.write(new PNG({ width: 4, height: 4 }));
  const request: Request = { ...HELLO, model: MODELS.strong, messages: [{ role: 'user', content: [pngBlock(png)] }] };
  const schema = z.object({ score: z.number().max(10) });
  api.reply({ json: { score: 7 } }, { json: { score: 70 } }, { json: { score: 7 }, stop: 'max_tokens' });
  expect(await askClaudeFor(schema, request)).toEqual({ score: 7 });
  expect(api.requests.flatMap(imagesIn)).toEqual([png]);
  await expect(askClaudeFor(schema, request)).rejects.toThrow('does not have the form');
  await expect(askClaudeFor(schema, request)).rejects.toThrow('cut off at 100 tokens');
});

test('a missing or refused key blocks, and is named', async ({ api }) => {
  for (const key of [' ', 'another-key']) {
    process.env.ANTHROPIC_API_KEY = key;
    const error = await askClaude(HELLO).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(BlockedError);
    expect(error.message).toContain('ANTHROPIC_API_KEY');
  }
  expect(api.refused).toEqual(['invalid key']);
});

test('a spend limit and a low balance block, since waiting will not help', async ({ api }) => {
  const replies: Reply[] = [
    { status: 429, errorCode: 'enforced_spend_limit_reached' },
    { status: 400, text: 'You have reached your specified workspace API usage limits.' },
    { status: 400, text: 'Your credit balance is too low to access the Anthropic API.' },
  ];
  for (const reply of replies) {
    api.always(reply);
    await expect(askClaude(HELLO)).rejects.toBeInstanceOf(BlockedError);
  }
});

const FAILURES: [Reply, string, number][] = [
  [{ status: 429 }, 'rate limit was reached (429', 3],
  [{ status: 529 }, 'is overloaded (529', 3],
  [{ status: 403 }, 'denied the request', 1],
  [{ stop: 'refusal' }, 'declined the request', 1],
  [{ text: 'Hi', stream: 'overloaded' }, 'is overloaded', 1],
  [{ text: 'Hi', stream: 'dropped' }, 'broke off', 1],
];

for (const [reply, message, tries] of FAILURES) {
  test(`explains ${JSON.stringify(reply)}`, async ({ api }) => {
    api.always(reply);
    const used: Usage[] = [];
    await expect(askClaude(HELLO, { onUsage: (usage) => used.push(usage) })).rejects.toThrow(message);
    expect(api.requests).toHaveLength(tries);
    expect(used).toHaveLength(reply.status ? 0 : 1);
  });
}

test('names an unknown model, and an address that does not answer', async ({ api }) => {
  await expect(askClaude({ ...HELLO, model: 'claude-nope' })).rejects.toThrow('did not find the model "claude-nope"');
  const address = api.env.ANTHROPIC_BASE_URL;
  api.close();
  await expect(askClaude(HELLO)).rejects.toThrow(`${address} could not be reached`);
});

test('the stand-in refuses what the API does', async ({ api }) => {
  const call = { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'read', input: {} }] };
  const marked = { type: 'text', text: 'x', cache_control: { type: 'ephemeral' } };
  const faults: [object, string][] = [
    [{ colour: 'red' }, 'Unrecognized key'],
    [{ messages: [...HELLO.messages, call, ...HELLO.messages] }, 'without tool_result'],
    [{ system: Array(5).fill(marked) }, 'maximum of 4'],
    [{ messages: [{ role: 'user', content: [pngBlock(Buffer.from('GIF89a'))] }] }, 'media type'],
    [{ output_config: { format: { type: 'json_schema', schema: { type: 'object' } } } }, 'additionalProperties'],
  ];
  for (const [fields, message] of faults) await expect(askClaude({ ...HELLO, ...fields })).rejects.toThrow(message);
  expect(api.requests).toEqual([]);
});
