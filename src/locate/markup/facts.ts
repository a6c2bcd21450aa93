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
  /** In React, the keys and values of the props of the components that drew it, and then of each ancestor's. */
  props?: string[][];
}

/** An element, or its ancestor `depth` levels up, or from there the nearest one with the class `having`. */
export interface ElementRef {
  id: number;
  depth: number;
  having?: string;
  withProps?: boolean;
}

/** The part of React's record of a component that is read. It is there in production builds too. */
interface Fiber {
  type: unknown;
  memoizedProps: unknown;
  return: Fiber | null;
}

export async function readFacts(elements: ElementRef[], { remote }: Session): Promise<ElementFacts[]> {
  const distinct = [...new Set(elements.map((one) => JSON.stringify(one)))];
  const answer = await remote.ask((probe, json: string) => {
    const lineOf = (element: Element | null): Element[] => {
      if (!element) return [];
      const host = element.parentNode instanceof ShadowRoot ? element.parentNode.host : null;
      return [element, ...lineOf(element.assignedSlot ?? element.parentElement ?? host)];
    };
    const wordsIn = (value: unknown, depth: number): string[] => {
      if (typeof value === 'string' || typeof value === 'number') return [String(value).slice(0, 200)];
      if (typeof value !== 'object' || !value || depth > 4 || '$$typeof' in value || value instanceof Node) return [];
      return Object.entries(value)
        .slice(0, 60)
        .filter(([key]) => !/^(children|ref|theme|value|ownerState|className|classes)$/.test(key))
        .flatMap(([key, inner]) => (inner === undefined ? [] : [key, ...wordsIn(inner, depth + 1)]));
    };
    const propsOf = (element: Element): string[][] | undefined => {
      const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
      const levels: string[][] = [];
      for (
        let fiber: Fiber | null = key && Reflect.get(element, key);
        fiber && levels.length < 6;
        fiber = fiber.return
      ) {
        if (typeof fiber.type === 'string') levels.push([]);
        levels.at(-1)?.push(...wordsIn(fiber.memoizedProps, 0));
      }
      return key ? levels.map((words) => [...new Set(words)]) : undefined;
    };
    const factsOf = ({ id, depth, having, withProps }: ElementRef): ElementFacts => {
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
        props: withProps ? propsOf(element) : undefined,
      };
    };
    return JSON.stringify((JSON.parse(json) as ElementRef[]).map(factsOf));
  }, `[${distinct}]`);
  const facts = new Map((JSON.parse(answer) as ElementFacts[]).map((one, index) => [distinct[index], one]));
  return elements.flatMap((one) => facts.get(JSON.stringify(one)) ?? []);
}
