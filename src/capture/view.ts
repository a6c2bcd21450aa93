import type { Box, Markup, PageElement, View } from '../model/capture.js';
import type { ComputedStyle } from '../model/style.js';
import { markPainted } from './painted.js';
import type { Row, StyleSample, Walk } from './wire.js';

const FIRST_EDGE = 6;

/** Turns what the probe sends into trees of elements. It keeps the tables that the walks of one check share. */
export class ViewDecoder {
  #markups: Markup[] = [];
  #styles: ComputedStyle[] = [];

  decodeView(json: string, width: number): View {
    const walk: Walk = JSON.parse(json);
    this.#markups = this.#markups.concat(walk.newMarkups);
    this.#styles = this.#styles.concat(walk.newStyles);

    const elements: PageElement[] = [];
    for (const row of walk.rows) elements.push(this.#decodeRow(row, elements[row[1]]));
    const reach = markPainted(elements, walk);
    const root = (elements[walk.rootRow] ?? elements.at(-1)) as PageElement;
    const { layoutWidth, scrollWidth, scrollHeight, rightToLeft, hasExclusions, panes, transparent } = walk;
    const page = { layoutWidth, scrollWidth, scrollHeight, rightToLeft, hasExclusions, panes, transparent };
    return { width, ...page, ...reach, root, elements };
  }

  decodeStyles(json: string): ComputedStyle[] {
    const sample: StyleSample = JSON.parse(json);
    this.#styles = this.#styles.concat(sample.newStyles);
    return sample.styles.map((index) => this.#styles[index] as ComputedStyle);
  }

  #decodeRow(row: Row, parent: PageElement | undefined): PageElement {
    const [id, , siblingGroup, markup, style, text] = row;
    const own = this.#markups[markup] as Markup;
    const lines: Box[] = [];
    for (let start = FIRST_EDGE + 4; start < row.length; start += 4) lines.push(boxAt(row, start));
    const element: PageElement = {
      id,
      siblingGroup,
      parent,
      children: [],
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
    parent?.children.push(element);
    return element;
  }
}

function boxAt(row: Row, start: number): Box {
  const edge = (offset: number): number => (row[start + offset] ?? 0) / 10;
  return { left: edge(0), top: edge(1), right: edge(2), bottom: edge(3) };
}
