import { z } from 'zod';

export const IMPLEMENTER_NAMES = ['tokens', 'claude', 'claude-code', 'codex'] as const;

export interface AgentOptions {
  /** Who edits the source between checks. Without one, nothing is edited. */
  implementer?: (typeof IMPLEMENTER_NAMES)[number] | { command: string[] } | { module: string };
  /** Lets `tokens` change values before an agent is asked. On by default, except for a `command` or `module`. */
  tokensFirst?: boolean;
  /** The model for changes of value, and for every round when the budget is short. */
  fastModel?: string;
  /** The model for structure, and after a round without gain. */
  strongModel?: string;
  /** Tokens for one run. Defaults to 500,000. */
  runBudget?: number;
  /** Tokens for all of a day's runs in this project. Defaults to 2,000,000. */
  dayBudget?: number;
}

export function agentShape(command: z.ZodType<string[]>) {
  const model = z.string().regex(/^[^\s-]\S*$/, "expected a model's id");
  const expected = `expected ${IMPLEMENTER_NAMES.map((name) => `"${name}"`).join(', ')}, or { command: ["program", ...] } or { module: "file" }`;
  return {
    implementer: z
      .union(
        [z.enum(IMPLEMENTER_NAMES), z.strictObject({ command }), z.strictObject({ module: z.string().min(1) })],
        expected,
      )
      .optional(),
    tokensFirst: z.boolean().optional(),
    fastModel: model.optional(),
    strongModel: model.optional(),
    runBudget: z.int().min(1).optional(),
    dayBudget: z.int().min(1).optional(),
  };
}
