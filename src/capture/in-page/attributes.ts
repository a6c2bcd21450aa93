import { groupBy, memoize } from '../../model/collections.js';
import { renderedParent } from './tree.js';

export interface Attribute {
  value: string;
  /** How many elements have the same value, and which of them this is. */
  twins: number;
  index: number;
}

/** Reads an attribute of an element, or of the ancestor `depth` levels up. */
export function attributeReader(): (element: Element, depth: number, name: string) => Attribute | null {
  const ownersOf = memoize((name: string) =>
    groupBy(document.querySelectorAll(`[${CSS.escape(name)}]`), (owner) => owner.getAttribute(name)),
  );
  return (element, depth, name) => {
    let owner: Element | null = element;
    for (let step = 0; owner && step < depth; step++) owner = renderedParent(owner);
    const value = owner?.getAttribute(name);
    if (!owner || !value) return null;
    const twins: Element[] = ownersOf(name).get(value) ?? [];
    return { value, twins: twins.length, index: twins.indexOf(owner) };
  };
}
