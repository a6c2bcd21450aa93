import type { Node, Rule } from 'postcss';

// The look-behind passes over escaped class names such as `.md\:before\:underline`.
export const PSEUDO_ELEMENT = /(?<!\\)(::[\w-]+|:before|:after)(?![\w(-])/g;

/** The selectors of a rule, with those of the rules that it is nested in. */
export function selectorsOf(rule: Rule): string[] {
  const outer = ruleAround(rule);
  if (!outer) return rule.selectors;
  const parent = `:is(${selectorsOf(outer).join(', ')})`;
  return rule.selectors.map((own) => (own.includes('&') ? own.replace(/(?<!\\)&/g, () => parent) : `${parent} ${own}`));
}

export function ruleAround(node: Node): Rule | undefined {
  let outer = node.parent as Node | undefined;
  while (outer && outer.type !== 'rule') outer = outer.parent as Node | undefined;
  return outer as Rule | undefined;
}
