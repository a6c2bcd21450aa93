import type { Location } from './location.js';

/** How well a text can be read in one theme, at the width where that is worst. */
export interface Legibility {
  theme?: string;
  /** Its contrast by WCAG 2, and the least that level AA asks at its size. */
  ratio: number;
  least: number;
  /** The values that decide those two. */
  values: Record<'color' | 'background-color' | 'font-size' | 'font-weight', string>;
  /** The colour that shows through, where that background is translucent. */
  beneath?: string;
  /** Where the design gives colours to this very element or the one behind it: whether it has them. */
  hasOwnColors?: boolean;
}

/** One piece of content that a person sees on the page, such as a text, a picture or a control. */
export interface Piece {
  /** What the markup says it is, such as `h2`, `button` or `disabled button`. Absent for plain text. */
  kind?: string;
  tag: string;
  /** Its own words. */
  text?: string;
  /** Its `data-design`. */
  named?: string;
  /** A gap names it, or names a box around it that doesn't fit. */
  atFault?: true;
  /** A script changed it, or a box around it, during the check. It may come and go without an edit. */
  isPassing?: true;
  /** The widths at which it is displayed. */
  widths: number[];
  /** Those of them at which a box or the screen cuts some or all of it off. */
  cut: number[];
  /** Its left edge, width and height by the screen's width. Absent for what moves by itself. */
  boxes?: Record<number, [number, number, number]>;
  /** Absent for text on a picture, and for what is not meant to be read. */
  legibility?: Legibility[];
}

/** A declaration that a gap would change for its role, and that also styles elements which are not at fault. */
export interface Sharing {
  gap: string;
  at: Location;
  others: number;
}

/** A declaration at fault that beats another, which has the gap's target or else some token of the design. */
export interface Override {
  at: Location;
  hides: 'target' | 'token';
}

/** What a check saw and what it asked for. The loop compares two of them to tell a repair from a trick. */
export interface Inventory {
  pieces: Piece[];
  /** A digest of the design, and of each option that moves the verdict. */
  terms: Record<string, string>;
  shared?: Sharing[];
  overrides?: Override[];
  /** By the id of an overflow's gap and by width: how many pixels stick out. */
  excess?: Record<string, Record<number, number>>;
}
