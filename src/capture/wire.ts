import type { Markup, Pane, TransparentBlock } from '../model/capture.js';
import { type ComputedStyle, LONGHANDS } from '../model/style.js';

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

export const FIRST_EDGE = 6;

/** A row, or how far the last walk's row in its place has moved. 0 repeats the last such move. */
export type PackedRow = Row | [across: number, down: number] | 0;

export function packRows(rows: Row[], earlier: Row[]): PackedRow[] {
  let [lastAcross, lastDown] = [0, 0];
  return rows.map((row, index) => {
    const old = earlier[index];
    if (old?.length !== row.length) return row;
    const across = (row[FIRST_EDGE] ?? 0) - (old[FIRST_EDGE] ?? 0);
    const down = (row[FIRST_EDGE + 1] ?? 0) - (old[FIRST_EDGE + 1] ?? 0);
    for (let at = 0; at < row.length; at++) if (row[at] !== movedField(old, at, across, down)) return row;
    if (across === lastAcross && down === lastDown) return 0;
    [lastAcross, lastDown] = [across, down];
    return [across, down];
  });
}

export function unpackRows(packed: PackedRow[], earlier: Row[]): Row[] {
  let [across, down] = [0, 0];
  return packed.map((row, index) => {
    if (row !== 0 && row.length > 2) return row as Row;
    if (row !== 0) [across, down] = row;
    const old = earlier[index] as Row;
    return old.map((_, at) => movedField(old, at, across, down)) as Row;
  });
}

function movedField(row: Row, at: number, across: number, down: number): number {
  return (row[at] ?? 0) + (at < FIRST_EDGE ? 0 : at % 2 === 0 ? across : down);
}

/** The first style of a check is whole. Each later one has only the values in which it differs from that. */
export type PackedStyle = Partial<ComputedStyle>;

export function packStyles(styles: ComputedStyle[], first: ComputedStyle | undefined): PackedStyle[] {
  return styles.map((style) => {
    const own = LONGHANDS.filter((property) => style === first || style[property] !== first?.[property]);
    return Object.fromEntries(own.map((property) => [property, style[property]]));
  });
}

export function unpackStyles(packed: PackedStyle[], earlier: ComputedStyle[]): ComputedStyle[] {
  const first = (earlier[0] ?? packed[0]) as ComputedStyle;
  return earlier.concat(packed.map((own) => ({ ...first, ...own })));
}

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
  rows: PackedRow[];
  /** Two walks with the same key have the same rules on each element. Undefined where that can't be told. */
  cascadeKey?: string;
  newMarkups: Markup[];
  newStyles: PackedStyle[];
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
  newStyles: PackedStyle[];
}

export interface Restyling {
  /** By media query, selectors for the elements whose style changes with it. Those under '' change with every resize. */
  byQuery: Record<string, string[]>;
  /** Selectors for the elements whose style depends on more than their tags, classes and ancestry. */
  singling: string[];
}
