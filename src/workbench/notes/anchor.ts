import { z } from 'zod';

/** What tells an element from its like once its selector leads elsewhere. Texts are kept as hashes. */
export const anchor = z.object({
  tag: z.string(),
  text: z.number(),
  /** Its place among the elements with that tag and text, such as `2 of 3`. */
  rank: z.string(),
  /** The text beside it, and then the text beside the ancestor that holds both. */
  surroundings: z.array(z.number()),
});

type Anchor = z.infer<typeof anchor>;

export interface Place {
  selector: string;
  anchor?: Anchor;
}

/** Where an element is now, or undefined if it is gone. It runs in the page, so it stands alone. */
export function relocate(_: unknown, { selector, anchor: was }: Place): Required<Place> | undefined {
  const hashOf = (text: string): number => [...text].reduce((hash, one) => (hash * 31 + one.charCodeAt(0)) | 0, 0);
  const texts = new Map<Node, number>();
  /** Zero for a node that says nothing. */
  const textOf = (node: Node): number => {
    if (!(node instanceof Element)) return node instanceof Text ? hashOf(node.data.replace(/\s+/g, '')) : 0;
    if (!texts.has(node)) {
      const name = ['alt', 'aria-label', 'placeholder', 'src'].map((one) => node.getAttribute(one)).find(Boolean);
      texts.set(node, node.matches('head, script, style') ? 0 : textOfAll([...node.childNodes]) || hashOf(name ?? ''));
    }
    return texts.get(node) ?? 0;
  };
  const textOfAll = (nodes: Node[]): number => hashOf(nodes.map(textOf).filter(Boolean).join());
  const surroundingsOf = (element: Element): number[] => {
    const found: number[] = [];
    for (let step = element; step.parentElement && found.length < 2; step = step.parentElement) {
      const beside = textOfAll([...step.parentElement.childNodes].filter((one) => one !== step));
      if (beside) found.push(beside);
    }
    return found;
  };
  const withTag = (tag: string): Element[] => [...document.getElementsByTagName(tag)];
  const rankOf = (element: Element): string => {
    const twins = withTag(element.localName).filter((one) => textOf(one) === textOf(element));
    return `${twins.indexOf(element) + 1} of ${twins.length}`;
  };
  const pathOf = ({ localName, parentElement, previousElementSibling }: Element): string => {
    let position = 1;
    for (let step = previousElementSibling; step; step = step.previousElementSibling) position++;
    const isTop = !parentElement || localName === 'body';
    return isTop ? localName : `${pathOf(parentElement)} > ${CSS.escape(localName)}:nth-child(${position})`;
  };

  const selected = CSS.supports(`selector(${selector})`) ? document.querySelector(selector) : null;
  const likenessOf = (element: Element, { text, rank, surroundings }: Anchor): number => {
    const [near, far] = [0, 1].map((level) => surroundingsOf(element)[level] === surroundings[level]);
    const hasText = textOf(element) === text;
    const hasRank = hasText && rankOf(element) === rank;
    const isSelected = element === selected;
    const isPlausible = near || hasRank || (hasText && far) || (isSelected && !selector.includes(':nth-child'));
    return isPlausible ? 4 * [hasText, near, far].filter(Boolean).length + 2 * Number(hasRank) + Number(isSelected) : 0;
  };
  const likest = (old: Anchor): Element | undefined =>
    [...new Set([...withTag(old.tag), ...(selected ? [selected] : [])])]
      .map((one) => ({ one, likeness: likenessOf(one, old) }))
      .filter(({ likeness }) => likeness > 0)
      .sort((a, b) => b.likeness - a.likeness)[0]?.one;

  const element = was ? likest(was) : selected;
  if (!element) return undefined;
  const isStill = element === selected && document.querySelectorAll(selector).length === 1;
  return {
    selector: isStill ? selector : pathOf(element),
    anchor: {
      tag: element.localName,
      text: textOf(element),
      rank: rankOf(element),
      surroundings: surroundingsOf(element),
    },
  };
}
