import { basename } from 'node:path';
import type { Usage } from '../../claude/usage.js';
import { plain } from '../../report/text.js';
import { type Ran, requireProgram, runCommand } from '../processes/command.js';
import { readDisputes } from '../rounds/disputes.js';
import type { Account, Agent, Briefing } from './implementer.js';

const CHARACTERS_PER_TOKEN = 4;

/** Any agent that takes its prompt on standard input. */
export function commandAgent(command: string[]): Agent {
  const name = basename(command[0] ?? '');
  return {
    name,
    confined: false,
    prepare: (project) => requireProgram(command, project.root, 'command'),
    async edit(task) {
      const ran = await runAgent(command, task);
      charge(task, undefined);
      requireSuccess(name, ran);
      return hear(task, ran.stdout || ran.output);
    },
  };
}

export function runAgent(command: string[], task: Briefing, input = task.prompt): Promise<Ran> {
  return runCommand(command, { cwd: task.project.root, input, signal: task.signal, onOutput: task.log });
}

/** Takes the disputes from what an agent has said, and returns its last words. */
export function hear(task: Briefing, said: string): Account {
  for (const dispute of readDisputes(said, task.gaps)) task.dispute(dispute);
  return { lastWords: plain(said.trim().split('\n').at(-1) ?? '') };
}

/** An agent that reports no usage has at least read its prompt. */
export function charge({ prompt, spend }: Briefing, reported: Usage | undefined, model?: string): void {
  const input = Math.ceil(prompt.length / CHARACTERS_PER_TOKEN);
  spend({ model, ...(reported ?? { input, output: 0, cacheWrite: 0, cacheRead: 0, estimated: true }) });
}

/** @param cause The agent's own words for what went wrong. */
export function requireSuccess(name: string, { failure, output }: Ran, cause?: string): void {
  if (!failure) return;
  const said = cause ? ` It said: ${cause}` : '';
  throw new Error(`The implementer "${name}" ${failure}, so its round was undone.${said}\n\n${output}`);
}
