import { z } from 'zod';
import type { Box, Capture, PageElement, View } from '../model/capture.js';
import { mapValues } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import { type ComputedStyle, LONGHANDS } from '../model/style.js';
import { packStyles, unpackStyles } from './wire.js';

const SCHEMA = 1;

const index = z.int().min(0);
const edges = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const links = { parent: index.optional(), clipper: index.optional(), layer: index.optional() };
const element = z.looseObject({ ...links, style: index, box: edges, lines: z.array(edges) });
const view = z.looseObject({ root: index, elements: z.array(element) });

/** It names only the fields that JSON can't hold as they are. All others pass through. */
const savedCapture = z.looseObject({
  /** The first is whole, and each other one has the values in which it differs from the first. */
  styles: z.array(z.record(z.string(), z.string())),
  views: z.array(view).min(1),
  reducedMotion: view.optional(),
  states: z.array(z.tuple([z.number(), z.record(z.string(), index)])).optional(),
  keyframes: z.array(z.tuple([z.string(), z.array(z.string())])),
});

/** A capture as JSON can hold it. Elements and styles refer to each other by index. */
export type SavedCapture = z.infer<typeof savedCapture> & { schema: typeof SCHEMA };

export function saveCapture({ views, reducedMotion, states, keyframes, ...plain }: Capture): SavedCapture {
  const styles = new Map<ComputedStyle, number>();
  const indexOf = (style: ComputedStyle): number => styles.get(style) ?? styles.set(style, styles.size).size - 1;
  const edgesOf = ({ left, top, right, bottom }: Box): z.infer<typeof edges> => [left, top, right, bottom];
  const saveView = ({ root, elements, ...rest }: View): z.infer<typeof view> => {
    const rows = new Map<PageElement | undefined, number>(elements.map((one, row) => [one, row]));
    const saved = elements.map(({ children, parent, clipper, layer, style, box, lines, ...own }) => ({
      ...own,
      ...mapValues({ parent, clipper, layer }, (other) => rows.get(other)),
      style: indexOf(style),
      box: edgesOf(box),
      lines: lines.map(edgesOf),
    }));
    return { ...rest, root: elements.indexOf(root), elements: saved };
  };
  const saved = {
    views: views.map(saveView),
    reducedMotion: reducedMotion && saveView(reducedMotion),
    states: states && [...states].map(([id, own]) => [id, mapValues({ ...own }, indexOf)]),
    keyframes: [...keyframes],
  };
  const all = [...styles.keys()];
  return { schema: SCHEMA, ...plain, ...saved, styles: packStyles(all, all[0]) } as SavedCapture;
}

/** Takes what `saveCapture` gave, also after a trip through JSON. */
export function restoreCapture(data: unknown): Capture {
  if ((data as SavedCapture | undefined)?.schema !== SCHEMA) refuse(`it is not in format ${SCHEMA}`);
  const parsed = savedCapture.safeParse(data);
  if (!parsed.success) refuse(`"${parsed.error.issues[0]?.path.join('.')}" is damaged`);
  const { schema, styles: changes, views, reducedMotion, states, keyframes, ...plain } = parsed.data;
  const lacking = LONGHANDS.find((name) => changes[0]?.[name] === undefined);
  if (lacking) refuse(`it lacks the property ${lacking}`);

  const styles = unpackStyles(changes, []);
  const at = <Item>(items: Item[], row: number): Item => items[row] ?? refuse('it refers to what it does not hold');
  const boxOf = ([left, top, right, bottom]: z.infer<typeof edges>): Box => ({ left, top, right, bottom });
  const restoreView = ({ root, elements: rows, ...rest }: z.infer<typeof view>): View => {
    const elements: PageElement[] = [];
    for (const { parent, clipper, layer, style, box, lines, ...own } of rows) {
      const parts = { style: at(styles, style), box: boxOf(box), lines: lines.map(boxOf), children: [] };
      const one = { ...own, ...parts } as unknown as PageElement;
      // A parent is always an earlier row, and the others may be the element itself.
      if (parent !== undefined) one.parent = at(elements, parent);
      one.parent?.children.push(one);
      elements.push(one);
      if (clipper !== undefined) one.clipper = at(elements, clipper);
      if (layer !== undefined) one.layer = at(elements, layer);
    }
    return { ...rest, root: at(elements, root), elements } as View;
  };
  return {
    ...plain,
    views: views.map(restoreView),
    reducedMotion: reducedMotion && restoreView(reducedMotion),
    states: states && new Map(states.map(([id, own]) => [id, mapValues(own, (style) => at(styles, style))])),
    keyframes: new Map(keyframes),
  } as Capture;
}

function refuse(why: string): never {
  throw new InputError(`The saved capture can't be judged: ${why}. Capture the page again.`);
}
