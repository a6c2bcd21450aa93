/** What dev servers draw over a page. No visitor sees it. */
export const DEV_OVERLAYS = [
  'nextjs-portal, next-route-announcer, [data-nextjs-dev-overlay], #__next-build-watcher',
  'vite-error-overlay, vite-plugin-checker-error-overlay, astro-dev-toolbar, #svelte-inspector-host',
  '#nuxt-devtools-container, nuxt-devtools-inspect-panel, #__vue-devtools-container__, #vue-inspector-container',
  '#webpack-dev-server-client-overlay, #react-refresh-overlay, rsbuild-error-overlay, gatsby-fast-refresh',
  '.tsqd-parent-container, .TanStackRouterDevtools, vercel-live-feedback, #react-scan-root',
].join(', ');

/** The children that are rendered for `element`: its shadow tree's, or what its slot is given. */
export function renderedChildren(element: Element): Node[] {
  const children = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (children.length > 0) return children;
  // Several times faster than going through `childNodes`.
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function renderedParent(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** The document and every open shadow root in it. */
export function allRoots(root: Document | ShadowRoot = document): (Document | ShadowRoot)[] {
  const roots = [root];
  for (const element of root.querySelectorAll('*')) {
    if (element.shadowRoot && !element.closest(DEV_OVERLAYS)) roots.push(...allRoots(element.shadowRoot));
  }
  return roots;
}

export function allElements(): Element[] {
  return allRoots().flatMap((root) => [...root.querySelectorAll('*')]);
}
