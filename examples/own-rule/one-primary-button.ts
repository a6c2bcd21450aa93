import type { Plugin, PluginElement } from 'playwright-design-gate';

/** A dialog is a view of its own. Everything else belongs to the page. */
function viewOf(element: PluginElement): PluginElement {
  const isDialog = element.tag === 'dialog' || element.role === 'dialog';
  return isDialog || !element.parent ? element : viewOf(element.parent);
}

export const onePrimaryButton: Plugin = {
  id: 'one-primary-button',
  severity: 'major',
  *check(page) {
    const views = new Set<PluginElement>();
    for (const element of page.elements.filter(({ component }) => component === 'button-primary')) {
      const view = viewOf(element);
      if (views.has(view)) {
        yield { element, property: 'background-color', current: 'a second primary button', target: 'one to a view' };
      }
      views.add(view);
    }
  },
};
