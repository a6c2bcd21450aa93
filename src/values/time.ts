import { parseValue } from './css.js';

export function toMilliseconds(css: string): number | undefined {
  const [node, extra] = parseValue(css) ?? [];
  if (node?.type !== 'Dimension' || extra) return undefined;
  const unit = node.unit.toLowerCase();
  if (unit === 'ms') return Number(node.value);
  return unit === 's' ? Number(node.value) * 1000 : undefined;
}

export function formatMilliseconds(milliseconds: number): string {
  return `${Math.round(milliseconds)}ms`;
}
