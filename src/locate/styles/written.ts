import type { AtRule, ChildNode, Container, Declaration } from 'postcss';
import type { Call, Sass, Scope } from './sass.js';
import { nest } from './selectors.js';
import type { StyleFile } from './style-file.js';

/** A declaration or an `@apply` with all that is around it. One in a mixin comes once for each `@include`. */
export interface Written extends Scope {
  node: Declaration | AtRule;
  /** The file whose rule it ends up in. */
  owner: StyleFile;
  selectors: string[];
  conditions: string[];
  /** All that ends up in the same rule, itself included. */
  block: Written[];
}

type Context = Omit<Written, 'node' | 'owner'> & { content?: (inner: Context) => void };

const MAKES_NO_RULE = /^(mixin|function|font-face|property|page|(-\w+-)?keyframes)$/;
const DEEPEST_INCLUDE = 6;

/** Flattens nesting, mixins and `@extend`, as a build would. */
export function writtenIn(owner: StyleFile, sass: Sass): Written[] {
  const all: Written[] = [];

  const visitAll = (container: Container, context: Context): void => {
    for (const node of container.nodes ?? []) visit(node, context);
  };

  const visit = (node: ChildNode, context: Context): void => {
    const { source, calls, selectors, conditions, block } = context;
    const resolve = (text: string): string => (text.includes('$') ? sass.resolve(text, { source, node, calls }) : text);
    const inRule = (full: string[]): Context => ({ ...context, selectors: full, block: [] });
    const under = (condition: string): Context => ({ ...context, conditions: [...conditions, condition], block: [] });

    if (node.type === 'comment' || (node.type === 'decl' && node.prop.startsWith('$'))) return;
    if (node.type === 'rule') visitAll(node, inRule(nest(selectors, node.selectors.map(resolve))));
    else if (node.type === 'decl' || node.name === 'apply') {
      const written = { node, source, owner, calls, selectors, conditions, block };
      block.push(written);
      all.push(written);
    } else if (node.name === 'media' || node.name === 'container') visitAll(node, under(resolve(node.params)));
    else if (node.name === 'theme') visitAll(node, inRule([':root']));
    else if (node.name === 'utility') visitAll(node, inRule([`.${node.params}`]));
    else if (node.name === 'content') context.content?.(context);
    else if (node.name === 'include') include(node, context, under(`?${node.params}`));
    else if (node.name === 'extend') extend(node, context);
    else if (node.name === 'variant' || node.name === 'screen') visitAll(node, under(`?${node.params}`));
    else if (!MAKES_NO_RULE.test(node.name)) visitAll(node, context);
  };

  const extending = new Set<Container>();
  const extend = (rule: AtRule, context: Context): void => {
    for (const { source, node } of sass.extendedBy(rule, context.source)) {
      if (extending.has(node) || extending.size >= DEEPEST_INCLUDE) continue;
      extending.add(node);
      visitAll(node, { ...context, source, calls: [], block: [] });
      extending.delete(node);
    }
  };

  const include = (rule: AtRule, context: Context, ifUnknown: Context): void => {
    const { source, calls, content: outerContent } = context;
    const mixin = calls.length < DEEPEST_INCLUDE ? sass.mixinFor(rule, source) : undefined;
    if (!mixin) {
      visitAll(rule, ifUnknown);
      return;
    }
    const call: Call = { source, include: rule, mixin: mixin.node };
    const content = (inner: Context): void => visitAll(rule, { ...inner, source, calls, content: outerContent });
    visitAll(mixin.node, { ...context, source: mixin.source, calls: [...calls, call], content });
  };

  for (const root of owner.tree.type === 'document' ? owner.tree.nodes : [owner.tree]) {
    visitAll(root, { source: owner, calls: [], selectors: [], conditions: [], block: [] });
  }
  return all;
}
