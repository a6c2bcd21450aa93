import type { Design } from '../../model/design.js';
import type { Property } from '../interpret/property.js';
import { at, type Leaf, leavesOf, Unknown, type Values } from '../read/values.js';
import type { Declared } from '../statement.js';
import { slug } from '../words/pattern.js';

/** One value of a theme, with what it means in its library. */
export interface Entry extends Leaf, Omit<Declared, 'key' | 'name'> {
  name: string;
  /** Its path as an app would write it. Defaults to its keys. */
  key?: string;
  theme?: string;
  /** How it follows from another value, such as "1.5 times the spacing unit of 8px". */
  derivation?: string;
}

/** Gives a package as the project has it installed, or undefined. */
export type Installed = <Exports>(specifier: string) => Exports | undefined;

export interface Library {
  name: NonNullable<Design['library']>;
  /** Its packages. A script that imports one of them is taken for its theme. */
  packages: RegExp;
  /** Tells its theme by the keys alone. */
  fits(theme: Values): boolean;
  /** Takes what a team wrote as well as a complete theme. */
  entries(theme: Values): Entry[];
  /** The theme with the defaults filled in, by the project's own copy of the library. */
  complete(theme: Values, installed: Installed): Values | undefined;
  /** The properties for which the theme only adds to values that `complete` would give. */
  extended?(theme: Values): Property[];
  /** The colour scheme of a theme that has only one. */
  schemeOf?(theme: Values): string | undefined;
}

export const TEXT_PROPERTIES: Record<string, Property> = {
  fontFamily: 'font-family',
  fontSize: 'font-size',
  fontWeight: 'font-weight',
  lineHeight: 'line-height',
  letterSpacing: 'letter-spacing',
};

const STYLE_PROPERTIES: [RegExp, Property][] = [
  [/^(background|bg)$|(color|bg)$/i, 'palette'],
  [/radius(xs|sm|lg)?$/i, 'border-radius'],
  [/^(padding|margin)|(gap|padding|margin)$/i, 'spacing'],
  [/shadow$/i, 'box-shadow'],
  [/fontSize(sm|lg)?$/i, 'font-size'],
  [/fontWeight$/i, 'font-weight'],
  [/^(fontFamily)$/, 'font-family'],
  [/^lineHeight$/, 'line-height'],
  [/^letterSpacing$/, 'letter-spacing'],
];

export function nameFrom(keys: string[]): string {
  return slug(keys.filter((key) => key !== 'DEFAULT').join(' ')) || 'default';
}

/** Each value under `keys`, named by the keys below those. */
export function scale(theme: Values, keys: string[], property: Property): Entry[] {
  const isStack = (group: Values): boolean => property === 'font-family' && Array.isArray(group);
  return leavesOf(theme, keys, isStack).map((leaf) => ({
    ...leaf,
    property,
    name: nameFrom(leaf.keys.slice(leaf.keys.length > keys.length ? keys.length : -1)),
  }));
}

/** The groups of a theme that are plain scales, such as `{ radii: 'border-radius' }`. */
export function scales(theme: Values, groups: Record<string, Property>, above: string[] = []): Entry[] {
  return Object.entries(groups).flatMap(([group, property]) => scale(theme, [...above, ...group.split('.')], property));
}

export function textStyle(theme: Values, keys: string[], name: string): Entry[] {
  return Object.entries(TEXT_PROPERTIES).flatMap(([key, property]) =>
    scale(theme, [...keys, key], property).map((entry) => ({ ...entry, name: slug(name) })),
  );
}

/** The literal values in a component's styles. A page may use them, but they are no steps of a scale. */
export function overrides(theme: Values, keys: string[], subject: string): Entry[] {
  return leavesOf(theme, keys).flatMap((leaf) => {
    const last = leaf.keys.at(-1) ?? '';
    const property = STYLE_PROPERTIES.find(([pattern]) => pattern.test(last))?.[1];
    const isLiteral = leaf.value instanceof Unknown || /^[\d#.-]|^(rgb|hsl|okl)|,/.test(String(leaf.value));
    if (!property || !isLiteral || /var\(|gradient\(|url\(/.test(String(leaf.value))) return [];
    return [{ ...leaf, property, subject, role: 'none', name: nameFrom([subject, ...leaf.keys.slice(keys.length)]) }];
  });
}

export function has(theme: Values, ...paths: string[]): boolean {
  return paths.some((path) => at(theme, ...path.split('.')) !== undefined);
}
