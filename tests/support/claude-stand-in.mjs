#!/usr/bin/env node
// Speaks Claude Code's stream-json, as scripts/workbench.spec.ts has seen it. It obeys "replace A with B", lines that
// start with "$ ", "hang" and "crash", and answers anything else with its own flags and what it was told.
import { exec } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

const waiting = new Map();
let count = 0;

const print = (line) => console.log(JSON.stringify(line));
const assistant = (block) => print({ type: 'assistant', message: { content: [block] } });
const stream = (event) => print({ type: 'stream_event', event });

function ask(request) {
  print({ type: 'control_request', request_id: `request-${++count}`, request });
  return new Promise((answered) => waiting.set(`request-${count}`, answered));
}

function edit(old_string, new_string) {
  const replace = () => writeFileSync('app.css', readFileSync('app.css', 'utf8').replace(old_string, new_string));
  return use('Edit', { file_path: resolve('app.css'), old_string, new_string }, replace);
}

async function use(tool_name, input, work) {
  const tool_use_id = `${process.pid}-${++count}`;
  assistant({ type: 'tool_use', id: tool_use_id, name: tool_name, input });
  await ask({ subtype: 'hook_callback', input: { tool_name, tool_use_id, tool_input: input } });
  const question = { subtype: 'can_use_tool', tool_name, tool_use_id, input };
  const isAllowed = process.argv.includes(`--allowedTools=${tool_name}`) || (await ask(question)).behavior === 'allow';
  if (isAllowed) await work();
  print({
    type: 'user',
    message: { content: [{ type: 'tool_result', tool_use_id, content: '', is_error: !isAllowed }] },
  });
}

async function turn(texts) {
  print({ type: 'system', subtype: 'init', session_id: '6f1c2a54-0b7e-4c1d-9a33-5d2e8f7b1c90' });
  const text = texts.at(-1);
  if (text === 'crash') throw new Error('out of cheese');
  const [, from, to] = text.match(/replace (\S+) with (\S+)/) ?? [];
  if (from) await edit(from, to);
  for (const [, command] of text.matchAll(/^\$ (.+)/gm))
    await use('Bash', { command }, () => once(exec(command), 'exit'));
  stream({ type: 'content_block_start' });
  stream({ type: 'content_block_delta', delta: { text: `Process ${process.pid} begins` } });
  if (text === 'hang') return;
  const flags = process.argv.filter((flag) => /^--(model|effort|thinking|resume)=/.test(flag)).join(' ');
  assistant({ type: 'text', text: from ? '**Done** <img src=x>' : `Flags: ${flags}\n\n${texts.join('\n\n')}` });
  print({ type: 'result', is_error: false });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { type, message, request, response } = JSON.parse(line);
  if (type === 'user') void turn(message.content.map(({ text }) => text));
  if (type === 'control_response') waiting.get(response.request_id)(response.response);
  if (request?.subtype === 'interrupt') print({ type: 'result', is_error: true });
}
