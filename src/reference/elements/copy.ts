import type { Session } from '../../capture/session.js';
import type { Box, Capture } from '../../model/capture.js';

/** What only a comparison of two pages needs to know of an element. */
export interface Copy {
  /** Its text nodes and the ids of its children, in order. For a picture or a field, its label. */
  flow: (string | number)[];
  'text-transform': string;
  'font-style': string;
  'text-align': string;
}

/** What `exclude` left out, as it was at one width. */
interface Exclusions {
  width: number;
  boxes: Box[];
  text: string;
}

export interface Reading {
  capture: Capture;
  /** By element id. */
  copy: Map<number, Copy>;
  excluded: Exclusions;
}

export async function readCopy(session: Session, { views }: Capture): Promise<Omit<Reading, 'capture'>> {
  const ids = new Set<number>();
  for (const { elements } of views)
    for (const { id, textWithin, tag, pseudo } of elements)
      if (!pseudo && (textWithin > 0 || tag === 'img')) ids.add(id);

  const json = await session.remote.ask(
    (probe, given: string) => {
      const flowOf = (element: Element): Copy['flow'] => {
        if (element instanceof HTMLImageElement) return [element.alt];
        if (element instanceof HTMLSelectElement) return [element.selectedOptions[0]?.text ?? ''];
        // What has been typed into a field is the user's, and may be a password.
        if (element.matches('input, textarea'))
          return [
            element.getAttribute(
              element.matches('[type=submit], [type=button], [type=reset]') ? 'value' : 'placeholder',
            ) ?? '',
          ];
        const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
        const nodes = assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
        return nodes.map((node) =>
          node instanceof Text ? node.data : node instanceof Element ? probe.idOf(node) : '',
        );
      };
      const read = (id: number): [number, Copy] => {
        const element = probe.element(id);
        const { textTransform, fontStyle, textAlign } = getComputedStyle(element);
        return [
          id,
          { flow: flowOf(element), 'text-transform': textTransform, 'font-style': fontStyle, 'text-align': textAlign },
        ];
      };
      return JSON.stringify((JSON.parse(given) as number[]).map(read));
    },
    JSON.stringify([...ids]),
  );
  return { copy: new Map(JSON.parse(json)), excluded: await readExclusions(session) };
}

export async function readExclusions({ remote, target }: Session): Promise<Exclusions> {
  const excluded = await remote.ask((probe) => ({
    width: innerWidth,
    text: probe
      .excluded()
      .map(({ textContent }) => textContent)
      .join(' '),
    boxes: probe.excluded().map((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return { left: left + scrollX, top: top + scrollY, right: right + scrollX, bottom: bottom + scrollY };
    }),
  }));
  return { ...excluded, width: target.page.viewportSize()?.width ?? excluded.width };
}
