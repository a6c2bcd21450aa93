/** An opening tag, of an HTML element or a component. */
export interface Tag {
  name: string;
  /** Where its name starts. */
  offset: number;
  attributes: string[];
  /** The first text inside it, with its white space collapsed. */
  text: string;
}

/** A piece of a string, which may be a list of classes. */
export interface Phrase {
  offset: number;
  text: string;
  /** The tag in whose attributes it stands. */
  tag?: Tag;
  /** Whether it is all of a `class` attribute. */
  isClassAttribute: boolean;
}

/**
 * What a style is written in: a `style` attribute, a prop of its own such as `bg`, a prop that takes many such as `sx`,
 * a styled component or a `css` block, a theme, a constant, or an object of which nothing more is known.
 */
export type Holder = 'style' | 'prop' | 'sx' | 'styled' | 'theme' | 'constant' | 'object';

export interface Surroundings {
  holder: Holder;
  tag?: Tag;
  /** The tag or the component that a styled component is made from. */
  base?: string;
  /** The keys or selectors that it is nested in. */
  path: string[];
}

/** A value that markup or a script gives to a key. A key with a condition or breakpoints has one for each value. */
export interface StyleEntry extends Surroundings {
  key: string;
  /** Where a gap points. */
  offset: number;
  /** Where the value stands, with its quotes. */
  start: number;
  end: number;
  /** `text` is CSS with no quotes of its own, and `attribute` is what follows the `=` of an attribute. */
  form: 'script' | 'attribute' | 'text';
  /** `COMPUTED` stands for each part of it that only running the script would tell. */
  value: string | number;
  /** The keys of its object or block, its own included. */
  siblings: string[];
}

export const COMPUTED = 'var(--computed)';

/** What a component or a template holds that can style an element. */
export interface Outline {
  tags: Tag[];
  phrases: Phrase[];
  entries: StyleEntry[];
}

export function isComputed({ value }: StyleEntry): boolean {
  return String(value).includes(COMPUTED);
}

/** Undefined for a component, and outside any tag. */
export function htmlTagOf({ tag }: { tag?: Tag }): string | undefined {
  return tag && /^[a-z][a-z\d]*$/.test(tag.name) ? tag.name : undefined;
}
