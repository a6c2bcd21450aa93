import type { CssNode } from 'css-tree';
import { parseValue, splitAtCommas } from './css.js';

/** What relative units are measured against. Without `viewportWidth`, a value in `vw` has no size. */
export interface LengthContext {
  viewportWidth?: number;
  fontSize?: number;
  rootFontSize?: number;
}

const DEFAULT_FONT_SIZE = 16;
const PLAIN_PIXELS = /^-?[\d.]+(e[-+]?\d+)?px$/;

/** Evaluates a length, with `calc()`, `clamp()`, `min()` and `max()`. Undefined for anything else. */
export function toPixels(css: string, context: LengthContext = {}): number | undefined {
  if (PLAIN_PIXELS.test(css)) return finite(Number.parseFloat(css));
  const [node, extra] = parseValue(css) ?? [];
  if (!node || extra || (node.type === 'Number' && Number(node.value) !== 0)) return undefined;
  return finite(evaluate(node, context));
}

export function formatPixels(pixels: number): string {
  return `${Number(pixels.toFixed(2))}px`;
}

function finite(value: number): number | undefined {
  return Number.isFinite(value) ? value : undefined;
}

function evaluate(node: CssNode, context: LengthContext): number {
  if (node.type === 'Number') return Number(node.value);
  if (node.type === 'Dimension') return Number(node.value) * pixelsPer(node.unit.toLowerCase(), context);
  if (node.type === 'Parentheses') return sum(node.children.toArray(), context);
  if (node.type !== 'Function') return Number.NaN;

  const values = splitAtCommas(node.children.toArray()).map((nodes) => sum(nodes, context));
  const [first = Number.NaN, second = Number.NaN, third = Number.NaN] = values;
  switch (node.name.toLowerCase()) {
    case 'calc':
      return first;
    case 'min':
      return Math.min(...values);
    case 'max':
      return Math.max(...values);
    case 'clamp':
      return Math.max(first, Math.min(second, third));
    default:
      return Number.NaN;
  }
}

function sum(nodes: CssNode[], context: LengthContext): number {
  const terms: number[] = [];
  let operator = '+';
  for (const node of nodes) {
    if (node.type === 'Operator') {
      operator = node.value.trim();
      continue;
    }
    const value = evaluate(node, context);
    if (operator === '*') terms.push((terms.pop() ?? Number.NaN) * value);
    else if (operator === '/') terms.push((terms.pop() ?? Number.NaN) / value);
    else terms.push(operator === '-' ? -value : value);
    operator = '+';
  }
  return terms.reduce((total, term) => total + term, 0);
}

function pixelsPer(unit: string, context: LengthContext): number {
  if (unit === 'px') return 1;
  if (unit === 'pt') return 4 / 3;
  if (unit === 'rem') return context.rootFontSize ?? DEFAULT_FONT_SIZE;
  if (unit === 'em') return context.fontSize ?? DEFAULT_FONT_SIZE;
  if (/^[sld]?v[wi]$/.test(unit)) return (context.viewportWidth ?? Number.NaN) / 100;
  return Number.NaN;
}
