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
  /** The narrowest and widest screen that it is stated for. Absent where it holds at every width. */
  widths?: [number, number];
  /** False for a guess from running prose, which never fails a page. */
  certain: boolean;
  source: Location;
  /** The design's own words. */
  quote?: string;
}

/** What a colour paints, or what a duration or a curve moves. */
export type Purpose = 'text' | 'surface' | 'border' | 'accent' | 'status' | 'interaction' | 'entrance';

export interface Token extends Stated {
  group: TokenGroup;
  name: string;
  description?: string;
  state?: State;
  /** The one thing that it is given to. Absent for a step of its group's scale. */
  subject?: string;
  /** Absent where the design doesn't say what it is for. */
  purposes?: Purpose[];
  /** Such as `print`. Absent for the screen, which alone is checked. */
  medium?: string;
  /** The custom property that the design says holds it. */
  variable?: string;
  /** Its path in a theme object, such as `palette.text.secondary`. */
  key?: string;
  /** The design itself leaves it out. It comes from a stylesheet that the document names, or is a library's default. */
  supplied?: true;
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
  | 'padding-block'
  | 'padding-inline'
  | 'padding-top'
  | 'padding-bottom'
  | 'box-shadow'
  | 'height';

export type Style = Partial<Record<TextProperty | BoxProperty, Allowed>>;

/** `h1` to `h6` where the name says which level, `heading` for other titles and displays. */
export type TextRole = 'h1' | 'h2' | 'h3' | 'h4' | 'h5' | 'h6' | 'heading' | 'body' | 'button' | 'code';

/** One row of the type scale. */
export interface TextStyle {
  name: string;
  role?: TextRole;
  /** The parts that its name or its stated use gives it to. */
  parts?: PartName[];
  style: Pick<Style, TextProperty>;
  source: Location;
}

export type ComponentKind = 'button' | 'card' | 'input' | 'nav' | 'badge' | 'footer' | 'link' | 'other';

/** One variant of a component, such as `button-primary`. */
export interface Component {
  /** In kebab case. `require`, `components` and `data-design` refer to it. */
  name: string;
  kind: ComponentKind;
  /** The selector that the design gives it. */
  selector?: string;
  resting: Style;
  states: Partial<Record<State, Style>>;
  source: Location;
}

/** The parts of a page that can be found without a selector. */
export type PartName =
  | 'hero-title'
  | 'section-title'
  | 'subsection-title'
  | 'card-title'
  | 'lead'
  | 'nav'
  | 'nav-link'
  | 'footer'
  | 'footer-link'
  | 'section'
  | 'container'
  | 'inline-code'
  | 'code-block'
  | 'surface'
  | 'card'
  | 'button'
  | 'input';

/** What the design gives to a named part of the page. */
export interface Part extends Omit<Component, 'kind'> {
  /** A `PartName`, or the selector itself. */
  name: string;
}

export type Effect = 'shadow' | 'gradient' | 'blur' | 'radius';

/** A ban that needs no number, such as "No shadows". Its `value` is the effect. */
export interface EffectBan extends Stated {
  value: Effect;
  /** The design makes exceptions, or states such an effect itself. */
  hasExceptions?: true;
  /** Where it is ruled out. Absent means everywhere. */
  only?: 'card' | 'button' | 'input' | 'text';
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
  quote?: string;
}

/** How many columns a grid may have on screens narrower than `below` pixels. */
export interface ColumnRule {
  below: number;
  columns: number;
  certain: boolean;
  source: Location;
  quote?: string;
}

export interface Design {
  name: string;
  /** A flat view of all that was understood, the values of text styles and components included. */
  tokens: Token[];
  /** Whether each group lists all the values that a page may use, or only some. */
  scales: Partial<Record<TokenGroup, 'whole' | 'partial'>>;
  /** Colours, font names and themes (`dark theme`) that the text speaks of without stating or banning them. */
  mentions: string[];
  warnings: { message: string; source?: Location }[];
  /** Absolute paths of the files that were read. Empty for a design given as text. */
  files: string[];
  /** The library whose theme the design is. */
  library?: 'mui' | 'mantine' | 'chakra' | 'antd' | 'tailwind';
  /** The default theme comes first. Empty for a design with one look. */
  themes: string[];
  roles: Partial<Record<ColorRole, Allowed>>;
  textStyles: TextStyle[];
  /** The ratio between steps of the type scale, such as 1.25. */
  typeRatio?: Stated;
  components: Component[];
  parts: Part[];
  layout: {
    /** The unit of an "8px grid". */
    baseUnit?: Stated;
    containerWidth?: Allowed;
    gridColumns?: Stated;
  };
  motion: {
    /** What the design gives to hover and focus transitions. */
    transition?: { duration?: Allowed; easing?: Allowed };
    /** The same, where it gives links a timing of their own. */
    linkTransition?: { duration?: Allowed; easing?: Allowed };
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
    /** Text colours that the design accepts below that ratio. */
    contrastExceptions?: Allowed;
    /** Present if the design asks for a visible focus indicator. */
    focusRing?: Stated;
    /** The least side of a touch target. */
    targetSize?: Stated;
  };
  forbidden: Forbidden[];
  effectBans: EffectBan[];
  /** What the source must write as a token: the values of a group, or what would be an arbitrary value of Tailwind's. */
  tokensOnly?: (Stated & { value: TokenGroup | 'arbitrary' })[];
  /** Rules in prose that no check can hold a page to. */
  unenforced: { text: string; source: Location }[];
}

export function selectorsIn({ components, parts }: Design): string[] {
  return [...new Set([...components, ...parts].flatMap(({ selector }) => selector ?? []))];
}

/** A design that states nothing. */
export function emptyDesign(name: string): Design {
  return {
    name,
    tokens: [],
    scales: {},
    mentions: [],
    warnings: [],
    files: [],
    themes: [],
    roles: {},
    textStyles: [],
    components: [],
    parts: [],
    layout: {},
    motion: {},
    responsive: { columns: [] },
    accessibility: {},
    forbidden: [],
    effectBans: [],
    unenforced: [],
  };
}
