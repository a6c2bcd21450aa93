import which from 'which';
import { z } from 'zod';
import type { Models } from '../../claude/models.js';
import { type Usage, usageOf } from '../../claude/usage.js';
import { BlockedError } from '../../model/errors.js';
import { linesOf } from '../../model/json-lines.js';
import { plain } from '../../report/text.js';
import { runCommand } from '../processes/command.js';
import { charge, requireSuccess } from './command.js';
import type { Agent } from './implementer.js';

/** A known agent's command, and how to read what it prints. */
interface Preset {
  name: string;
  program: string;
  /** Both programs take `--model` after these. */
  args: string[];
  models: Partial<Models>;
  npmPackage: string;
  signIn: string;
  read(output: string): { usage?: Usage; error?: string };
}

const SIGNED_OUT = /\b401\b|api key|\/login|not logged in/i;

const count = z.number().min(0);

const claudeResult = z.object({
  type: z.literal('result'),
  is_error: z.boolean(),
  result: z.string().optional(),
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count.optional(),
    cache_read_input_tokens: count.optional(),
  }),
});

const codexTurn = z.object({
  type: z.enum(['turn.completed', 'turn.failed']),
  usage: z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count }).optional(),
  error: z.object({ message: z.string() }).optional(),
});

export const CLAUDE_CODE: Preset = {
  name: 'claude-code',
  program: 'claude',
  args: [
    '--print',
    '--output-format=json',
    '--permission-mode=acceptEdits',
    '--tools=Read,Edit,Write,Glob,Grep',
    '--disallowedTools=Read(**/.env*)',
    '--strict-mcp-config',
    '--no-session-persistence',
  ],
  // Aliases, because a cloud provider has ids of its own.
  models: { fast: 'haiku', strong: 'sonnet' },
  npmPackage: '@anthropic-ai/claude-code',
  signIn: 'Run "claude" and sign in, or set ANTHROPIC_API_KEY.',
  read(output) {
    const last = linesOf(output, claudeResult).at(-1);
    return { usage: last && usageOf(last.usage), error: last?.is_error ? last.result : undefined };
  },
};

export const CODEX: Preset = {
  name: 'codex',
  program: 'codex',
  args: ['exec', '--sandbox=workspace-write', '--skip-git-repo-check', '--ephemeral', '--json'],
  models: {},
  npmPackage: '@openai/codex',
  signIn: 'Run "codex login".',
  read(output) {
    const { usage, error } = linesOf(output, codexTurn).at(-1) ?? {};
    if (!usage) return { error: error?.message };
    // Its count of input includes the cached part.
    const { input_tokens, cached_input_tokens: cacheRead, output_tokens } = usage;
    return { usage: { input: Math.max(0, input_tokens - cacheRead), output: output_tokens, cacheWrite: 0, cacheRead } };
  },
};

export function presetAgent(preset: Preset, chosen: Partial<Models>): Agent {
  const { name, program, args } = preset;
  const models = { fast: chosen.fast ?? preset.models.fast, strong: chosen.strong ?? preset.models.strong };
  return {
    name,
    confined: false,
    hasTwoModels: models.fast !== models.strong,
    prepare() {
      if (which.sync(program, { nothrow: true })) return;
      const next = `Install it with "npm install --global ${preset.npmPackage}", and sign in.`;
      throw new BlockedError(`The program "${program}" was not found on PATH.`, next);
    },
    async edit(task) {
      const { project, prompt, signal, tier } = task;
      const model = models[tier];
      const command = [program, ...args, ...(model ? [`--model=${model}`] : [])];
      const ran = await runCommand(command, { cwd: project.root, input: prompt, signal });
      const { usage, error = '' } = preset.read(ran.output);
      charge(task, usage, model);
      if (SIGNED_OUT.test(error)) throw new BlockedError(`${name} is not signed in (${plain(error)}).`, preset.signIn);
      requireSuccess(name, ran, plain(error));
      return undefined;
    },
  };
}
