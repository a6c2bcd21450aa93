import { InputError, messageOf } from '../../model/errors.js';
import type { DesignFile } from '../file.js';
import { at, isGroup, keysOf, leavesOf, placeOf, type Values } from '../read/values.js';
import type { Documents } from './document.js';
import { follow, withOtherFiles } from './pointers.js';
import { always, type Step } from './steps.js';
import { Refusal, terrazzo } from './terrazzo.js';
import { textAt } from './token.js';

const PLACEHOLDER = 'tree-';

export function isResolver(values: Values): boolean {
  return Array.isArray(values.resolutionOrder);
}

/** Terrazzo checks the resolver and puts its sets and modifiers in order. The tokens stay here, with their lines. */
export async function stepsOfResolver(file: DesignFile, documents: Documents): Promise<Step[]> {
  const values = documents.valuesOf(file);
  const trees: Values[] = [];
  const standIn = (source: unknown): unknown => {
    const ref = textAt(source, '$ref');
    if (ref && /^#\/(sets|modifiers)\//.test(ref)) return source;
    try {
      const target = ref ? follow(ref, file, documents) : { file, value: source };
      const { $ref: _, ...beside } = ref ? (source as Values) : {};
      const own = [withOtherFiles(target.value, target.file, documents), beside].filter(isGroup);
      return Object.fromEntries(own.map((tree) => [PLACEHOLDER + (trees.push(tree) - 1), { $value: 0 }]));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      documents.warnings.push({ message: error.message, source: placeOf(source, ['$ref']) });
      return {};
    }
  };
  const outline = (node: unknown, key: string, parent: string): unknown => {
    if (Array.isArray(node))
      return node.map((item) => (key === 'sources' || parent === 'contexts' ? standIn(item) : outline(item, '', key)));
    if (!isGroup(node)) return node;
    const keys = keysOf(node).filter((one) => !/^\$(defs|extensions)$/.test(one));
    return Object.fromEntries(keys.map((inner) => [inner, outline(node[inner], inner, key)]));
  };
  const treesIn = (node: unknown): Values[] =>
    keysOf(node).flatMap((key) =>
      key.startsWith(PLACEHOLDER) ? [trees[Number(key.slice(PLACEHOLDER.length))] ?? {}] : treesIn(at(node, key)),
    );

  const { loadResolver, options } = await terrazzo();
  // Drafts of the format had other version numbers, and the same content.
  const src = JSON.stringify({ ...(outline(values, '', '') as Values), version: '2025.10' });
  const { resolver } = await loadResolver([{ filename: new URL('file:///resolver.json'), src }], options).catch(
    (error) => {
      const node = error instanceof Refusal ? error.entry.node : undefined;
      const culprit = leavesOf(values, []).find(({ value }) =>
        node?.type === 'String'
          ? value === node.value
          : String(value).startsWith('#/') && messageOf(error).includes(String(value)),
      );
      const line = placeOf(values, culprit?.keys ?? ['resolutionOrder'])?.line;
      throw new InputError(
        `${file.name}${culprit ? `:${line}` : ''}: invalid resolver (${messageOf(error).replace(/\.$/, '')}).`,
      );
    },
  );
  return (resolver?.source.resolutionOrder ?? []).map((item) => {
    if (item.type === 'set') return always(...treesIn(item.sources));
    const names = new Set([item.default ?? [], Object.keys(item.contexts)].flat());
    return new Map([...names].map((name) => [name, treesIn(item.contexts[name])]));
  });
}
