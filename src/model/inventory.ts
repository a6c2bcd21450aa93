/** One thing that a person sees on the page. */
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
  /** The widths at which it is displayed. */
  widths: number[];
  /** Those of them at which a box or the screen cuts some or all of it off. */
  cut: number[];
}

/** What a check saw and what it asked for. The loop compares two of them to tell a repair from a trick. */
export interface Inventory {
  pieces: Piece[];
  /** A digest of the design, and of each option that moves the verdict. */
  terms: Record<string, string>;
}
