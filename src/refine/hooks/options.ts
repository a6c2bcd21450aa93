import { z } from 'zod';
import type { DesignResult } from '../../model/result.js';
import type { Ending } from '../ending.js';

/** A hook's name in a config, and on the command line. */
export const HOOK_NAMES = {
  preRound: 'pre-round',
  postRound: 'post-round',
  stagnation: 'stagnation',
  approved: 'approved',
  failed: 'failed',
} as const;

export type HookName = keyof typeof HOOK_NAMES;

/** A hook's argument, or the JSON on its standard input. */
export interface HookEvent {
  schema: 1;
  hook: (typeof HOOK_NAMES)[HookName];
  /** The number of the latest `.pdl/round-N`. */
  round: number;
  /** `scores` has one for each round that stands, and `result` is for the files as they are. */
  assertions: { title: string; scores: number[]; result?: DesignResult }[];
  /** The files that the loop has changed so far. */
  edited: string[];
  /** These three are for `approved` and `failed`. `forced` names the hook that forced an approval. */
  state?: Ending['state'];
  reason?: string;
  forced?: string;
}

/** A program and its arguments, or a function. A number that the function returns counts as its exit code. */
export type Hook = string[] | ((event: HookEvent) => unknown);

export function hooksSchema(command: z.ZodType<string[]>): z.ZodType {
  const callable = z.custom((value) => typeof value === 'function');
  const hook = z.union([command, callable], 'expected a function, or a program and its arguments as a list').optional();
  return z.strictObject(Object.fromEntries(Object.keys(HOOK_NAMES).map((name) => [name, hook])));
}
