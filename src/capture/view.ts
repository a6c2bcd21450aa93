import type { Box, Markup, PageElement, View } from '../model/capture.js';
import type { ComputedStyle } from '../model/style.js';
import { markPainted } from './painted.js';
import { FIRST_EDGE, type Row, type StyleSample, unpackRows, unpackStyles, type Walk } from './wire.js';

const FIRST_LINE = FIRST_EDGE + 4;
/** An array that is pushed to gets room for 17 items, so the many empty ones are this one. Never add to it. */
const NONE: never[] = [];

/** Turns what the probe sends into trees of elements. It keeps the tables that the walks of one check share. */
export class ViewDecoder {
  #markups: Markup[] = [];
  #styles: ComputedStyle[] = [];
  #rows: Row[] = [];

  decodeView(walk: Walk, width: number): View {
    this.#rows = unpackRows(walk.rows, this.#rows);
    this.#markups = this.#markups.concat(walk.newMarkups);
    this.#styles = unpackStyles(walk.newStyles, this.#styles);

    const elements: PageElement[] = [];
    for (const row of this.#rows) elements.push(this.#decodeRow(row, elements[row[1]]));
    const reach = markPainted(elements, this.#rows, walk);
    const root = (elements[walk.rootRow] ?? elements.at(-1)) as PageElement;
    const { layoutWidth, scrollWidth, scrollHeight, rightToLeft, hasExclusions, panes, transparent } = walk;
    const page = { layoutWidth, scrollWidth, scrollHeight, rightToLeft, hasExclusions, panes, transparent };
    return { width, ...page, ...reach, root, elements };
  }

  decodeStyles(json: string): ComputedStyle[] {
    const sample: StyleSample = JSON.parse(json);
    this.#styles = unpackStyles(sample.newStyles, this.#styles);
    return sample.styles.map((index) => this.#styles[index] as ComputedStyle);
  }

  #decodeRow(row: Row, parent: PageElement | undefined): PageElement {
    const { 0: id, 2: siblingGroup, 3: markup, 4: style, 5: text } = row;
    const own = this.#markups[markup] as Markup;
    const lines = row.length > FIRST_LINE ? linesIn(row) : NONE;
    const element: PageElement = {
      id,
      siblingGroup,
      parent,
      children: NONE,
      style: this.#styles[style] as ComputedStyle,
      box: boxAt(row, FIRST_EDGE),
      text,
      textWithin: 0,
      lines,
      painted: false,
      clipper: undefined,
      layer: undefined,
      // With every field there from the start, all elements have one shape, which makes every rule faster.
      tag: own.tag,
      pseudo: own.pseudo,
      role: own.role,
      type: own.type,
      named: own.named,
      classes: own.classes,
      slot: own.slot,
      variant: own.variant,
      size: own.size,
      writing: own.writing,
      svg: own.svg,
      ariaHidden: own.ariaHidden,
      link: own.link,
      focusable: own.focusable,
      focused: own.focused,
      disabled: own.disabled,
      selectable: own.selectable,
      invalid: own.invalid,
      revealed: own.revealed,
      inactive: own.inactive,
      dismissible: own.dismissible,
      aspect: own.aspect,
    } satisfies PageElement & Record<keyof Markup, unknown>;
    if (parent?.children === NONE) parent.children = [element];
    else parent?.children.push(element);
    return element;
  }
}

function linesIn(row: Row): Box[] {
  const lines = new Array<Box>((row.length - FIRST_LINE) / 4);
  for (let line = 0; line < lines.length; line++) lines[line] = boxAt(row, FIRST_LINE + line * 4);
  return lines;
}

function boxAt(row: Row, start: number): Box {
  const edge = (offset: number): number => (row[start + offset] ?? 0) / 10;
  return { left: edge(0), top: edge(1), right: edge(2), bottom: edge(3) };
}
