import type { ColorRole, Design } from '../model/design.js';
import type { Location } from '../model/location.js';
import type { Property } from './interpret/property.js';
import { slug } from './words/pattern.js';

/** The first three are data, where the text is one value. The others are written for people. */
export type Origin = 'front-matter' | 'token-file' | 'code' | 'labelled' | 'prose';

/** What a format says outright of a value, so that it is not guessed from the names around it. */
export interface Declared {
  property: Property;
  name?: string;
  /** Its path in a theme object. */
  key?: string;
  role?: ColorRole | 'none';
  /** The one thing that it is given to. */
  subject?: string;
}

/** One thing that a file says, whatever its format: a key, a declaration, a table cell, a list item or a sentence. */
export interface Statement {
  /** The titles, parent items or keys above it, outermost first. */
  path: string[];
  /** The name written beside it. May be empty. */
  label: string;
  /** The title of its table column, or the type that its file gives it. */
  column?: string;
  /** With its Markdown marks. A line break in it is one in the file. */
  text: string;
  /** A comment on it, or the other cells of its row. */
  note?: string;
  origin: Origin;
  theme?: string;
  /** The media query that a declaration stands in. */
  query?: string;
  /** The custom property that its row or line gives the value to. */
  variable?: string;
  /** The whole row or line, where `text` is only a piece of it. */
  quote?: string;
  /** It comes from the page's own stylesheet, which fills in what the document leaves out. */
  isSupplied?: boolean;
  /** Its theme is the one that the file states without naming it. */
  isBase?: boolean;
  /** Data that its file marks as a guess, as retired or as still in use, or a sentence that follows another in its item. */
  mark?: 'guessed' | 'retired' | 'current' | 'sequel';
  /** A `light` or `dark` in its name is a shade, since its format has other ways to state a theme. */
  isShade?: boolean;
  declared?: Declared;
  source: Location;
}

export type Warning = Design['warnings'][number];

/** What one file says. */
export interface Reading {
  title?: string;
  statements: Statement[];
  warnings: Warning[];
  /** Absolute paths of the other files that it drew on. */
  files?: string[];
  library?: Design['library'];
}

export function isData({ origin }: Statement): boolean {
  return origin !== 'labelled' && origin !== 'prose';
}

/** Marks become spaces, so that offsets hold. */
export function unmarked(text: string): string {
  return /[`*~]/.test(text) ? text.replace(/`/g, ' ').replace(/\*\*|~~/g, '  ') : text;
}

/** The custom property that a statement gives a value to, if it names one. */
export function variableOf({ label, variable }: Statement): string | undefined {
  return variable ?? /^--[\w-]+$/.exec(label)?.[0];
}

/** The full name that a reference would call it by. */
export function keyOf({ path, label, origin }: Statement): string {
  return slug(origin === 'labelled' || label.startsWith('--') ? label : [...path, label].join(' '));
}
