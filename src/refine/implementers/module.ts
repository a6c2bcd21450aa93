import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { BlockedError } from '../../model/errors.js';
import { linesOf } from '../../model/json-lines.js';
import type { Gap } from '../../model/result.js';
import { plain } from '../../report/text.js';
import { charge, hear, requireSuccess, runAgent } from './command.js';
import type { Agent } from './implementer.js';

interface ModuleRound {
  /** The project's root, which is also the working folder. A gap's `file` is relative to it. */
  root: string;
  /** What an agent would be told. */
  prompt: string;
  /** Every open gap that is not disputed, worst first. */
  gaps: Gap[];
}

/**
 * The default export of the file that `implementer: { module }` names. It edits files, and the loop checks and undoes
 * its work like any agent's. It may return the tokens that it used, for the budget.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without `return` has to fit.
export type ModuleImplementer = (round: ModuleRound) => void | { tokens: number } | Promise<void | { tokens: number }>;

/** A process of its own can be ended in mid-edit, and what it prints stays out of `--json`. */
const HOST = `
import { json } from 'node:stream/consumers';
const { url, round } = await json(process.stdin);
const report = (fields, code) => process.stdout.write('\\n' + JSON.stringify({ designGate: 1, ...fields }) + '\\n', () => process.exit(code));
try {
  const { default: edit } = await import(url);
  if (typeof edit !== 'function') throw new TypeError('The default export is not a function.');
  report({ tokens: (await edit(round))?.tokens }, 0);
} catch (error) {
  console.error(error);
  report({ error: String(error) }, 1);
}`;

const hostReport = z.object({
  designGate: z.literal(1),
  tokens: z.number().min(0).optional(),
  error: z.string().optional(),
});

export function moduleAgent(path: string): Agent {
  const name = basename(path);
  return {
    name,
    confined: false,
    prepare(project) {
      const file = resolve(project.root, path);
      if (!existsSync(file)) {
        throw new BlockedError(`The module ${plain(path)} was not found.`, `Give a path relative to ${project.root}.`);
      }
      project.guard([file]);
    },
    async edit(task) {
      const { project, prompt, gaps } = task;
      const round: ModuleRound = { root: project.root, prompt, gaps };
      const input = JSON.stringify({ url: pathToFileURL(resolve(project.root, path)), round });
      const command = [process.execPath, '--input-type=module', '--eval', HOST];
      const ran = await runAgent(command, task, input);
      const { tokens, error = '' } = linesOf(ran.stdout, hostReport).at(-1) ?? {};
      if (tokens) charge(task, { input: Math.round(tokens), output: 0, cacheWrite: 0, cacheRead: 0 });
      requireSuccess(name, ran, plain(error));
      return hear(task, ran.stdout.slice(0, ran.stdout.lastIndexOf('\n{"designGate"')));
    },
  };
}
