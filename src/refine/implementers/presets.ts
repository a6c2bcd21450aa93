import which from 'which';
import { z } from 'zod';
import { OUT_OF_CREDIT } from '../../claude/failures.js';
import type { Models } from '../../claude/models.js';
import { type Usage, usageOf } from '../../claude/usage.js';
import { BlockedError } from '../../model/errors.js';
import { linesOf } from '../../model/json-lines.js';
import { plain } from '../../report/text.js';
import { WINDOWS } from '../processes/descendants.js';
import { charge, hear, requireSuccess, runAgent } from './command.js';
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
  /** Why it may succeed and change nothing. */
  hintIfIdle?: string;
  read(stdout: string): { usage?: Usage; error?: string; said?: string };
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

const codexMessage = z.object({
  type: z.literal('item.completed'),
  item: z.object({ type: z.literal('agent_message'), text: z.string() }),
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
  read(stdout) {
    // With the user's setting `verbose`, the result comes at the end of a list of all the messages.
    const messages = linesOf(stdout, z.unknown()).flat();
    const last = messages.flatMap((message) => claudeResult.safeParse(message).data ?? []).at(-1);
    return { usage: last && usageOf(last.usage), [last?.is_error ? 'error' : 'said']: last?.result };
  },
};

export const CODEX: Preset = {
  name: 'codex',
  program: 'codex',
  args: ['exec', '--sandbox=workspace-write', '--skip-git-repo-check', '--ephemeral', '--json'],
  models: {},
  npmPackage: '@openai/codex',
  signIn: 'Run "codex login".',
  hintIfIdle: WINDOWS
    ? 'On Windows its sandbox "workspace-write" may be read-only. Set up its Windows sandbox, or run it in WSL.'
    : undefined,
  read(stdout) {
    const { usage, error } = linesOf(stdout, codexTurn).at(-1) ?? {};
    const said = linesOf(stdout, codexMessage)
      .map(({ item }) => item.text)
      .join('\n');
    if (!usage) return { error: error?.message, said };
    // Its count of input includes the cached part.
    const { input_tokens, cached_input_tokens: cacheRead, output_tokens } = usage;
    return {
      said,
      usage: { input: Math.max(0, input_tokens - cacheRead), output: output_tokens, cacheWrite: 0, cacheRead },
    };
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
      const model = models[task.tier];
      const command = [program, ...args, ...(model ? [`--model=${model}`] : [])];
      const ran = await runAgent(command, task);
      const { usage, error = '', said = '' } = preset.read(ran.stdout);
      charge(task, usage, model);
      if (SIGNED_OUT.test(error)) throw new BlockedError(`${name} is not signed in (${plain(error)}).`, preset.signIn);
      if (OUT_OF_CREDIT.test(error))
        throw new BlockedError(
          `${name} has no credit left (${plain(error)}).`,
          'Add credit or raise the limit of its account.',
        );
      requireSuccess(name, ran, plain(error));
      return { ...hear(task, said), hintIfIdle: preset.hintIfIdle };
    },
  };
}
