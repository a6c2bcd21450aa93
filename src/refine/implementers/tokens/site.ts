import type { State } from '../../../model/design.js';
import type { Change } from '../../../model/result.js';
import type { Splice } from './words.js';

/** A change, with the name of the token that it aims at. */
export interface Aim extends Change {
  token?: string;
  /** The design names no value for it, so it can only be taken out. */
  isAimless?: boolean;
  /** Whether the declaration or class may be added where there is none. */
  mayAdd?: boolean;
  /** A state that has no rule yet. The place is then that of the resting value, which stays. */
  inNewRuleFor?: State;
  /** The widths that a remedy for overflow is confined to, since it would change the page at the others. */
  within?: WidthRange;
  /** Present for a colour that no one value can stand for in all themes. It needs a name that follows the theme. */
  themes?: { atFault?: string; sound: string[] };
}

export interface WidthRange {
  min?: number;
  max?: number;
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
  /** The state or the widths that it adds a rule for. */
  condition?: string;
  /** Whether it applies in one theme alone, or others have a value of their own in its place. */
  isForOneTheme?: boolean;
  /** Whether the value that it has now differs from theme to theme. */
  followsTheme?: boolean;
  /** Whether the project has a name for the aim's target that can be written here. */
  hasNameFor?(aim: Aim): boolean;
  /** Why it can't be changed for these aims alone, if other code relies on it. */
  whyShared?(role: string): string | undefined;
  /** Whether it restyles one use of a component. */
  isOnComponent?: boolean;
  /** Whether that component's source has a value of its own for these aims. */
  hidesOwnValue?(aims: Aim[]): boolean;
  /** The edits that take it out, if these aims are about all that it sets. */
  remove?(aims: Aim[]): Splice[];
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
