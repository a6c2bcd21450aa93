import type { Markup } from '../../model/capture.js';
import { packRows, type Row, type Walk } from '../wire.js';
import { boxOfGenerated, shiftLines, tenths } from './boxes.js';
import { Interner } from './interner.js';
import { largeOnes, panesIn } from './large-boxes.js';
import { isDismissible, markupOf, textOfControl, writingOf } from './markup.js';
import type { Pointer } from './pointer.js';
import type { Registry } from './registry.js';
import type { ToRead } from './restyled.js';
import type { Styles } from './styles.js';
import { renderedChildren, renderedParent } from './tree.js';
import { Twins } from './twins.js';

export interface Marks {
  excluded: Set<Element>;
  named: Map<Element, string>;
  revealed: Set<Element>;
}

/** What was read of an element, apart from where it is. */
interface Reading {
  row: Row;
  lineage: number;
  texts: Text[];
  children: Element[];
  /** Those of its children, in their order. */
  within: (Reading | undefined)[];
  /** A pseudo-element's style holds its size, and a picture may change its file, so those are read at every width. */
  isReusable: boolean;
}

const SIBLING_GROUP = 2;
const STYLE = 4;
const NEVER_DRAWN = new Set(['head', 'defs', 'clipPath', 'mask', 'symbol', 'pattern', 'marker', 'br', 'wbr']);
const OPAQUE = new Set(['img', 'video', 'audio', 'canvas', 'iframe', 'object', 'input', 'select', 'textarea']);

/** Reads everything that is rendered under an element, in one synchronous pass. */
export class Walker {
  #markups = new Interner<Markup>();
  #siblingGroups = new Map<string, number>();
  #range = document.createRange();
  #rows: Row[] = [];
  #scroll = { x: 0, y: 0 };
  #last: { root: Element; reading?: Reading } | undefined;
  #toRead = new Set<Element>();
  #twins = new Twins();
  #leftOut = new Set<Element>();
  #transparent: Element[] = [];

  constructor(
    private readonly registry: Registry,
    private readonly styles: Styles,
    private readonly marks: Marks,
    private readonly pointer: Pointer,
  ) {}

