// Runs in the page, for the report's screenshots and for the workbench's preview.
import { renderedParent } from '../capture/in-page/tree.js';
import { intersect, type Rect } from './boxes.js';

/** The elements that the selectors of a gap's occurrences name. */
export function findElements(selectors: string[]): Element[] {
  return [...new Set(selectors.flatMap((selector) => find(document, selector)))];
}

/** A space in a selector may stand for the edge of a shadow root, as it does in a Locator. */
function find(scope: ParentNode, selector: string): Element[] {
  try {
    const direct = [...scope.querySelectorAll(selector)];
    if (direct.length > 0) return direct;
    return [...selector.matchAll(/(?<!>) (?!>)/g)].flatMap(({ index }) =>
      [...scope.querySelectorAll(selector.slice(0, index))].flatMap(({ shadowRoot }) =>
        shadowRoot ? find(shadowRoot, selector.slice(index + 1)) : [],
      ),
    );
  } catch {
    return [];
  }
}

/**
 * The part of an element that its panes let show, from the corner of the viewport. It may lie outside the viewport.
 * Undefined if the element is hidden, or scrolled out of a pane.
 */
export function visibleBox(element: Element): Rect | undefined {
  const isDrawn = { opacityProperty: true, visibilityProperty: true, contentVisibilityAuto: true };
  if (!element.checkVisibility(isDrawn)) return undefined;
  let box: Rect | undefined = element.getBoundingClientRect();
  for (let pane = containerOf(element); pane && box; pane = containerOf(pane)) box = intersect(box, windowOf(pane));
  return box && intersect(box, box);
}

/** Scrolls the page and every pane to the first of these elements that takes up room, and returns it. */
export function scrollToFirst(elements: Element[]): Element | undefined {
  const element = elements.find((one) => {
    const { width, height } = one.getBoundingClientRect();
    return width > 0 && height > 0 && one.checkVisibility({ visibilityProperty: true });
  });
  // The middle is clear of sticky bars, but of a tall element it is the top that says what it is.
  const isTall = (element?.getBoundingClientRect().height ?? 0) > innerHeight * 0.8;
  element?.scrollIntoView({ block: isTall ? 'start' : 'center', inline: 'nearest', behavior: 'instant' });
  return element;
}

/** The nearest ancestor that can clip an element. A positioned one escapes those below its containing block. */
function containerOf(element: Element): Element | null {
  if (element.matches(':modal, :popover-open')) return null;
  const { position } = getComputedStyle(element);
  let parent = renderedParent(element);
  while (parent && !holds(getComputedStyle(parent), position)) parent = renderedParent(parent);
  return parent;
}

function holds(style: CSSStyleDeclaration, position: string): boolean {
  if (position !== 'fixed' && (position !== 'absolute' || style.position !== 'static')) return true;
  const effects = [style.transform, style.translate, style.scale, style.rotate, style.perspective, style.filter];
  return effects.some((value) => value !== 'none') || /layout|paint|strict|content/.test(style.contain);
}

const FAR = 1e7;

/** The area in which an element shows its content. */
function windowOf(pane: Element): Rect {
  const { overflowX, overflowY, display } = getComputedStyle(pane);
  const root = document.documentElement;
  // The overflow of the root, or else of the body, is that of the viewport.
  const isViewport = pane === root || (pane === document.body && getComputedStyle(root).overflow === 'visible');
  const canClip = !isViewport && display !== 'inline' && display !== 'contents';
  const { x, y, width, height } = pane.getBoundingClientRect();
  return {
    ...(canClip && overflowX !== 'visible' ? { x, width } : { x: -FAR, width: 2 * FAR }),
    ...(canClip && overflowY !== 'visible' ? { y, height } : { y: -FAR, height: 2 * FAR }),
  };
}
