import { isDisabled } from '../criteria/scene/elements.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { PageElement, View } from '../model/capture.js';
import { memoizeWeakly } from '../model/collections.js';
import type { PluginDesign, PluginElement, PluginPage } from '../model/plugin.js';
import type { ComputedStyle } from '../model/style.js';
import { suggest } from '../model/suggest.js';
import { heightOf, widthOf } from '../values/box.js';
import { alphaOf, deltaE, parseColor } from '../values/color.js';
import { toPixels } from '../values/length.js';

interface ShownPage {
  page: PluginPage;
  /** The captured element behind each one that a plugin sees. */
  originals: Map<unknown, PageElement>;
}

const frozenCopy = memoizeWeakly((style: ComputedStyle) => Object.freeze({ ...style }));

/** A copy, so that nothing a plugin does can change what another rule sees. */
export function pageFor({ root, width }: View, { instances }: Scene): ShownPage {
  const instancesById = new Map(instances.map((instance) => [instance.appearance.element.id, instance]));
  const originals = new Map<PluginElement, PageElement>();

  const show = (element: PageElement, parent?: PluginElement): PluginElement => {
    const { tag, role, box } = element;
    const { kind, variant, identity = 'unknown' } = instancesById.get(element.id) ?? {};
    const children: PluginElement[] = [];
    const shown: PluginElement = {
      tag,
      role,
      kind,
      component: element.named ?? (identity === 'unknown' || identity === 'variation' ? undefined : variant?.name),
      isDisabled: isDisabled(element),
      textLength: element.textWithin,
      box: { x: box.left, y: box.top, width: widthOf(box), height: heightOf(box) },
      style: frozenCopy(element.style),
      parent,
      children,
    };
    originals.set(shown, element);
    for (const child of shownIn(element)) children.push(show(child, shown));
    return shown;
  };
  return { page: { width, root: show(root), elements: [...originals.keys()] }, originals };
}

/** What shows within a wrapper that doesn't is taken for a child of the wrapper's parent. */
function shownIn({ children }: PageElement): PageElement[] {
  return children.flatMap((child) => (child.pseudo ? [] : child.painted ? child : shownIn(child)));
}

export function designFor({ design, rootFontSize }: Scene, { width }: View): PluginDesign {
  const isSame = (a: string, b: string): boolean => {
    const [one, other] = [a, b].map((css) => parseColor(css));
    if (one && other) return deltaE(one, other) < 1 && Math.abs(alphaOf(one) - alphaOf(other)) < 0.01;
    const [length, wanted] = [a, b].map((css) => toPixels(css, { rootFontSize, viewportWidth: width }));
    return length !== undefined && wanted !== undefined ? Math.abs(length - wanted) < 0.5 : a === b;
  };
  return {
    name: design.name,
    tokens: design.tokens.map(({ name, group, value }) => ({ name, group, value })),
    components: design.components.map(({ name, kind }) => ({ name, kind })),
    isToken(value, name) {
      const named = design.tokens.filter((token) => token.name === name);
      if (named.length > 0) return named.some((token) => isSame(value, token.value));
      const known = design.tokens.map((token) => token.name);
      throw new Error(`The design has no token "${name}". ${suggest(name, known)}`);
    },
  };
}
