import type { Location } from './location.js';

export type TokenGroup =
  | 'color'
  | 'fontFamily'
  | 'fontSize'
  | 'fontWeight'
  | 'lineHeight'
  | 'letterSpacing'
  | 'spacing'
  | 'radius'
  | 'shadow'
  | 'duration'
  | 'easing'
  | 'breakpoint';

export type State = 'hover' | 'focus' | 'active';

/** One value that the design states. */
export interface Stated {
  /** CSS, with references resolved. A font family is the whole stack. */
  value: string;
  /** The name of the token that holds the value, if one does. */
  name?: string;
  /** Anything between the two ends is allowed. Each end is stated once, as `value`, with the same range. */
  range?: [string, string];
  /** Absent where the value holds in every theme. */
  theme?: string;
  /** False for a guess from running prose, which never blocks. */
  certain: boolean;
  source: Location;
}

export interface Token extends Stated {
  group: TokenGroup;
  name: string;
  description?: string;
  state?: State;
}

/** The values that a design allows for a property. Any one of them will do. */
export type Allowed = Stated[];

export type TextProperty = 'font-family' | 'font-size' | 'font-weight' | 'line-height' | 'letter-spacing';

/** `padding` and `border-radius` hold one to four values, as in CSS. */
export type BoxProperty =
  | 'background-color'
  | 'color'
  | 'border-color'
  | 'border-width'
  | 'border-radius'
  | 'outline-color'
  | 'padding'
  | 'box-shadow'
  | 'height';

export type Style = Partial<Record<TextProperty | BoxProperty, Allowed>>;

/** `h1` to `h6` where the name says which level, `heading` for other titles and displays. */
export type TextRole = 'h1' | 'h2' | 'h3' | 'h4' | 'h5' | 'h6' | 'heading' | 'body' | 'button' | 'code';

/** One row of the type scale. */
export interface TextStyle {
  name: string;
  role?: TextRole;
  style: Pick<Style, TextProperty>;
  source: Location;
}

export type ComponentKind = 'button' | 'card' | 'input' | 'nav' | 'badge' | 'footer' | 'link' | 'other';

/** One variant of a component, such as `button-primary`. */
export interface Component {
  /** In kebab case. `require`, `components` and `data-design` refer to it. */
  name: string;
  kind: ComponentKind;
  resting: Style;
  states: Partial<Record<State, Style>>;
  source: Location;
}

export type ColorRole = 'canvas' | 'text' | 'heading' | 'link' | 'primary';

/** A value that the design rules out, or has retired. */
export interface Forbidden {
  group: TokenGroup;
  value: string;
  /** Where it is ruled out. Absent means everywhere. */
  only?: 'text' | 'heading' | 'canvas' | 'background';
  certain: boolean;
  source: Location;
}

/** How many columns a grid may have on screens narrower than `below` pixels. */
export interface ColumnRule {
  below: number;
  columns: number;
  certain: boolean;
  source: Location;
}

export interface Design {
  name: string;
  /** A flat view of all that was understood, the values of text styles and components included. */
  tokens: Token[];
  warnings: { message: string; source?: Location }[];
  /** Absolute paths of the files that were read. Empty for a design given as text. */
  files: string[];
  /** The default theme comes first. Empty for a design with one look. */
  themes: string[];
  roles: Partial<Record<ColorRole, Allowed>>;
  textStyles: TextStyle[];
  /** The ratio between steps of the type scale, such as 1.25. */
  typeRatio?: Stated;
  components: Component[];
  layout: {
    /** The unit of an "8px grid". */
    baseUnit?: Stated;
    containerWidth?: Allowed;
    gridColumns?: Stated;
  };
  motion: {
    /** What the design gives to hover and focus transitions. */
    transition?: { duration?: Allowed; easing?: Allowed };
    /** The CSS properties that may be animated, where the design limits them. */
    animates?: Allowed;
    stagger?: Allowed;
    /** Present if the design asks for `prefers-reduced-motion` to be honoured. */
    reducedMotion?: Stated;
  };
  responsive: { columns: ColumnRule[] };
  accessibility: {
    /** The least contrast ratio of ordinary text: 4.5 for AA, 7 for AAA. */
    contrast?: Stated;
    /** Present if the design asks for a visible focus indicator. */
    focusRing?: Stated;
    /** The least side of a touch target. */
    targetSize?: Stated;
  };
  forbidden: Forbidden[];
  /** Rules in prose that no check can hold a page to. */
  unenforced: { text: string; source: Location }[];
}

/** A design that states nothing. */
export function emptyDesign(name: string): Design {
  return {
    name,
    tokens: [],
    warnings: [],
    files: [],
    themes: [],
    roles: {},
    textStyles: [],
    components: [],
    layout: {},
    motion: {},
    responsive: { columns: [] },
    accessibility: {},
    forbidden: [],
    unenforced: [],
  };
}
