import type { CriticReport } from './critic.js';
import type { State } from './design.js';
import type { Location } from './location.js';

export const CRITERIA = ['colors', 'typography', 'layout', 'components', 'motion', 'responsive'] as const;
export type Criterion = (typeof CRITERIA)[number];

/** Worst first. */
export const SEVERITIES = ['blocker', 'major', 'minor'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The rule of a gap that a person has annotated. It comes first, and fails whatever the options say. */
export const ANNOTATION_RULE = 'annotation';
/** The rule of a page that shows nothing at any width. No other rule is applied to such a page. */
export const BLANK_PAGE_RULE = 'blank-page';
/** The rule of a difference between the pages of a site. */
export const DIFFERENCE_RULE = 'site';

/** The rule of a value that the source spells out where a token belongs. */
export const TOKEN_USE_RULE = 'token-use';

type Tier = 'PASS' | 'PASS WITH NOTES' | 'ITERATE' | 'FAIL';

/** One value to replace within a declaration, which may be a shorthand, a list or a custom property. */
export interface Change {
  /** A physical longhand: `padding-left`, `border-top-color`, `background-image` for a gradient stop. */
  property: string;
  /** The computed value at fault. For a colour in a gradient or shadow, or one item of a list, that part alone. */
  from: string;
  to: string;
}

/** What to do at an occurrence's `source`, where that is not to change a declaration. */
export type Action =
  | { kind: 'add-declaration' | 'add-class'; property: string }
  | { kind: 'add-state-rule'; state: State }
  | { kind: 'change-class'; name: string };

export interface Occurrence {
  /** Works in `page.locator()`. */
  selector: string;
  count: number;
  /** Where the declaration to edit starts or, if there is none, the rule to add it to. */
  source?: Location;
  action?: Action;
  /** For people: the action in words, or why there is no source. */
  note?: string;
  /** The edits at `source` that close the gap. Absent where no change of value will do. */
  changes?: Change[];
  /** Where `source` defines a variable: the declarations and classes through which the elements use it. */
  uses?: Location[];
}

export interface Gap {
  /** From rule, role, property, state and normalised value; never from selectors, copy, lines or geometry. */
  id: string;
  criterion: Criterion;
  rule: string;
  severity: Severity;
  /** The role or component at fault, such as `canvas`, `h1` or `button-primary`. */
  role?: string;
  /** The CSS property at fault, or an empty string. */
  property: string;
  state?: State;
  current: string;
  target: string;
  token?: string;
  /** Where the design says so. */
  design?: Location;
  /** The design's own words there. */
  quote?: string;
  /**
   * The design's value was guessed from prose. Such a gap costs no score, and fails a page only as a minor one would.
   */
  guessed?: true;
  widths: number[];
  /** Where it shows in only some of the themes that were judged: their names, separated by commas. */
  theme?: string;
  /** From a sweep: the spans of widths in which it shows. */
  ranges?: [number, number][];
  /** A difference between pages that no SITE.md makes binding, so it fails nothing. */
  advisory?: true;
  /** The baseline has it, so it fails nothing. */
  accepted?: true;
  /** One for each declaration at fault. */
  occurrences: Occurrence[];
}

export interface Unchecked {
  what: string;
  why: string;
}

export interface BaselineReport {
  file: string;
  /** The ids that the baseline accepts and the page no longer has. */
  closed: string[];
  written?: true;
  /** There is no such file, so nothing is accepted. */
  missing?: true;
  /** The components that the page had when the baseline was written, and has no more. */
  gone?: string[];
  /** The design's tokens that have changed since then. One that is new has no `from`, and one that has gone no `to`. */
  changedTokens?: { name: string; from?: string; to?: string }[];
}

export interface DesignResult {
  schema: 1;
  pass: boolean;
  score: number;
  gate: number;
  tier: Tier;
  /** The address that was judged, after any redirect. A file has its `file:` URL, also where it was served. */
  url?: string;
  /** The address that was asked for, where the browser ended up at another. */
  redirectedFrom?: string;
  /** A score of null means that the criterion had nothing to check. */
  criteria: Record<Criterion, { score: number | null; weight: number }>;
  widths: number[];
  /** The themes that were judged, starting with the one that the page was in. The score is that of the worst. */
  themes?: string[];
  /** Worst first, and those that a baseline accepts last. */
  gaps: Gap[];
  unchecked: Unchecked[];
  /** The design's components that were recognised. */
  components: string[];
  /**
   * With the rule `token-use`: how many painted values the project's own source gives, and how many of them as tokens.
   */
  tokenUse?: { painted: number; fromTokens: number };
  /** Each waiver that was given, with the ids of the gaps that it took out. One with none is unused. */
  waivers?: { gap?: string; selector?: string; reason: string; waived: string[] }[];
  baseline?: BaselineReport;
  /** With the option `critic`. The page passes only if its status is `approved`. */
  critic?: CriticReport;
}
