import type { State } from '../../model/design.js';

export const SECTIONS = [
  'Colors',
  'Typography',
  'Components',
  'Layout',
  'Motion',
  'Depth',
  'Brand',
  'Responsive',
  'Accessibility',
] as const;

export type Section = (typeof SECTIONS)[number];

export interface TypeStyle {
  fontFamily: string;
  /** On the widest screen. */
  fontSize: string;
  /** A `clamp()` or a range, where the size depends on the width. */
  fluidSize?: string;
  fontWeight: number;
  lineHeight?: number | string;
  letterSpacing?: string;
}

/** How a component looks. Values are plain CSS, and `typography` is the name of a type style. */
export interface Look {
  backgroundColor?: string;
  textColor?: string;
  typography?: string;
  borderColor?: string;
  borderWidth?: string;
  outlineColor?: string;
  rounded?: string;
  padding?: string;
  boxShadow?: string;
}

/** A state holds only what it changes. */
export interface Variant extends Partial<Record<State, Look>> {
  resting: Look;
}

export interface Timing {
  duration: string;
  easing: string;
}

/** A design on its way to becoming a DESIGN.md, wherever it came from. */
export interface Draft {
  name: string;
  description: string;
  colors: Record<string, string>;
  /** The colours that differ in a dark theme, by their names in `colors`. */
  darkColors?: Record<string, string>;
  typography: Record<string, TypeStyle>;
  /** Values of the type scale that no named style has. */
  otherType?: Partial<Record<'sizes' | 'weights' | 'line heights' | 'letter spacing', string[]>>;
  rounded: Record<string, string>;
  spacing: Record<string, string>;
  shadows: Record<string, string>;
  components: Record<string, Variant>;
  containerWidths?: string[];
  gridColumns?: number;
  /** Of hover and focus. */
  transitions?: Timing[];
  durations?: string[];
  easings?: string[];
  reducedMotion?: boolean;
  breakpoints?: string[];
  oneColumnBelow?: string;
  touchTarget?: string;
  contrast?: number;
  focusRing?: boolean;
  /** Markdown for the end of a section. */
  prose?: Partial<Record<Section, string>>;
  /** Lines for people, which the gate doesn't read. */
  remarks?: string[];
}

/** What `state` changes of `resting`, or undefined if nothing. */
export function changesTo(resting: Look, state: Look): Look | undefined {
  const changes = Object.entries(state).filter(([key, value]) => value && value !== resting[key as keyof Look]);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
