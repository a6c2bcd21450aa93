import { dirname, resolve } from 'node:path';
import type { LogEntry, ResolverSourceNormalized } from '@terrazzo/parser';
import { InputError } from '../../model/errors.js';
import type { DesignFile } from '../file.js';
import type { Json } from '../read/css-value.js';
import { at, isGroup, keysOf, merged, placeOf, put, type Values } from '../read/values.js';
import type { Warning } from '../statement.js';
import type { Documents } from './document.js';
import { Refusal, terrazzo } from './terrazzo.js';
import { type Extension, type FileToken, idOf, textAt } from './token.js';

const LONGEST_CHAIN = 20;

/** The keys that `#/color/sea` or `{color.sea}` leads along. */
function keysAlong(pointer: string): string[] {
  if (pointer.startsWith('{')) return pointer.slice(1, -1).split('.');
  const steps = pointer
    .replace(/^[^#]*#?/, '')
    .split('/')
    .slice(1);
  return steps.map((step) => step.replaceAll('%20', ' ').replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** What a `$ref` names in another file. Nothing is fetched. */
export function follow(ref: string, from: DesignFile, documents: Documents): { file: DesignFile; value: unknown } {
  if (/^[a-z]{2,}:|^\/\//i.test(ref))
    throw new InputError(`"${ref}" is not fetched. Save it in the project, and refer to that file.`);
  const [name = ''] = ref.split('#');
  const folder = from.path ? dirname(from.path) : (from.root ?? '.');
  const { file, values } = name
    ? documents.open(resolve(folder, name.replaceAll('%20', ' ')), from)
    : { file: from, values: documents.valuesOf(from) };
  const value = at(values, ...keysAlong(ref));
  if (value === undefined) throw new InputError(`"${ref}" is referred to, but not defined.`);
  return { file, value };
}

/** A tree with what it takes from other files put in. Its own `#/…` references wait until all files are merged. */
export function withOtherFiles(node: unknown, file: DesignFile, documents: Documents, chain: string[] = []): unknown {
  if (!isGroup(node)) return node;
  const ref = textAt(node, '$ref');
  const isFollowed = ref !== undefined && (chain.length > 0 || !ref.startsWith('#'));
  const copy = Array.isArray(node) ? [] : {};
  for (const key of keysOf(node).filter((one) => one !== '$ref' || !isFollowed))
    put(
      copy,
      key,
      key === '$extensions' ? node[key] : withOtherFiles(node[key], file, documents, chain),
      placeOf(node, [key]),
    );
  if (!isFollowed) return copy;
  try {
    const step = `${file.name} ${ref}`;
    if (chain.includes(step) || chain.length > LONGEST_CHAIN) throw new InputError(`"${ref}" leads back to itself.`);
    const target = follow(ref, file, documents);
    const value = withOtherFiles(target.value, target.file, documents, [...chain, step]);
    return isGroup(value) && !Array.isArray(value) ? merged([value, copy]) : value;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    documents.warnings.push({ message: error.message, source: placeOf(node, ['$ref']) });
    return null;
  }
}

/** Has Terrazzo follow each `$ref` and `$extends`. One that leads nowhere is a warning, and the rest is kept. */
export async function expand(tokens: FileToken[], extensions: Extension[], warnings: Warning[]): Promise<FileToken[]> {
  const users = tokens.flatMap(({ keys, value, source }) => refsIn(value).map((target) => ({ keys, target, source })));
  const links = [...extensions, ...users];
  if (links.length === 0) return tokens;
  // Terrazzo's time grows with the square of the tokens, so it gets only the groups that take part.
  const involved = new Set(links.flatMap(({ keys, target }) => [keys[0], keysAlong(target)[0]]));
  const isInvolved = ({ keys }: FileToken): boolean => involved.has(keys[0]) || involved.has(undefined);
  const broken = new Set<(typeof links)[number]>();
  const leaveOut = (faulty: typeof links, fault: string): void => {
    for (const link of faulty) {
      broken.add(link);
      warnings.push({ message: `"${link.target}" ${fault}.`, source: link.source });
    }
  };
  leaveOut(
    links.filter(({ keys, target }) => keysAlong(target).every((key, index) => key === keys[index])),
    'leads back to itself',
  );

  for (;;) {
    const lost = new Set([...broken].map(({ keys }) => keys));
    const sound = tokens.filter(({ keys }) => !lost.has(keys));
    try {
      const expanded = await expandOnce(
        sound.filter(isInvolved),
        extensions.filter((one) => !broken.has(one)),
      );
      return [...expanded, ...sound.filter((token) => !isInvolved(token))];
    } catch (error) {
      const entry = error instanceof Refusal ? error.entry : undefined;
      const left = links.filter((link) => !broken.has(link));
      if (left.length === 0) throw error;
      const named = left.filter(
        ({ target }) => entry?.node?.type === 'String' && spelled(target, entry) === entry.node.value,
      );
      const fault = /circular/i.test(entry?.message ?? '') ? 'leads back to itself' : 'is referred to, but not defined';
      if (named.length > 0) leaveOut(named, fault);
      else leaveOut(left, "can't be followed, because the file's references are tangled");
    }
  }
}

/** Types and aliases are kept from Terrazzo, which would stop at the first that is wrong, and turn a bad colour black. */
async function expandOnce(tokens: FileToken[], extensions: Extension[]): Promise<FileToken[]> {
  const tree: Values = {};
  const groupAt = (keys: string[]): Values =>
    keys.reduce((group, key) => {
      if (!isGroup(at(group, key))) put(group, key, {}, undefined);
      return group[key] as Values;
    }, tree);
  for (const [index, { keys, value }] of tokens.entries())
    Object.assign(groupAt(keys), { $value: replaced(value, /[{}]/g, { '{': '⟦', '}': '⟧' }), $index: index });
  for (const { keys, word, target } of extensions)
    groupAt(keys)[word] = word === '$extends' ? `{${keysAlong(target).join('.')}}` : target;

  // Its `parse` fails on a `$root` that follows another token of its group, and a resolver of one set doesn't.
  const { createResolver, options } = await terrazzo();
  const source = {
    resolutionOrder: [{ type: 'set', sources: [tree] }],
    _source: { filename: new URL('file:///tokens.json') },
  };
  const resolver = createResolver(source as ResolverSourceNormalized, { ...options, sources: [], orthogonal: true });
  return Object.values(resolver.apply({})).flatMap(({ id, originalValue }) => {
    const { $index, $value } = originalValue as unknown as { $index?: number; $value: Json };
    const token = tokens[$index ?? -1];
    if (!token) return [];
    const value = refsIn(token.value).length > 0 ? replaced($value, /[⟦⟧]/g, { '⟦': '{', '⟧': '}' }) : token.value;
    return { ...token, id, value, keys: id === idOf(token.keys) ? token.keys : id.split('.') };
  });
}

function spelled(target: string, { message }: LogEntry): string {
  return message.includes('$extends') ? `{${keysAlong(target).join('.')}}` : target;
}

function replaced(value: Json, pattern: RegExp, by: Record<string, string>): Json {
  const inText = (_key: string, part: unknown): unknown =>
    typeof part === 'string' ? part.replace(pattern, (mark) => by[mark] ?? mark) : part;
  return JSON.parse(JSON.stringify(value, inText));
}

function refsIn(value: unknown): string[] {
  const ref = textAt(value, '$ref');
  return ref === undefined ? keysOf(value).flatMap((key) => refsIn(at(value, key))) : [ref];
}
