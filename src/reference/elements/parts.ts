import { boxProminence, isMedia, subtreeOf, textProminence } from '../../criteria/scene/elements.js';
import { hasEdges, paintOf } from '../../criteria/scene/surfaces.js';
import { findCanvas } from '../../criteria/scene/theme.js';
import type { Box, PageElement, View } from '../../model/capture.js';
import { groupBy } from '../../model/collections.js';
import type { Longhand } from '../../model/style.js';
import { union } from '../../values/box.js';
import { type Color, parseColor } from '../../values/color.js';
import type { Copy, Reading } from './copy.js';

const FIELDS = ['input', 'select', 'textarea', 'progress', 'meter'];
const TEXT_LOOK: Longhand[] = ['color', 'font-family', 'font-size', 'font-weight', 'letter-spacing'];

/** Something that a person sees, whatever markup draws it. A `panel` is a fill or frame with parts in it. */
export interface Part {
  /** An `ornament` is a pseudo-element, whose place the browser doesn't tell. */
  kind: 'text' | 'picture' | 'field' | 'shape' | 'ornament' | 'panel';
  /** The element whose style it has. */
  element: PageElement;
  /** The element that holds all of it. */
  holder: PageElement;
  box: Box;
  copy: string;
  /** The copy without case or spaces. */
  key: string;
  prominence: number;
}

/** A page or a part of one, at one width, as what it paints. */
export interface Drawing {
  view: View;
  root: PageElement;
  blank: Color;
  reading: Reading;
  /** In document order, without the panels. */
  parts: Part[];
  panels: Part[];
}

export function draw(reading: Reading, view: View, root: PageElement): Drawing {
  const blank = parseColor(reading.capture.blankColor) as Color;
  const elements = subtreeOf(root).filter(({ painted }) => painted);
  const canvas = root.parent ? undefined : findCanvas(view, blank)?.element;
  const isSurface = (element: PageElement): boolean =>
    element !== canvas &&
    !(['html', 'body'].includes(element.tag) && !element.pseudo) &&
    (paintOf(element.style).borders.length > 0 || hasEdges(element, blank));

  const texts = elements.filter(({ text, pseudo, tag, svg }) => text > 0 && !pseudo && !svg && !FIELDS.includes(tag));
  const runs = groupBy(texts, (element) => holderOf(element, root, reading.copy, isSurface));
  const startingAt = new Map([...runs].map(([holder, run]) => [run[0], textPart(holder, run, reading.copy)]));

  const [parts, panels]: [Part[], Part[]] = [[], []];
  const filled = new Set<PageElement | undefined>();
  for (const element of elements.toReversed()) {
    const text = startingAt.get(element);
    const kind = kindOf(element);
    const count = parts.length;
    if (text) parts.push(text);
    if (kind) {
      const label = kind === 'ornament' ? '' : (reading.copy.get(element.id)?.flow[0] ?? '');
      const shows = kind !== 'ornament' || element.text > 0 || isSurface(element);
      if (shows) parts.push(partOf(kind, element, element.svg ? '' : String(label)));
    } else if (!element.svg && !element.pseudo && isSurface(element)) {
      if (filled.has(element) || element.textWithin > 0) panels.push(partOf('panel', element));
      else parts.push(partOf('shape', element));
    }
    for (let above = element.parent; parts.length > count && above && !filled.has(above); above = above.parent)
      filled.add(above);
  }
  return { view, root, blank, reading, parts: parts.reverse(), panels: panels.reverse() };
}

function kindOf(element: PageElement): Part['kind'] | undefined {
  if (element.pseudo) return element.pseudo === '::placeholder' ? undefined : 'ornament';
  if (element.parent?.svg) return undefined;
  return isMedia(element) ? 'picture' : FIELDS.includes(element.tag) ? 'field' : undefined;
}

export function partOf(kind: Part['kind'], element: PageElement, text = ''): Part {
  const copy = text.replace(/\s+/g, ' ').trim();
  return {
    kind,
    element,
    holder: element,
    box: element.box,
    copy,
    key: keyOf(copy),
    prominence: boxProminence(element),
  };
}

export function keyOf(copy: string): string {
  return copy.normalize('NFKC').toLowerCase().replace(/\s/g, '');
}

/** A span that looks like the text around it is part of that text. */
function holderOf(
  element: PageElement,
  root: PageElement,
  copy: Map<number, Copy>,
  isSurface: (element: PageElement) => boolean,
): PageElement {
  const flowsIn = (inner: PageElement, outer: PageElement): boolean =>
    /^(inline|contents)$/.test(inner.style.display) && !/flex|grid/.test(outer.style.display);
  const blendsIn = (inner: PageElement, outer: PageElement): boolean =>
    (flowsIn(inner, outer) || (outer.link === true && outer.text === 0 && outer.children.length === 1)) &&
    !inner.link &&
    !isSurface(inner) &&
    ['none', outer.style['text-decoration-line']].includes(inner.style['text-decoration-line']) &&
    TEXT_LOOK.every((property) => inner.style[property] === outer.style[property]) &&
    copy.get(inner.id)?.['font-style'] === copy.get(outer.id)?.['font-style'];
  let holder = element;
  while (holder !== root && holder.parent && blendsIn(holder, holder.parent)) holder = holder.parent;
  return holder;
}

function textPart(holder: PageElement, run: [PageElement, ...PageElement[]], copy: Map<number, Copy>): Part {
  const within = new Set<number>();
  for (const text of run)
    for (let inner: PageElement | undefined = text; inner && inner !== holder; inner = inner.parent)
      within.add(inner.id);
  const spell = (id: number): string =>
    (copy.get(id)?.flow ?? [])
      .map((item) => (typeof item === 'string' ? item : within.has(item) ? spell(item) : ' '))
      .join('');
  const lines = run.flatMap((text) => text.lines.map((line) => withLeading(line, text)));
  return {
    ...partOf('text', holder, spell(holder.id)),
    box: lines.length > 0 ? union(lines) : holder.box,
    prominence: Math.hypot(...run.slice(0, 1000).map(textProminence)),
  };
}

/** With its leading, a line keeps its distance from its neighbours when the font or the line height changes. */
function withLeading(line: Box, { style }: PageElement): Box {
  const height = Number.parseFloat(style['line-height']);
  const middle = (line.top + line.bottom) / 2;
  return height ? { ...line, top: middle - height / 2, bottom: middle + height / 2 } : line;
}
