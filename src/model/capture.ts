import type { State } from './design.js';
import type { Unchecked } from './result.js';
import type { ComputedStyle } from './style.js';

/** In pixels from the top left corner of the document. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What the markup says of an element. */
export interface Markup {
  tag: string;
  pseudo?: '::before' | '::after' | '::placeholder';
  role?: string;
  type?: string;
  /** The component that `data-design` or the `components` option says this is. */
  named?: string;
  /** Its `class` attribute. Rules ask whether two elements have the same, and read the names only to find a logo. */
  classes?: string;
  /** A component library's marks: `data-slot`, `data-variant` and `data-size`. */
  slot?: string;
  variant?: string;
  size?: string;
  /** What its own text is made of: `icon` is an icon font or emoji, and `symbols` has no letter or digit. */
  writing?: 'words' | 'symbols' | 'icon';
  svg?: true;
  ariaHidden?: true;
  link?: true;
  focusable?: true;
  focused?: true;
  disabled?: true;
  /** The current page of a menu, or a toggle: a control that shows a state, as a tab does. */
  selectable?: true;
  /** A field that is marked as wrongly filled in. */
  invalid?: true;
  /** Transparent or faint at first, and shown when it is scrolled to. */
  revealed?: true;
  /** Inert, or marked as busy. */
  inactive?: true;
  /** A fixed notice that the visitor closes. */
  dismissible?: true;
  /** A picture's own width over its height. */
  aspect?: number;
}

/** An element or pseudo-element at one width. */
export interface PageElement extends Markup {
  /** The same at every width. */
  id: number;
  /** Shared by elements with the same tag, classes and inline style, under parents that share it too. */
  siblingGroup: number;
  parent?: PageElement;
  children: PageElement[];
  style: ComputedStyle;
  box: Box;
  /** The length of its own text, or 0 if none of that shows. */
  text: number;
  /** The length of all the text that shows in it. */
  textWithin: number;
  /** The line boxes of its own text. */
  lines: Box[];
  /** False for what can't be seen, and for the ancestors of a Locator. */
  painted: boolean;
  /** The nearest ancestor that cuts it off or scrolls it. */
  clipper?: PageElement;
  /** The nearest fixed or sticky element, itself included. */
  layer?: PageElement;
}

/** A large element that scrolls. */
export interface Pane {
  id: number;
  clientWidth: number;
  scrollWidth: number;
  /** How much further it can be scrolled down. */
  hiddenBelow: number;
}

/** A large element with `opacity: 0`. Neither it nor its content is among a view's elements. */
export interface TransparentBlock {
  id: number;
  box: Box;
  text: number;
}

/** The page at one width. */
export interface View {
  width: number;
  /** The width that the page is laid out in. It is 980 on a phone when the viewport tag is missing. */
  layoutWidth: number;
  scrollWidth: number;
  /** False where the page hides what sticks out sideways. */
  scrollsSideways: boolean;
  scrollHeight: number;
  /** The element whose `overflow` keeps the page from scrolling down, if one does. */
  lockedBy?: number;
  /** The part of the document that is on the screen. */
  screen: Box;
  panes: Pane[];
  transparent: TransparentBlock[];
  rightToLeft: boolean;
  /** Whether a subtree was left out, which may be the cause of what nothing here explains. */
  hasExclusions: boolean;
  /** The element that is judged: `html`, or that of the Locator. */
  root: PageElement;
  /** In document order, starting at `html`. */
  elements: PageElement[];
}

/** How an element looks in each state that a stylesheet gives it, and at rest at the same width. */
export interface StateStyles extends Partial<Record<State, ComputedStyle>> {
  resting: ComputedStyle;
}

/** A place in a stylesheet as the browser has it. Lines and columns start at 0. */
export interface SheetPosition {
  sheet: string;
  line: number;
  column: number;
}

export interface QueryEdge {
  kind: 'media' | 'container';
  pixels: number;
  position: SheetPosition;
}

interface FailedFont {
  family: string;
  url: string;
  position: SheetPosition;
}

export interface FailedSheet {
  url: string;
  /** From another host, which may only be out of this machine's reach. */
  isForeign: boolean;
}

/** A declaration that reads a custom property which its elements don't have. */
export interface VoidDeclaration {
  property: string;
  variable: string;
  /** A defined property that it may be a misspelling of. */
  meant?: string;
  state?: State;
  pseudo?: string;
  ids: number[];
  position: SheetPosition;
}

/** What the browser and the page say of themselves. */
export interface Environment {
  rootFontSize: number;
  /** What shows where the page paints nothing. */
  blankColor: string;
  prefersReducedMotion: boolean;
  canHover: boolean;
}

export interface Capture extends Environment {
  /** False for a Locator that is only a part of the page. */
  wholePage: boolean;
  /** The theme that the page was put into. Without it, the page's canvas tells which theme it shows. */
  theme?: string;
  /** Narrowest first. */
  views: View[];
  /** By element id. Absent where the browser can't force states. */
  states?: Map<number, StateStyles>;
  /** The ids of those with a state that hold a positioned layer, which the state may bring in. */
  layered: number[];
  /** The page as it is under `prefers-reduced-motion`, if the design cares. */
  reducedMotion?: View;
  /** The properties that each `@keyframes` animates. */
  keyframes: Map<string, string[]>;
  edges: QueryEdge[];
  /** Some of its styles depend on `prefers-color-scheme`. */
  followsColorScheme: boolean;
  /** The custom properties that the page both sets for all its content and uses, with their values. */
  variables: Record<string, string>;
  /** The width at which they were read. */
  variablesAt: number;
  /** The ids of the elements that match each selector that the design names. */
  selected: Record<string, number[]>;
  failedFonts: FailedFont[];
  /** Families that the page asks for first and the browser doesn't have. */
  absentFonts: string[];
  /** The families that have an `@font-face`. */
  declaredFonts: string[];
  failedSheets: FailedSheet[];
  voidDeclarations: VoidDeclaration[];
  /** The messages of the errors that the page's scripts did not catch. */
  errors: string[];
  /** After such an error, whether the page's text has words like "went wrong" or "try again". */
  speaksOfFailure?: boolean;
  unchecked: Unchecked[];
}
