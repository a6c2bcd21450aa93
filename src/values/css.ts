import { type CssNode, parse } from 'css-tree/dist/csstree.esm';
import { remember } from './remember.js';

/** The top-level nodes of a CSS value, with positions, or undefined if it doesn't parse. */
export const parseValue = remember((css): CssNode[] | undefined => {
  try {
    const value = parse(css, { context: 'value', positions: true });
    return value.type === 'Value' ? value.children.toArray() : undefined;
  } catch {
    return undefined;
  }
});

export function textOf(node: CssNode, css: string): string {
  return css.slice(node.loc?.start.offset, node.loc?.end.offset);
}

export function splitAtCommas(nodes: CssNode[]): CssNode[][] {
  const groups: CssNode[][] = [[]];
  for (const node of nodes) {
    if (node.type === 'Operator' && node.value === ',') groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

/** `a b(c, d), e` gives `[['a', 'b(c, d)'], ['e']]`. */
export function splitLayers(css: string): string[][] {
  return splitAtCommas(parseValue(css) ?? []).map((nodes) => nodes.map((node) => textOf(node, css)));
}

/** The items of a comma-separated value. */
export function splitList(css: string): string[] {
  return splitLayers(css).map((words) => words.join(' '));
}

export type Sides = [string, string, string, string];

/** Top, right, bottom and left (or the four corners) of a value such as `8px 16px`. */
export const expandSides = remember((css): Sides | undefined => {
  const [top, right = top, bottom = top, left = right, extra] = splitLayers(css)[0] ?? [];
  return top && right && bottom && left && !extra ? [top, right, bottom, left] : undefined;
});

/** The shortest value that gives these four sides. */
export function collapseSides([top, right, bottom, left]: Sides): string {
  if (right !== left) return `${top} ${right} ${bottom} ${left}`;
  if (top !== bottom) return `${top} ${right} ${bottom}`;
  return top === right ? top : `${top} ${right}`;
}
