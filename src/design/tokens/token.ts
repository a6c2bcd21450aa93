import type { Location } from '../../model/location.js';
import { EXTENSION } from '../export/marks.js';
import type { Json } from '../read/css-value.js';
import { at, isGroup, keysOf, placeOf, put, type Values } from '../read/values.js';
import type { Statement } from '../statement.js';
import { slug } from '../words/pattern.js';

/** One token of any tool, with what it takes from its groups. Its value may still hold references and sums. */
export interface FileToken extends Pick<Statement, 'note' | 'mark' | 'theme' | 'source'> {
  keys: string[];
  /** What a reference calls it. */
  id: string;
  value: Json;
  type?: string;
  /** As it is written, for what only one tool has. */
  node: Values;
}

/** A group that takes its tokens from another, by `$extends` or `$ref`. */
export interface Extension {
  keys: string[];
  word: '$extends' | '$ref';
  target: string;
  source: Location;
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const text = at(value, ...keys);
  return typeof text === 'string' ? text : undefined;
}

/** DTCG has `$value`. Tokens Studio and Style Dictionary 3 have `value`, which may also be the name of a token. */
export function isToken(node: unknown): node is Values {
  if (!isGroup(node) || Array.isArray(node)) return false;
  if ('$value' in node || textAt(node, '$ref')?.includes('/$value')) return true;
  return 'value' in node && !holdsTokens(node.value);
}

export function holdsTokens(node: unknown): boolean {
  return isToken(node) || (!Array.isArray(node) && childrenOf(node).some(([, child]) => holdsTokens(child)));
}

export function childrenOf(node: unknown): [string, unknown][] {
  return keysOf(node).flatMap((key) => (key.startsWith('$') && key !== '$root' ? [] : [[key, at(node, key)]]));
}

export function idOf(keys: string[]): string {
  return keys.filter((key) => key !== '$root').join('.');
}

/** The tokens of a tree, in the order of their lines. */
export function flatten(tree: Values, fallback: Location): { tokens: FileToken[]; extensions: Extension[] } {
  const tokens: FileToken[] = [];
  const extensions: Extension[] = [];
  const visit = (node: unknown, keys: string[], outer: Pick<FileToken, 'type' | 'mark' | 'theme' | 'source'>): void => {
    if (!isGroup(node) || Array.isArray(node)) return;
    const deprecated = textAt(node, '$deprecated') ?? textAt(node, 'deprecated');
    const theme = textAt(node, '$extensions', EXTENSION, 'theme');
    const own = {
      type: textAt(node, '$type') ?? textAt(node, 'type') ?? outer.type,
      mark:
        deprecated === undefined ? outer.mark : deprecated === 'false' ? ('current' as const) : ('retired' as const),
      theme: theme === undefined ? outer.theme : slug(theme),
      source: outer.source,
    };
    if (isToken(node)) {
      const note = ['$description', 'description', 'comment', 'role', 'usage'].map((key) => textAt(node, key));
      const isGuess = textAt(node, '$extensions', EXTENSION, 'certain') === 'false';
      const mark = isGuess ? 'guessed' : own.mark;
      tokens.push({ ...own, keys, id: idOf(keys), value: valueIn(node), note: note.find(Boolean), mark, node });
    }
    for (const word of isToken(node) ? [] : (['$extends', '$ref'] as const)) {
      const target = textAt(node, word) ?? textAt(node, word, '$ref');
      if (target) extensions.push({ keys, word, target, source: placeOf(node, [word]) ?? own.source });
    }
    const children = childrenOf(node)
      // Some tools write tokens inside a token.
      .filter(([key, child]) => !isToken(node) || (!/^(value|original)$/.test(key) && isToken(child)))
      .map(([key, child]) => ({ key, child, source: placeOf(node, [key]) ?? own.source }));
    children.sort(({ source: a }, { source: b }) => (a.file === b.file ? a.line - b.line : 0));
    for (const { key, child, source } of children) visit(child, [...keys, key], { ...own, source });
  };
  visit(tree, [], { source: fallback });
  return { tokens, extensions };
}

function valueIn(token: Values): Json {
  const exact = textAt(token, '$extensions', EXTENSION, 'css');
  const withUnit = typeof token.value === 'string' && token.unit && { value: token.value, unit: token.unit };
  return (exact ?? token.$value ?? (withUnit || token.value) ?? { $ref: token.$ref }) as Json;
}

/** A copy of a tree with each token changed, or left out where `change` gives nothing. */
export function mapTokens(tree: unknown, change: (token: Values) => Values | undefined, keepsRest = false): Values {
  const copy: Values = {};
  for (const [key, child] of childrenOf(tree)) {
    const mapped = isToken(child)
      ? change(child)
      : holdsTokens(child)
        ? mapTokens(child, change, keepsRest)
        : keepsRest && child;
    if (mapped && (!isGroup(mapped) || keysOf(mapped).length > 0)) put(copy, key, mapped, placeOf(tree, [key]));
  }
  return copy;
}
