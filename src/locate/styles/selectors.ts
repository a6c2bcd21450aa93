import selectorParser, { type Root } from 'postcss-selector-parser';
import { memoizeWeakly } from '../../model/collections.js';
import { remember } from '../../values/remember.js';
import { stemOf } from './library.js';
import type { StyleFile } from './style-file.js';

/** What Vue, Svelte, Astro and Angular add to keep a component's styles to itself. */
const SCOPE_CLASS = /^(svelte-\w{5,8}|astro-\w{5,8}|s-[\w-]{12})$/;
const SCOPE_ATTRIBUTE = /^(data-v|data-astro-cid|_ngcontent)-/;
const WRAPPER = /^::?(v-)?(deep|global|local)$/;
const VITE_MODULE_CLASS = /^_(.+)_([a-z\d]{1,5})_\d+$/;
const MOST_SELECTORS = 200;

/** Undefined where it is no selector, as when Sass has yet to put a part in. */
function parseSelector(selector: string): Root | undefined {
  try {
    return selectorParser().astSync(selector);
  } catch {
    return undefined;
  }
}

/** The full selectors of a nested rule. */
export function nest(outer: string[], inner: string[]): string[] {
  if (outer.length === 0) return inner;
  const parts = inner.map((own) => splitAtParent(own.replaceAll('#{&}', '&')));
  const join = (parent: string, own: string[]): string => (own.length > 1 ? own.join(parent) : `${parent} ${own[0]}`);
  return outer.flatMap((parent) => parts.map((own) => join(parent, own))).slice(0, MOST_SELECTORS);
}

function splitAtParent(selector: string): string[] {
  const marks = [-1];
  parseSelector(selector)?.walkNesting(({ sourceIndex }) => void marks.push(sourceIndex));
  return marks.map((mark, index) => selector.slice(mark + 1, marks[index + 1]));
}

export const classesIn = remember((selector): string[] => classesOf(parseSelector(selector)));

function classesOf(root: Root | undefined): string[] {
  const names: string[] = [];
  root?.walkClasses(({ value }) => void names.push(value));
  return names;
}

/** A selector as its class names and the shape of the rest, in a form that minifiers and scoping leave alone. */
const unscoped = remember((selector): { shape: string; classes: string[] } => {
  const root = parseSelector(selector);
  if (!root) return { shape: selector, classes: [] };
  root.walkClasses((node) => void (SCOPE_CLASS.test(node.value) && node.remove()));
  root.walkAttributes((node) => {
    if (SCOPE_ATTRIBUTE.test(node.attribute)) node.remove();
    else if (node.value !== undefined) node.setValue(node.value, { quoteMark: '"' });
  });
  root.walkPseudos((node) => {
    if (node.value === ':where' && !node.nodes.join('')) node.remove();
    else if (WRAPPER.test(node.value)) {
      const descendant = node.value.endsWith('deep') ? [selectorParser.combinator({ value: ' ' })] : [];
      node.replaceWith(...descendant, ...(node.first?.nodes ?? []));
    } else node.value = node.value.replace(/^::(?=(before|after)$)/, ':');
  });
  const classes = classesOf(root);
  root.walkClasses((node) => void node.replaceWith(selectorParser.className({ value: '', spaces: node.spaces })));
  root.walkUniversals((node) => void (node.next() && node.next()?.type !== 'combinator' && node.remove()));
  root.walkCombinators((node) => void node.replaceWith(selectorParser.combinator({ value: ` ${node.value} ` })));
  return { shape: String(root).replace(/\s+/g, ' ').replaceAll(', ', ',').trim().toLowerCase(), classes };
});

export function shapeOf(selector: string): string {
  return unscoped(selector).shape;
}

export const isModule = memoizeWeakly(
  ({ file, text }: StyleFile): boolean => /\.module\.\w+$/.test(file) || /<style[^>]*\smodule/.test(text),
);

/** Whether two selectors of one shape name the same classes, given that CSS modules rename theirs. */
export function sameClasses(written: string, built: string, source: StyleFile): boolean {
  const renamed = unscoped(built).classes;
  return unscoped(written).classes.every((name, index) => {
    const other = renamed[index] ?? '';
    return name === other || (isModule(source) && isRenamed(name, other, stemOf(source.file)));
  });
}

/** The local names of those of `classes` that Vite took from the same module as the first one of `selector`. */
export function moduleMates(selector: string, classes: Set<string>): string[] {
  const hash = classesIn(selector)[0]?.match(VITE_MODULE_CLASS)?.[2];
  const parts = hash ? [...classes].map((name) => name.match(VITE_MODULE_CLASS) ?? []) : [];
  return [...new Set(parts.flatMap(([, local = '', own]) => (own === hash ? local : [])))];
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
