import type { Row } from '../wire.js';

/** The browser's own stylesheet treats these alike wherever tags and attributes are alike. */
const PLAIN_TAG =
  /^(div|span|p|a|button|label|[uod]l|li|d[td]|h[1-6]|section|article|header|footer|nav|aside|main|form|figure|figcaption|blockquote|table|t[rdh]|t(head|body|foot)|strong|em|b|i|small|code|pre|time|svg|g|path)$/;
const NO_BEARING_ON_STYLE = /^(id|title|d|data-.*|aria-.*)$/;

/** The tag and the attributes that bear on style. Undefined where the browser's own stylesheet looks further. */
export function likenessOf(element: Element, ignored?: string): string | undefined {
  let likeness = element.localName;
  if (!PLAIN_TAG.test(likeness)) return undefined;
  for (const name of element.getAttributeNames()) {
    if (name === 'popover' || name === 'dir') return undefined;
    if (name === ignored || NO_BEARING_ON_STYLE.test(name)) continue;
    likeness += `\0${name}=${name === 'href' ? '' : element.getAttribute(name)}`;
  }
  return likeness;
}

/**
 * Large pages repeat themselves. Elements of one lineage, which is the same tags, attributes and styles all the way
 * up, have one style unless a selector singles them out, so only the first of them is read.
 */
export class Twins {
  #lineages = new Map<string, number>();
  #loners = 0;
  #firsts = new Map<number, Row>();
  #singledOut: Set<Element> | undefined;

  /** Starts a walk. Without knowing who is singled out, every element is read. */
  begin(singledOut: Set<Element> | undefined): void {
    this.#singledOut = singledOut;
    this.#firsts.clear();
  }

  lineageOf(element: Element, parentLineage: number, parentStyle: number | undefined): number {
    const likeness = this.#singledOut && likenessOf(element);
    if (likeness === undefined) return this.#loner();
    const key = `${parentLineage} ${parentStyle} ${likeness}`;
    // 0 is the lineage of what is above the root.
    const lineage = this.#lineages.get(key) ?? this.#lineages.size + 1;
    this.#lineages.set(key, lineage);
    return lineage;
  }

  twinOf(element: Element, lineage: number): Row | undefined {
    return this.#singledOut?.has(element) ? undefined : this.#firsts.get(lineage);
  }

  remember(element: Element, lineage: number, row: Row): void {
    if (this.#singledOut?.has(element) === false) this.#firsts.set(lineage, row);
  }

  #loner(): number {
    return --this.#loners;
  }
}
