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
    const scrollsSideways = markPainted(elements, walk);
    const root = (elements[walk.rootRow] ?? elements.at(-1)) as PageElement;
    const { layoutWidth, scrollWidth, rightToLeft, hasExclusions } = walk;
    return { width, layoutWidth, scrollWidth, scrollsSideways, rightToLeft, hasExclusions, root, elements };
  }

  decodeStyles(json: string): ComputedStyle[] {
    const sample: StyleSample = JSON.parse(json);
    this.#styles = this.#styles.concat(sample.newStyles);
    return sample.styles.map((index) => this.#styles[index] as ComputedStyle);
  }

  #decodeRow(row: Row, parent: PageElement | undefined): PageElement {
    const [id, , siblingGroup, markup, style, text] = row;
    const lines: Box[] = [];
    for (let start = FIRST_EDGE + 4; start < row.length; start += 4) lines.push(boxAt(row, start));
    // With every field there from the start, all elements have one shape, which makes every rule faster.
    const {
      tag,
      pseudo,
      role,
      type,
      named,
      classes,
      slot,
      variant,
      size,
      writing,
      svg,
      link,
      focusable,
      focused,
      disabled,
      selectable,
      invalid,
      revealed,
    } = this.#markups[markup] as Markup;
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
      tag,
      pseudo,
      role,
      type,
      named,
      classes,
      slot,
      variant,
      size,
      writing,
      svg,
      link,
      focusable,
      focused,
      disabled,
      selectable,
      invalid,
      revealed,
    };
    parent?.children.push(element);
    return element;
  }
}

function boxAt(row: Row, start: number): Box {
  const edge = (offset: number): number => (row[start + offset] ?? 0) / 10;
  return { left: edge(0), top: edge(1), right: edge(2), bottom: edge(3) };
}