  /** Given the elements that were restyled since the last walk, it reads only the boxes of the others. */
  walk(root: Element, { restyled, singledOut }: ToRead, overlays: Element[]): Walk {
    this.#leftOut = new Set([...this.marks.excluded, ...overlays]);
    this.#transparent = [];
    this.#twins.begin(singledOut);
    const earlierRows = this.#rows;
    this.#rows = [];
    this.#scroll = { x: scrollX, y: scrollY };
    const ancestors: Element[] = [];
    for (let above = renderedParent(root); above; above = renderedParent(above)) ancestors.unshift(above);
    // Every `rem` follows the root, and a Locator's content follows its ancestors.
    const mayReuse = restyled && ![document.documentElement, ...ancestors].some((above) => restyled.has(above));
    const earlier = mayReuse && this.#last?.root === root ? this.#last.reading : undefined;
    this.#toRead = new Set([...(restyled ?? []), ...this.marks.named.keys()]);
    for (const [row, ancestor] of ancestors.entries())
      this.#add(ancestor, row - 1, getComputedStyle(ancestor), markupOf(ancestor));
    this.#last = { root, reading: this.#visit(root, earlier, ancestors.length - 1, 0, false) };
    // Even a page that hides itself has a root, which is then seen as blank.
    if (this.#rows.length === 0) this.#add(root, -1, getComputedStyle(root), markupOf(root));

    const scroller = document.scrollingElement ?? document.documentElement;
    return {
      layoutWidth: scroller.clientWidth,
      scrollWidth: scroller.scrollWidth,
      scrollHeight: scroller.scrollHeight,
      scroll: this.#scroll,
      viewportHeight: innerHeight,
      rightToLeft: getComputedStyle(document.body ?? scroller).direction === 'rtl',
      hasExclusions: this.marks.excluded.size > 0,
      panes: panesIn(this.#rows, this.styles.values, this.registry),
      transparent: largeOnes(this.#transparent, this.registry),
      rootRow: ancestors.length,
      rows: packRows(this.#rows, earlierRows),
      newMarkups: this.#markups.takeUnsent(),
      newStyles: this.styles.packUnsent(),
    };
  }

  #visit(
    element: Element,
    earlier: Reading | undefined,
    parentRow: number,
    parentLineage: number,
    hasParentChanged: boolean,
  ): Reading | undefined {
    if (this.#leftOut.size > 0 && this.#leftOut.has(element)) return undefined;
    const row = this.#rows.length;
    const isRestyled = this.#toRead.size > 0 && this.#toRead.has(element);
    const earlierStyle = earlier?.row[STYLE];
    const isSame = earlier?.isReusable && !hasParentChanged && !isRestyled;
    const reading =
      (isSame && this.#remeasure(element, parentRow, earlier)) || this.#read(element, parentRow, parentLineage);
    if (!reading) return undefined;
    // The children of `display: contents` are laid out by what is above it.
    const hasChanged = isRestyled || reading.row[STYLE] !== earlierStyle || (hasParentChanged && !reading.isReusable);
    const { children, within, lineage } = reading;
    for (let index = 0; index < children.length; index++)
      within[index] = this.#visit(children[index] as Element, earlier?.within[index], row, lineage, hasChanged);
    return reading;
  }

  #remeasure(element: Element, parentRow: number, earlier: Reading): Reading | undefined {
    const box = element.getBoundingClientRect();
    // A popover closes with no change to the DOM.
    if (box.width === 0 && !element.checkVisibility()) return undefined;
    const old = earlier.row;
    const { x, y } = this.#scroll;
    const row: Row = [
      old[0],
      parentRow,
      old[2],
      old[3],
      old[4],
      old[5],
      tenths(box.left + x),
      tenths(box.top + y),
      tenths(box.right + x),
      tenths(box.bottom + y),
    ];
    // Lines are slow to measure. In a box of the same size they have only moved with it, unless a float pushes them.
    const mayShift = earlier.children.length === 0 && !this.styles.hasSeenFloat;
    if (!(mayShift && shiftLines(earlier.row, row))) this.#pushLines(row, earlier.texts);
    this.#rows.push(row);
    earlier.row = row;
    return earlier;
  }

  #read(element: Element, parentRow: number, parentLineage: number): Reading | undefined {
    if (NEVER_DRAWN.has(element.localName)) return undefined;
    const computed = getComputedStyle(element);
    const revealed = this.marks.revealed.has(element);
    const lineage = this.#twins.lineageOf(element, parentLineage, this.#rows[parentRow]?.[STYLE]);
    const twin = this.#twins.twinOf(element, lineage);
    const { display, opacity, position } = (twin && this.styles.values[twin[STYLE]]) ?? computed;
    const isContents = display === 'contents';
    if (!(isContents || element.checkVisibility())) return undefined;
    if (opacity === '0' && !revealed) return void this.#transparent.push(element);

    const children = OPAQUE.has(element.localName) ? [] : renderedChildren(element);
    const texts = children.filter((node): node is Text => node instanceof Text && /\S/.test(node.data));
    const text = textOfControl(element) ?? texts.map((node) => node.data.trim()).join(' ');
    const markup = markupOf(element);
    markup.named = this.marks.named.get(element) ?? markup.named;
    if (revealed) markup.revealed = true;
    if (position === 'fixed' && isDismissible(element)) markup.dismissible = true;
    if (markup.focusable && this.pointer.ignores(element, computed)) markup.disabled = true;
    const row = this.#add(element, parentRow, computed, markup, text, texts, undefined, twin);

    if (!twin) {
      const hasParts = this.#addParts(element, row, computed, markup);
      // A transform is given in pixels, even where it was written as a share of the element's size.
      if (!hasParts && computed.transform === 'none') this.#twins.remember(element, lineage, this.#rows[row] as Row);
    }
    return {
      row: this.#rows[row] as Row,
      lineage,
      texts,
      children: children.filter((child) => child instanceof Element),
      within: [],
      isReusable: this.#rows.length === row + 1 && !isContents && markup.tag !== 'img',
    };
  }

  /** Adds what is drawn for an element and is no element itself. Returns whether it may have any. */
  #addParts(element: Element, row: number, computed: CSSStyleDeclaration, { tag, svg }: Markup): boolean {
    if (svg) this.#addGradientStops(element, row, computed);
    else if (!OPAQUE.has(tag)) {
      const hasBefore = this.#addGenerated(element, row, '::before');
      return this.#addGenerated(element, row, '::after') || hasBefore;
    } else if (element.matches(':placeholder-shown')) {
      const pseudo = '::placeholder';
      this.#add(element, row, getComputedStyle(element, pseudo), { tag, pseudo }, 'placeholder');
    }
    return this.#rows.length > row + 1;
  }

  #addGenerated(element: Element, row: number, pseudo: '::before' | '::after'): boolean {
    const computed = getComputedStyle(element, pseudo);
    const { content } = computed;
    if (content === 'none' || content === 'normal' || computed.display === 'none' || computed.opacity === '0')
      return false;
    const text = content.startsWith('url(') ? '' : content.replace(/^"|"$|" \/ ".*/g, '').trim();
    const isFlat = computed.display === 'inline' || (computed.width === '0px' && computed.borderWidth === '0px');
    if (text || !isFlat)
      this.#add(
        element,
        row,
        computed,
        { tag: element.localName, pseudo },
        text,
        [],
        boxOfGenerated(element, computed),
      );
    return true;
  }

