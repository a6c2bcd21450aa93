import { parseValue } from './css.js';

const KEYWORDS = new Map([
  ['linear', [0, 0, 1, 1]],
  ['ease', [0.25, 0.1, 0.25, 1]],
  ['ease-in', [0.42, 0, 1, 1]],
  ['ease-out', [0, 0, 0.58, 1]],
  ['ease-in-out', [0.42, 0, 0.58, 1]],
]);

/** The four control values of a keyword or a `cubic-bezier()`. */
export function toBezier(css: string): number[] | undefined {
  const [node, extra] = parseValue(css.toLowerCase()) ?? [];
  if (extra) return undefined;
  if (node?.type === 'Identifier') return KEYWORDS.get(node.name);
  if (node?.type !== 'Function' || node.name !== 'cubic-bezier') return undefined;
  const numbers = node.children.toArray().flatMap((child) => (child.type === 'Number' ? [Number(child.value)] : []));
  return numbers.length === 4 ? numbers : undefined;
}

export function sameEasing(a: string, b: string): boolean {
  const [first, second] = [toBezier(a), toBezier(b)];
  if (first && second) return first.every((value, index) => Math.abs(value - (second[index] ?? 0)) <= 0.02);
  return a.replace(/\s/g, '') === b.replace(/\s/g, '');
}

/** People say "ease-out" of any curve that starts fast and ends slowly, and "ease-in" of its mirror image. */
export function isOfFamily(curve: string, keyword: string): boolean {
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = (curve.startsWith('cubic-bezier') && toBezier(curve)) || [];
  if (keyword === 'ease-out') return y1 >= x1 && y2 > x2 && y2 <= 1 && y1 <= 1;
  return keyword === 'ease-in' && y1 < x1 && y2 <= x2 && y1 >= 0;
}
