import type { Node, ObjectProperty, TemplateLiteral } from '@babel/types';
import { COMPUTED } from './outline.js';

const BREAKPOINT = /^(base|x*s|sm|md|lg|\d?x+l|_light|_dark)$/;

export interface Leaf {
  node: Node;
  value: string | number;
}

export const startOf = (node: Node): number => node.start ?? 0;
export const endOf = (node: Node): number => node.end ?? 0;

/** The values that an expression may come to: each branch of a condition, and that of each breakpoint. */
export function leavesOf(node: Node | null | undefined): Leaf[] {
  switch (node?.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
      return [{ node, value: node.value }];
    case 'UnaryExpression':
      return node.operator === '-' && node.argument.type === 'NumericLiteral'
        ? [{ node, value: -node.argument.value }]
        : [];
    case 'TemplateLiteral':
      return [{ node, value: textOfTemplate(node) }];
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].flatMap(leavesOf);
    case 'LogicalExpression':
      return (node.operator === '&&' ? [node.right] : [node.left, node.right]).flatMap(leavesOf);
    case 'ArrayExpression':
      return node.elements.flatMap(leavesOf);
    case 'ObjectExpression':
      return isByBreakpoint(node) ? propertiesOf(node).flatMap(({ value }) => leavesOf(value)) : [];
    case 'ArrowFunctionExpression':
      return leavesOf(node.body);
    case 'JSXExpressionContainer':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return leavesOf(node.expression);
    case 'Identifier':
    case 'MemberExpression':
    case 'OptionalMemberExpression':
    case 'CallExpression':
    case 'BinaryExpression':
      return [{ node, value: COMPUTED }];
    default:
      return [];
  }
}

export function isByBreakpoint(node: Node): boolean {
  const keys = propertiesOf(node).map(keyOf);
  return keys.length > 0 && keys.every((key) => BREAKPOINT.test(key));
}

export function propertiesOf(node: Node): ObjectProperty[] {
  return node.type === 'ObjectExpression' ? node.properties.filter((one) => one.type === 'ObjectProperty') : [];
}

/** Empty for a key that is computed. */
export function keyOf({ key, computed }: ObjectProperty): string {
  if (key.type === 'StringLiteral' || key.type === 'NumericLiteral') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : '';
}

/** The names in a callee, from the left: `styled`, `Button` and `attrs` for `styled(Button).attrs({…})`. */
export function namesIn(node: Node | undefined): string[] {
  if (node?.type === 'Identifier') return [node.name];
  if (node?.type === 'StringLiteral') return [node.value];
  if (node?.type === 'MemberExpression') return [node.object, node.property].flatMap(namesIn);
  return node?.type === 'CallExpression' ? [node.callee, node.arguments[0]].flatMap(namesIn) : [];
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((value): value is Node => typeof value?.type === 'string');
}

function textOfTemplate({ quasis }: TemplateLiteral): string {
  return quasis.map(({ value }) => value.cooked ?? value.raw).join(COMPUTED);
}
