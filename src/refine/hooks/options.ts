import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import { option, repeatedPair, toWords } from '../../model/flag.js';
import type { DesignResult } from '../../model/result.js';
import { command, objectOf } from '../../model/validate.js';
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

const callable = z.custom<Exclude<Hook, string[]>>((value) => typeof value === 'function');
const hook = z.union([command, callable], 'expected a function, or a program and its arguments as a list');
const KEYS = Object.keys(HOOK_NAMES) as HookName[];
const SPELLED = Object.values(HOOK_NAMES).join(', ');

export const hooksOption = option(
  objectOf(KEYS, hook),
  `what runs at ${SPELLED}`,
  repeatedPair<object>('<name=command>', (given, text, earlier = {}) => {
    const name = KEYS.find((key) => given === key || given === HOOK_NAMES[key]);
    if (!name) throw new InputError(`Expected one of ${SPELLED}.`);
    if (name in earlier) throw new InputError(`There is a ${given} hook already.`);
    return { ...earlier, [name]: toWords(text) };
  }),
);
