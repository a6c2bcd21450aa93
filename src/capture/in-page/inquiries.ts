const MOST_PARTS = 50;

/** Whether something is wider than the screen by a size in its markup, as a chart is until its script redraws it. */
export function isSizedByScript(root: Element): boolean {
  return [...root.querySelectorAll('[style*="width"], canvas[width], svg[width]')].some(
    (element) => element.getBoundingClientRect().right > innerWidth,
  );
}

/** Whether it holds a positioned element or pseudo-element, shown or not. */
export function hasLayers(element: Element): boolean {
  const isLifted = ({ position, content }: CSSStyleDeclaration): boolean =>
    position === 'absolute' && content !== 'none';
  return [element, ...[...element.querySelectorAll('*')].slice(0, MOST_PARTS)].some(
    (part) =>
      (part !== element && isLifted(getComputedStyle(part))) ||
      ['::before', '::after'].some((pseudo) => isLifted(getComputedStyle(part, pseudo))),
  );
}

/** The elements that match the selector and don't have the custom property. One with an empty value is still had. */
export function lacking(selector: string, variable: string): Element[] {
  return [...document.querySelectorAll(`:is(${selector})`)].filter(
    (element) => element.computedStyleMap?.().has(variable) === false,
  );
}
