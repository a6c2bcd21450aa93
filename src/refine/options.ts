import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { COMMAND, numeric, option, repeated, SWITCH } from '../model/flag.js';
import { type MatchOptions, matchOptionsSchema, SCOPES, type Scope } from '../model/options.js';
import { command, switchOrPath, validate } from '../model/validate.js';
import { hooksOption } from './hooks/options.js';
import { AGENT_OPTIONS } from './implementers/options.js';

/** Set for every process that a loop starts, so that it neither refines nor touches the loop's files. */
export const NESTED = 'DESIGN_GATE_NESTED';

export const DEFAULT_MAX_GAPS = 3;
const DEFAULT_ROUNDS = 6;
const DEFAULT_ROUND_TIMEOUT = 30 * 60_000;
const DAY = 24 * 60 * 60_000;

const glob = z
  .string()
  .min(1)
  .refine(
    (pattern) => !isAbsolute(pattern) && !pattern.split(/[\\/]/).includes('..'),
    'expected a glob inside the project, relative to its root',
  );

export const loopOptionsSchema = z.strictObject({
  ...AGENT_OPTIONS,
  editable: option(
    z.array(glob).min(1),
    'files that may be changed, as globs from the root of the project',
    repeated('<glob>'),
  ),
  rounds: option(z.int().min(1).max(50), 'the most edits (default: 6)', numeric('<count>')),
  maxGaps: option(z.int().min(1), "gaps in gaps.md and an agent's prompt (default: 3)", numeric('<count>')),
  rebuild: option(command, 'a command that runs after each edit', COMMAND),
  roundTimeout: option(
    z.int().min(1).max(DAY),
    'stop an agent, a rebuild or a hook after so many milliseconds (default: 1800000)',
    numeric('<ms>'),
  ),
  hooks: hooksOption,
  ci: option(z.boolean(), 'edit although CI is set', SWITCH),
  resume: option(z.boolean(), 'carry on from where a PAUSED loop stopped', SWITCH),
  site: option(switchOrPath, 'hold the pages to SITE.md or to this file; false compares no pages'),
});

export interface LoopOptions extends z.infer<typeof loopOptionsSchema> {}

export interface Options {
  match: MatchOptions;
  loop: LoopOptions;
}

export const optionsSchema = matchOptionsSchema.extend(loopOptionsSchema.shape);

/** Checks options that hold both kinds, and parts them. */
export function splitOptions(given: unknown = {}): Options {
  const { shape } = loopOptionsSchema;
  const entries = Object.entries(validate(optionsSchema, given));
  const loop: LoopOptions = Object.fromEntries(entries.filter(([name]) => name in shape));
  return { match: Object.fromEntries(entries.filter(([name]) => !(name in shape))), loop };
}

export function roundLimit(options: LoopOptions, scope?: Scope): number {
  return options.rounds ?? (scope ? SCOPES[scope].rounds : DEFAULT_ROUNDS);
}

export function roundTimeout(options: LoopOptions): number {
  return options.roundTimeout ?? DEFAULT_ROUND_TIMEOUT;
}

export function isNested(): boolean {
  return Boolean(process.env[NESTED]);
}

export function heldBackByCi(options: LoopOptions): boolean {
  return !options.ci && !['', '0', 'false'].includes(process.env.CI ?? '');
}

export function mayRefine(options: LoopOptions): boolean {
  return options.implementer !== undefined && !heldBackByCi(options) && !isNested();
}