  /** A gradient's stops are drawn where the shape that refers to them is. */
  #addGradientStops(shape: Element, row: number, computed: CSSStyleDeclaration): void {
    for (const paint of [computed.fill, computed.stroke]) {
      const id = /^url\("?#([^")]+)/.exec(paint)?.[1];
      const gradient = id ? (shape.getRootNode() as Document).getElementById(id) : null;
      for (const stop of gradient?.querySelectorAll('stop') ?? []) {
        this.#add(stop, row, getComputedStyle(stop), markupOf(stop), '', [], shape.getBoundingClientRect());
      }
    }
  }

  #add(
    element: Element,
    parentRow: number,
    computed: CSSStyleDeclaration,
    markup: Markup,
    text = '',
    texts: Text[] = [],
    box = element.getBoundingClientRect(),
    twin?: Row,
  ): number {
    const style = twin?.[STYLE] ?? this.styles.read(element, computed, markup.pseudo !== undefined);
    if (text) markup.writing = writingOf(text, this.styles.values[style]?.['font-family'] ?? '');
    const row: Row = [
      this.registry.idOf(element, markup.pseudo),
      parentRow,
      twin?.[SIBLING_GROUP] ?? this.#siblingGroupOf(element, parentRow, markup),
      this.#markups.indexOf(JSON.stringify(markup), () => markup),
      style,
      text.length,
    ];
    this.#pushEdges(row, box);
    this.#pushLines(row, texts);
    return this.#rows.push(row) - 1;
  }

  #pushLines(row: Row, texts: Text[]): void {
    for (const node of texts) {
      this.#range.selectNodeContents(node);
      for (const line of this.#range.getClientRects()) if (line.width > 0) this.#pushEdges(row, line);
    }
  }

  #siblingGroupOf(element: Element, parentRow: number, { tag, pseudo }: Markup): number {
    const attributes = ['class', 'style', 'type', 'fill', 'stroke', 'stop-color'].map((name) =>
      element.getAttribute(name),
    );
    const key = [this.#rows[parentRow]?.[SIBLING_GROUP], tag, pseudo, ...attributes].join('|');
    if (!this.#siblingGroups.has(key)) this.#siblingGroups.set(key, this.#siblingGroups.size);
    return this.#siblingGroups.get(key) ?? 0;
  }

  #pushEdges(row: Row, { left, top, right, bottom }: DOMRect): void {
    const { x, y } = this.#scroll;
    row.push(tenths(left + x), tenths(top + y), tenths(right + x), tenths(bottom + y));
  }
}
