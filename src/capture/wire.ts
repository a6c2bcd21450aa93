import type { Markup, Pane, TransparentBlock } from '../model/capture.js';
import type { ComputedStyle } from '../model/style.js';

/** An element as numbers. The edges of its box come first, then those of each line of its text, in tenths of a pixel. */
export type Row = [
  id: number,
  parentRow: number,
  siblingGroup: number,
  markup: number,
  style: number,
  text: number,
  ...edges: number[],
];

/** What one walk sends back. Rows refer to markups and styles by index, and each of those is sent once. */
export interface Walk {
  layoutWidth: number;
  scrollWidth: number;
  scrollHeight: number;
  panes: Pane[];
  transparent: TransparentBlock[];
  scroll: { x: number; y: number };
  viewportHeight: number;
  rightToLeft: boolean;
  hasExclusions: boolean;
  /** The row of the element that is judged. Those before it are its ancestors. */
  rootRow: number;
  rows: Row[];
  newMarkups: Markup[];
  newStyles: ComputedStyle[];
}

/** `waiting` means that nothing has changed, but a timer that we set off is still to come, or a font. */
export type FrameOutcome = 'changing' | 'waiting' | 'quiet';

export interface Patience {
  /** False once the page has shown that it never rests. */
  forChanges: boolean;
  /** Whether a request that we set off is under way. */
  isLoading: boolean;
}

export interface StyleSample {
  styles: number[];
  newStyles: ComputedStyle[];
}

export interface Restyling {
  /** By media query, selectors for the elements whose style changes with it. Those under '' change with every resize. */
  byQuery: Record<string, string[]>;
  /** Selectors for the elements whose style depends on more than their tags, classes and ancestry. */
  singling: string[];
}
