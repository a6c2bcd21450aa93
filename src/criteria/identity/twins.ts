import type { PageElement } from '../../model/capture.js';

/** The same for elements that the same rules style, wherever they are. */
export function sortOf({ tag, classes, siblingGroup }: PageElement): string {
  return classes ? `${tag} ${classes}` : String(siblingGroup);
}

/** The same for the elements of one row or list: one sort, under parents that are alike. */
export function rowOf(element: PageElement): string {
  return `${element.parent?.siblingGroup} ${sortOf(element)}`;
}

/** Whether the element has no class but those that these selectors name, so that no modifier restyles it. */
export function hasOnlyClassesOf({ classes }: PageElement, selectors: string[]): boolean {
  const named = new Set(selectors.flatMap((selector) => selector.match(/(?<=\.)[\w-]+/g) ?? []));
  return classes?.split(/\s+/).every((name) => named.has(name)) ?? true;
}

/** Whether it stands among three or more of a family, most of them alike, as a tab or a filter does. */
export function isOneOfASet(element: PageElement): boolean {
  const familyOf = ({ tag, classes }: PageElement): string => `${tag} ${classes?.split(' ')[0]}`;
  const set = element.parent?.children.filter((other) => familyOf(other) === familyOf(element)) ?? [];
  return set.length >= 3 && new Set(set.map(sortOf)).size < set.length;
}
