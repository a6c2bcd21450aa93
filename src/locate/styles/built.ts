import type { Declaration, Rule } from 'postcss';
import parseTolerantly from 'postcss-safe-parser';
import { nest } from './selectors.js';
import { ancestorsOf, isAtRule } from './style-file.js';

/** A declaration as the browser has it, after whatever build made its stylesheet. */
export interface Built {
  node: Declaration;
  /** The selectors that match the element. A minifier merges rules, so the others may come from elsewhere. */
  selectors: string[];
  conditions: string[];
  siblings: Declaration[];
}

/** The declarations of a stylesheet by `line:column`, counted from 0. */
export function indexDeclarations(css: string): Map<string, Declaration> {
  const index = new Map<string, Declaration>();
  parseTolerantly(css, { map: false }).walkDecls((node) => {
    const { line = 1, column = 1 } = node.source?.start ?? {};
    index.set(`${line - 1}:${column - 1}`, node);
  });
  return index;
}

export function selectorsOf(css: string): string[] {
  const selectors: string[] = [];
  parseTolerantly(css, { map: false }).walkRules(({ selector }) => void selectors.push(selector));
  return selectors;
}

/** `matching` has the indexes of the selectors of its rule that match. */
export function describeBuilt(node: Declaration, matching?: number[]): Built {
  const around = ancestorsOf(node).reverse();
  const lists = around.filter((one): one is Rule => one.type === 'rule').map(({ selectors }) => selectors);
  const own = lists.pop() ?? [];
  const matched = own.filter((_, index) => matching?.includes(index));
  return {
    node,
    selectors: [...lists, matched.length > 0 ? matched : own].reduce(nest, []),
    conditions: around.flatMap((one) => (isAtRule(one, /^(media|container)$/) ? one.params : [])),
    siblings: node.parent?.nodes.filter((one): one is Declaration => one.type === 'decl' && one !== node) ?? [],
  };
}
