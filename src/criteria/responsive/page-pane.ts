import type { PageElement, View } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import { heightOf, widthOf } from '../../values/box.js';
import { isPopup } from '../scene/elements.js';

/** Whether a visitor takes this element for the page: it fills most of the screen, and has much of the text. */
export function isThePage(element: PageElement, { screen, root }: View): boolean {
  if (element.tag === 'body' || element.tag === 'html') return true;
  return (
    widthOf(element.box) >= widthOf(screen) * 0.6 &&
    heightOf(element.box) >= heightOf(screen) * 0.6 &&
    element.textWithin >= root.textWithin / 2
  );
}

/** The panes that scroll in place of the document, as in an app shell. */
export function pagePanes(view: View): { element: PageElement; pane: View['panes'][number] }[] {
  if (view.panes.length === 0 || view.scrollHeight > heightOf(view.screen) * 1.1) return [];
  return view.panes.flatMap((pane) => {
    const element = view.elements.find(({ id }) => id === pane.id);
    return element?.painted && isThePage(element, view) ? { element, pane } : [];
  });
}

/** An open dialog, menu or loading screen keeps the page from scrolling on purpose. */
export const mayBeLocked = memoizeWeakly(({ elements, screen }: View) => {
  const isOverlay = ({ style, box }: PageElement): boolean =>
    style.position === 'fixed' && heightOf(box) >= heightOf(screen) * 0.8 && widthOf(box) >= widthOf(screen) / 2;
  return elements.some((element) => element.painted && !element.pseudo && (isPopup(element) || isOverlay(element)));
});
