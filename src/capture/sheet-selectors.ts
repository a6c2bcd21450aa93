import type { AtRule, Node, Rule } from 'postcss';
import type { SheetPosition } from '../model/capture.js';

// The look-behinds pass over escaped class names such as `.md\:before\:underline`.
export const PSEUDO_ELEMENT = /(?<!\\)(::[\w-]+|:before|:after)(?![\w(-])/g;
export const ANY_STATE = /(?<!\\):(hover|active|focus(?:-visible|-within)?)(?![\w-])/g;

const LITERAL = /\\.|"[^"]*"|'[^']*'/g;

/** The selectors of a rule, with those of the rules that it is nested in. None for a rule with a stray bracket. */
export function selectorsOf(rule: Rule): string[] {
  if (!isBalanced(rule.selector)) return [];
  const outer = ruleAround(rule);
  if (!outer) return rule.selectors;
  const parent = `:is(${selectorsOf(outer).join(', ')})`;
  return rule.selectors.map((own) => (own.includes('&') ? own.replace(/(?<!\\)&/g, () => parent) : `${parent} ${own}`));
}

/** The browser drops a rule that is not, and its selector would break any list that it is put in. */
function isBalanced(selector: string): boolean {
  let depth = 0;
  for (const [bracket] of selector.replace(LITERAL, '').matchAll(/[()[\]]/g)) {
    depth += '(['.includes(bracket) ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

export function ruleAround(node: Node): Rule | undefined {
  let outer = node.parent as Node | undefined;
  while (outer && outer.type !== 'rule') outer = outer.parent as Node | undefined;
  return outer as Rule | undefined;
}

export function atRulesAround(node: Node): AtRule[] {
  const rules: AtRule[] = [];
  for (let outer = node.parent as Node | undefined; outer; outer = outer.parent as Node | undefined) {
    if (outer.type === 'atrule') rules.push(outer as AtRule);
  }
  return rules;
}

export function positionOf(node: Node, sheet: string): SheetPosition {
  const { line = 1, column = 1 } = node.source?.start ?? {};
  return { sheet, line: line - 1, column: column - 1 };
}
