import type { Box, Markup, PageElement, View } from '../model/capture.js';
import type { ComputedStyle } from '../model/style.js';
import { markPainted } from './painted.js';
import type { Row, StyleSample, Walk } from './wire.js';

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

  #decodeRow([id, , kinship, markup, style, text, ...edges]: Row, parent: PageElement | undefined): PageElement {
    const boxAt = (start: number): Box => {
      const [left = 0, top = 0, right = 0, bottom = 0] = edges.slice(start, start + 4);
      return { left, top, right, bottom };
    };
    const lines: Box[] = [];
    for (let start = 4; start < edges.length; start += 4) lines.push(boxAt(start));
    const element: PageElement = {
      id,
      kinship,
      parent,
      children: [],
      style: this.#styles[style] as ComputedStyle,
      box: boxAt(0),
      text,
      textWithin: 0,
      lines,
      painted: false,
      ...(this.#markups[markup] as Markup),
    };
    parent?.children.push(element);
    return element;
  }
}
