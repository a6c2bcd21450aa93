import { memoizeWeakly } from '../../model/collections.js';
import { stemOf } from './library.js';
import type { StyleFile } from './style-file.js';

const CLASS = /\.((?:\\[\da-f]{1,6} ?|\\.|[\w\u0080-\uffff-])+)/gi;
/** What Vue, Svelte, Astro and Angular add to keep a component's styles to itself. */
const SCOPE_MARK =
  /:where\(\.(svelte|astro)-\w+\)|\.(svelte|astro)-\w{5,8}\b|\[(data-v|data-astro-cid|_ngcontent)-[\w-]+\]/g;
const VITE_MODULE_CLASS = /^_(.+)_([a-z\d]{1,5})_\d+$/;
const MOST_SELECTORS = 200;

/** The full selectors of a nested rule. */
export function nest(outer: string[], inner: string[]): string[] {
  if (outer.length === 0) return inner;
  const join = (parent: string, own: string): string =>
    own.includes('&') ? own.replace(/#\{&\}|&/g, () => parent) : `${parent} ${own}`;
  return outer.flatMap((parent) => inner.map((own) => join(parent, own))).slice(0, MOST_SELECTORS);
}

export function classesIn(selector: string): string[] {
  return [...selector.matchAll(CLASS)].map(([, name = '']) =>
    name.replace(/\\([\da-f]{1,6}) ?|\\(.)/gi, (_, hex?: string, character = '') =>
      hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : character,
    ),
  );
}

/** A selector without its class names, in a form that minifiers and scoping leave alone. */
export function shapeOf(selector: string): string {
  return plain(selector)
    .replace(CLASS, '.')
    .replace(/::(before|after)/g, ':$1')
    .replace(/\*(?=[.:[#])|["']/g, '')
    .replace(/\s*([>+~,])\s*/g, '$1')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

export const isModule = memoizeWeakly(
  ({ file, text }: StyleFile): boolean => /\.module\.\w+$/.test(file) || /<style[^>]*\smodule/.test(text),
);

/** Whether two selectors of one shape name the same classes, given that CSS modules rename theirs. */
export function sameClasses(written: string, built: string, source: StyleFile): boolean {
  const renamed = classesIn(plain(built));
  return classesIn(plain(written)).every((name, index) => {
    const other = renamed[index] ?? '';
    return name === other || (isModule(source) && isRenamed(name, other, stemOf(source.file)));
  });
}

/** The local names of all classes in `css` that Vite took from the same module as the first one of `selector`. */
export function moduleMates(selector: string, css: string): string[] {
  const hash = classesIn(selector)[0]?.match(VITE_MODULE_CLASS)?.[2];
  if (!hash) return [];
  return [...new Set(Array.from(css.matchAll(new RegExp(`\\._([\\w-]+)_${hash}_\\d+`, 'g')), ([, name = '']) => name))];
}

function plain(selector: string): string {
  return selector
    .replace(SCOPE_MARK, '')
    .replace(/:deep\(([^()]*)\)/g, ' $1')
    .replace(/:(?:global|local)(?:\(([^()]*)\)|\s)/g, '$1');
}

function isRenamed(local: string, built: string, stem: string): boolean {
  const ofVite = built.match(VITE_MODULE_CLASS);
  if (ofVite) return ofVite[1] === local;
  const quote = (text: string): string => text.replace(/[^\w-]/g, '.');
  const [name, hash] = [quote(local), '[\\w-]{5,8}'];
  const afterFile = `(^|[_-])${quote(stem)}(-module)?(-s?css)?(-module)?[_-]+(${name}((_+|--)${hash})?|${hash}__${name})$`;
  if (new RegExp(afterFile).test(built)) return true;
  // Without the file's name, only a hash that looks like one tells `.card_x7Kp2` from `.card_title`.
  const [, before, after] = built.match(new RegExp(`^_?(?:(${hash})_${name}|${name}(?:_+|--)(${hash}))$`)) ?? [];
  return /\d|.[A-Z]/.test(before ?? after ?? '');
}
