import type { State } from '../../../model/design.js';
import type { Change } from '../../../model/result.js';
import type { Splice } from './words.js';

/** A change, with the name of the token that it aims at. */
export interface Aim extends Change {
  token?: string;
  /** Whether the declaration or class may be added where there is none. */
  mayAdd?: boolean;
  /** A state that has no rule yet. The place is then that of the resting value, which stays. */
  inNewRuleFor?: State;
}

export interface Spot {
  file: string;
  text: string;
  offset: number;
}

/** Something in a file that holds a value: a declaration, an argument, a class or an entry of a style object. */
export interface EditSite {
  file: string;
  offset: number;
  /** Its name, if it defines a custom property or a Sass variable. */
  variable?: string;
  /** The state that it adds a rule for. */
  state?: State;
  /** The edits that meet these aims, as far as that can be done for certain. */
  mend(aims: Aim[]): Splice[];
}

/** What a value can draw on where it stands. */
export interface Vocabulary {
  /** The value with its variables put in, as far as they are known. */
  resolve(css: string): string;
  /** A use of a variable that holds the aim's target. */
  referenceTo(aim: Aim): string | undefined;
}

export const NO_VARIABLES: Vocabulary = { resolve: (css) => css, referenceTo: () => undefined };
