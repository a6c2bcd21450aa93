import type { Capture, PageElement, View } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import { heightOf, widthOf } from '../../values/box.js';
import { pixelsOf } from './appearances.js';

const MOST_PROMINENCE = 300;

export const elementsById = memoizeWeakly(
  ({ elements }: View) => new Map(elements.map((element) => [element.id, element])),
);

export function viewAt({ views }: Capture, width: number): View {
  return views.find((view) => view.width === width) as View;
}

export function* ancestorsOf(element: PageElement): Generator<PageElement> {
  for (let above = element.parent; above; above = above.parent) yield above;
}

/** The element itself or its nearest ancestor that passes `test`. */
export function closest(
  element: PageElement | undefined,
  test: (element: PageElement) => boolean,
): PageElement | undefined {
  let candidate = element;
  while (candidate && !test(candidate)) candidate = candidate.parent;
  return candidate;
}

export function contains(outer: PageElement, inner: PageElement): boolean {
  return closest(inner, (element) => element === outer) !== undefined;
}

/** The element and all within it, in document order. */
export function subtreeOf(element: PageElement): PageElement[] {
  const all: PageElement[] = [];
  const visit = (current: PageElement): void => {
    all.push(current);
    current.children.forEach(visit);
  };
  visit(element);
  return all;
}

/** The children that have a box of their own, looking through `display: contents`. */
export function boxesIn(element: PageElement): PageElement[] {
  const boxes: PageElement[] = [];
  for (const child of element.children) {
    if (child.style.display === 'contents') boxes.push(...boxesIn(child));
    else if (child.painted && !child.pseudo) boxes.push(child);
  }
  return boxes;
}

export function hasWords(element: PageElement): boolean {
  return element.text > 0 && element.writing === 'words';
}

/** The element whose style most of this element's words have. */
export function wordsIn(element: PageElement): PageElement | undefined {
  if (hasWords(element)) return element;
  const texts = element.textWithin > 0 ? subtreeOf(element).filter((inner) => hasWords(inner) && !inner.pseudo) : [];
  return texts.sort((a, b) => b.text - a.text)[0];
}

export function headingLevelOf({ tag, pseudo }: PageElement): number | undefined {
  return !pseudo && /^h[1-6]$/.test(tag) ? Number(tag[1]) : undefined;
}

export function isDisabled(element: PageElement): boolean {
  return closest(element, ({ disabled }) => disabled === true) !== undefined;
}

/** In something that is hidden from screen readers, inert or busy. */
export function isAside(element: PageElement): boolean {
  return closest(element, ({ ariaHidden, inactive }) => ariaHidden === true || inactive === true) !== undefined;
}

export function isPopup({ tag, role = '' }: PageElement): boolean {
  return tag === 'dialog' || ['menu', 'listbox', 'dialog', 'alertdialog'].includes(role);
}

export function isInCode(element: PageElement): boolean {
  return closest(element, ({ tag }) => /^(code|pre|kbd|samp)$/.test(tag)) !== undefined;
}

export function isOutOfFlow({ style }: PageElement): boolean {
  return style.position === 'absolute' || style.position === 'fixed';
}

export function isMedia({ tag, pseudo }: PageElement): boolean {
  return !pseudo && ['img', 'video', 'canvas', 'svg', 'iframe'].includes(tag);
}

export function isFormControl({ tag, pseudo }: PageElement): boolean {
  return !pseudo && ['button', 'input', 'select', 'textarea'].includes(tag);
}

/** The side of a square as large as the element, capped so that a backdrop doesn't outweigh what is on it. */
export function boxProminence({ box, pseudo }: PageElement): number {
  return pseudo ? 12 : Math.min(MOST_PROMINENCE, Math.sqrt(widthOf(box) * heightOf(box)));
}

/** The same for its own text. It is estimated from the font size, so the machine's fonts play no part. */
export function textProminence(element: PageElement): number {
  return Math.min(MOST_PROMINENCE, pixelsOf(element, 'font-size') * Math.sqrt(element.text / 2));
}

/** A few characters that are huge or hidden from screen readers, such as a numeral behind a card. */
export function isOrnament(element: PageElement): boolean {
  if (element.text <= 3 && pixelsOf(element, 'font-size') >= 120) return true;
  return closest(element, ({ ariaHidden, textWithin }) => ariaHidden === true && textWithin <= 12) !== undefined;
}
