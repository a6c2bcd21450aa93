import { z } from 'zod';
import { numeric, option, SWITCH } from '../../model/flag.js';
import { command } from '../../model/validate.js';

export const IMPLEMENTER_NAMES = ['tokens', 'claude', 'claude-code', 'codex'] as const;

const model = z.string().regex(/^[^\s-]\S*$/, "expected a model's id");
const implementer = z.union(
  [z.enum(IMPLEMENTER_NAMES), z.strictObject({ command }), z.strictObject({ module: z.string().min(1) })],
  `expected ${IMPLEMENTER_NAMES.map((name) => `"${name}"`).join(', ')}, or { command: ["program", ...] } or { module: "file" }`,
);

export const AGENT_OPTIONS = {
  implementer: option(implementer, `who edits: ${IMPLEMENTER_NAMES.join(', ')}`, { takes: '<name>' }),
  tokensFirst: option(
    z.boolean(),
    'let tokens change values first (default, except for a command or a module)',
    SWITCH,
  ),
  fastModel: option(model, 'the model for changes of value', { takes: '<id>' }),
  strongModel: option(model, 'the model for structure, and after a round without gain', { takes: '<id>' }),
  runBudget: option(
    z.int().min(1),
    'pause when the run has used about this many tokens (default: 500000)',
    numeric('<tokens>'),
  ),
  dayBudget: option(
    z.int().min(1),
    "the same limit for all of today's runs in this project (default: 2000000)",
    numeric('<tokens>'),
  ),
};
