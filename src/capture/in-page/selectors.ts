import { memoize } from '../../model/collections.js';
import type { Registry } from './registry.js';

const PLAIN_NAME = /^[a-z_][\w-]*$/i;
/** From React's `useId` or a library's counter. Another load of the page, or a move to it by a link, has others. */
const GENERATED_ID = /_[rR]_\w*_|^(radix|headlessui|base-ui|react-aria|mui)[-\d]/;
const MOST_ANCESTORS = 3;
const MOST_IN_A_LIST = 3;

/**
 * For each group, a short selector that matches its first element, and no element that was seen outside the group.
 * Where that leaves some of the group out, it is a list, which goes on with those in the order of the page.
 */
export function selectorsFor(groups: [Element, ...Element[]][], registry: Registry): string[] {
  // The gaps of one element try the same selectors.
  const seenIn = memoize((root: Document | ShadowRoot) =>
    memoize((selector: string) => [...root.querySelectorAll(selector)].filter((match) => registry.find(match))),
  );
  const pathOf = memoize((element: Element) => uniquePath(element, element.getRootNode() as Document | ShadowRoot));
  const selectorFor = (elements: [Element, ...Element[]]): string => {
    const [first] = elements;
    if (!first.isConnected) return pathOfUnmounted(first, registry);
    const root = first.getRootNode() as Document | ShadowRoot;
    const group = new Set(elements);
    const fits = (selector: string): boolean => seenIn(root)(selector).every((match) => group.has(match));
    const selector = candidatesFor(first, elements.length === 1).find(fits) ?? pathOf(first);
    // Playwright's CSS selectors reach into open shadow roots.
    return root instanceof ShadowRoot ? `${selectorFor([root.host])} ${selector}` : selector;
  };
  const listFor = (elements: [Element, ...Element[]]): string => {
    const list = [selectorFor(elements)];
    if (!elements.every((element) => element.getRootNode() === document)) return list.join();
    let rest = elements.toSorted((a, b) => registry.idOf(a) - registry.idOf(b));
    while (list.length < MOST_IN_A_LIST) {
      const covered = new Set(seenIn(document)(list.at(-1) ?? ''));
      rest = rest.filter((element) => !covered.has(element));
      if (!rest[0]) break;
      list.push(selectorFor([rest[0], ...elements]));
    }
    return list.join(', ');
  };
  return groups.map(listFor);
}

/** The element itself or, if a resize has replaced it, the one that now stands in its place. */
export function mounted(element: Element, registry: Registry): Element {
  return element.isConnected ? element : (document.querySelector(pathOfUnmounted(element, registry)) ?? element);
}

function candidatesFor(element: Element, isAlone: boolean): string[] {
  const own = describe(element, isAlone);
  const candidates = [own];
  let chain = own;
  let ancestor = element.parentElement;
  for (let depth = 0; ancestor && depth < MOST_ANCESTORS; depth++, ancestor = ancestor.parentElement) {
    chain = `${describe(ancestor, true)} > ${chain}`;
    candidates.push(`${describe(ancestor, true)} ${own}`, chain);
  }
  return candidates;
}

function describe(element: Element, mayUseId: boolean): string {
  if (mayUseId && PLAIN_NAME.test(element.id) && !GENERATED_ID.test(element.id)) return `#${element.id}`;
  const classes = [...element.classList].filter((name) => PLAIN_NAME.test(name)).slice(0, 2);
  return [CSS.escape(element.localName), ...classes].join('.');
}

export function uniquePath(element: Element, root: Document | ShadowRoot): string {
  let path = '';
  for (let step: Element | null = element; step; step = step.parentElement) {
    const own = describe(step, true);
    const siblings = [...(step.parentNode?.children ?? [])];
    const hasTwin = siblings.some((sibling) => sibling !== step && sibling.matches(own));
    path = `${own}${hasTwin ? `:nth-child(${siblings.indexOf(step) + 1})` : ''}${path && ` > ${path}`}`;
    if (root.querySelectorAll(path).length === 1) break;
  }
  return path;
}

function pathOfUnmounted(element: Element, registry: Registry): string {
  const parent = registry.find(element)?.parent;
  const own = describe(element, true);
  if (!parent) return own;
  return `${parent.isConnected ? describe(parent, true) : pathOfUnmounted(parent, registry)} > ${own}`;
}
