import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { InputError } from '../model/errors.js';
import { type MatchOptions, matchOptionsSchema, SCOPES, type Scope } from '../model/options.js';
import { validate } from '../model/validate.js';
import { type Hook, type HookName, hooksSchema } from './hooks/options.js';
import { type AgentOptions, agentShape } from './implementers/options.js';

export interface LoopOptions extends AgentOptions {
  /** Globs, relative to the project's root: all that an implementer may change. */
  editable?: string[];
  /** How many edits an assertion may get. Defaults to 6, and beats `scope`. */
  rounds?: number;
  /** How many gaps go into gaps.md and an agent's prompt. Defaults to 3. */
  maxGaps?: number;
  /** A command that runs after each edit. */
  rebuild?: string[];
  /** Milliseconds after which an implementer, `rebuild` or a hook is stopped. Defaults to 30 minutes. */
  roundTimeout?: number;
  /** Functions or commands that are told of the loop's progress, and may end it. */
  hooks?: Partial<Record<HookName, Hook>>;
  /** Lets the implementer run although `CI` is set. */
  ci?: boolean;
  /** Carries on from `.pdl/checkpoint.json`, if a PAUSED loop has left one. */
  resume?: boolean;
  /** Holds the pages to SITE.md, or to this file, and ticks the approved ones. `false` compares no pages. */
  site?: boolean | string;
}

/** Set for every process that a loop starts, so that it neither refines nor touches the loop's files. */
export const NESTED = 'DESIGN_GATE_NESTED';

export const DEFAULT_MAX_GAPS = 3;
const DEFAULT_ROUNDS = 6;
const DEFAULT_ROUND_TIMEOUT = 30 * 60_000;
const DAY = 24 * 60 * 60_000;

const command = z
  .array(z.string(), 'expected a program and its arguments, such as ["npm", "run", "build"]')
  .refine(([program]) => Boolean(program), 'the program is missing');

const glob = z
  .string()
  .min(1)
  .refine(
    (pattern) => !isAbsolute(pattern) && !pattern.split(/[\\/]/).includes('..'),
    'expected a glob inside the project, relative to its root',
  );

const loopShape = {
  ...agentShape(command),
  editable: z.array(glob).min(1).optional(),
  rounds: z.int().min(1).max(50).optional(),
  maxGaps: z.int().min(1).optional(),
  rebuild: command.optional(),
  roundTimeout: z.int().min(1).max(DAY).optional(),
  hooks: hooksSchema(command).optional(),
  ci: z.boolean().optional(),
  resume: z.boolean().optional(),
  site: z.union([z.boolean(), z.string().min(1)], 'expected true, false or a path').optional(),
};

/** Checks options that hold both kinds, and parts them. */
export function splitOptions(given: unknown = {}): { match: MatchOptions; loop: LoopOptions } {
  const entries = Object.entries(validate(matchOptionsSchema.extend(loopShape), given));
  const loop: LoopOptions = Object.fromEntries(entries.filter(([name]) => name in loopShape));
  if (loop.implementer && !loop.editable) {
    throw new InputError('Option "editable" is required with an implementer. List the files that it may change.');
  }
  return { match: Object.fromEntries(entries.filter(([name]) => !(name in loopShape))), loop };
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
