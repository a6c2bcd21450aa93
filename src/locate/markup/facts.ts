import type { Session } from '../../capture/session.js';

/** What tells an element from others in the source. */
export interface ElementFacts {
  tag: string;
  classes: string[];
  /** The start of the first text in it. */
  text: string;
  style: string;
  /** The class attributes of its nearest ancestors. */
  around: string[];
}

/** An element, or its ancestor `depth` levels up, or from there the nearest one with the class `having`. */
export interface ElementRef {
  id: number;
  depth: number;
  having?: string;
}

export async function readFacts(elements: ElementRef[], { remote }: Session): Promise<ElementFacts[]> {
  const answer = await remote.ask((probe, json: string) => {
    const lineOf = (element: Element | null): Element[] => {
      if (!element) return [];
      const host = element.parentNode instanceof ShadowRoot ? element.parentNode.host : null;
      return [element, ...lineOf(element.assignedSlot ?? element.parentElement ?? host)];
    };
    const factsOf = ({ id, depth, having }: ElementRef): ElementFacts => {
      const line = lineOf(probe.element(id)).slice(depth);
      const start = having ? line.findIndex(({ classList }) => classList.contains(having)) : 0;
      const [element = document.documentElement, ...ancestors] = line.slice(Math.max(0, start));
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      let text = '';
      while (!text && texts.nextNode()) text = texts.currentNode.textContent?.trim() ?? '';
      return {
        tag: element.localName,
        classes: [...element.classList],
        text: text.replace(/\s+/g, ' ').slice(0, 30),
        style: element.getAttribute('style') ?? '',
        around: ancestors.flatMap((one) => one.getAttribute('class') || []).slice(0, 3),
      };
    };
    return JSON.stringify((JSON.parse(json) as ElementRef[]).map(factsOf));
  }, JSON.stringify(elements));
  return JSON.parse(answer);
}
