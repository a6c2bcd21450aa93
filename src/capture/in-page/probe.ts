import { memoize } from '../../model/collections.js';
import type { StyleSample, Walk } from '../wire.js';
import { Activity } from './activity.js';
import { attributeReader } from './attributes.js';
import {
  absentFamilies,
  declaredFamilies,
  failedFaces,
  readableStylesheets,
  readEnvironment,
  readVariables,
  shorthands,
  speaksOfFailure,
  stylesOfOverlays,
  wantedStylesheets,
} from './environment.js';
import { hasLayers, isSizedByScript, lacking } from './inquiries.js';
import { Motion } from './motion.js';
import { Pointer } from './pointer.js';
import { Registry } from './registry.js';
import { Restyled, type ToRead } from './restyled.js';
import { Scrolling } from './scrolling.js';
import { mounted, selectorsFor } from './selectors.js';
import { Styles } from './styles.js';
import { Theming } from './theming.js';
import { allRoots, DEV_OVERLAYS, renderedChildren, renderedParent } from './tree.js';
import { likenessOf } from './twins.js';
import { type Marks, Walker } from './walker.js';

/** All that Node asks of the page. It is bundled into one script, and lives there for one check. */
export class Probe {
  #root: Element = document.documentElement;
  #marks: Marks = { excluded: new Set(), named: new Map(), revealed: new Set() };
  #registry = new Registry();
  #styles = new Styles();
  pointer = new Pointer();
  #walker = new Walker(this.#registry, this.#styles, this.#marks, this.pointer);
  #overlays: Element[] = [];
  #focused = document.activeElement;
  restyled = new Restyled();
  #motion = new Motion();
  activity = new Activity(this.#motion);
  theming = new Theming();
  scrolling = new Scrolling(this.#marks.revealed);
  page = {
    readEnvironment,
    readVariables,
    failedFaces,
    declaredFamilies,
    absentFamilies,
    readableStylesheets,
    wantedStylesheets,
    stylesOfOverlays,
    shorthands,
    speaksOfFailure,
  };

  setRoot(root: Element): void {
    this.#root = root;
  }

  root(): Element {
    return this.#root;
  }

  exclude(elements: Element[]): void {
    for (const element of elements) this.#marks.excluded.add(element);
  }

  excluded(): Element[] {
    return [...this.#marks.excluded].filter((element) => element.isConnected);
  }

  name(elements: Element[], component: string): void {
    for (const element of elements) this.#marks.named.set(element, component);
  }

  isJudged = (element: Element): boolean => {
    let isInRoot = false;
    for (let step: Element | null = element; step; step = renderedParent(step)) {
      if (this.#marks.excluded.has(step)) return false;
      isInRoot ||= step === this.#root;
    }
    return isInRoot;
  };

  /** Returns false if the pointer wasn't on the page. */
  liftPointer(): boolean {
    const isLifted = this.pointer.lift();
    if (isLifted) this.activity.expectAnswer();
    return isLifted;
  }

  isSizedByScript(): boolean {
    return isSizedByScript(this.#root);
  }

  /** Those of `ids` that have a layer which a state could slide in behind their text. */
  withLayers(ids: number[]): number[] {
    return ids.filter((id) => hasLayers(this.#registry.get(id).element));
  }

  /** For each use of a variable, the ids of the elements that its rule applies to and that lack the variable. */
  lackingVariables(json: string): string {
    const uses: { selector: string; variable: string }[] = JSON.parse(json);
    const seen = (element: Element): number[] => (this.#registry.find(element) ? [this.idOf(element)] : []);
    return JSON.stringify(uses.map(({ selector, variable }) => lacking(selector, variable).flatMap(seen)));
  }

  countElements(): number {
    const count = (root: ParentNode): number => root.querySelectorAll('*').length;
    const shadows = this.#root === document.documentElement ? allRoots().slice(1) : [];
    return shadows.reduce((total, shadow) => total + count(shadow), count(this.#root));
  }

  /** Without scripts or scroll-driven animations, scrolling and waiting change nothing. */
  isStatic(): boolean {
    return document.scripts.length === 0 && !this.#motion.hasScrollDrivenAnimations();
  }

  /** One JSON string, because Playwright is several times slower at passing objects. */
  walk(isResizeAlone: boolean): string {
    const hasStoodStill = this.activity.hasStoodStill();
    // The document's selectors don't reach into shadow roots.
    const toRead: ToRead = this.activity.hasShadowRoots() ? {} : this.restyled.toRead(isResizeAlone && hasStoodStill);
    if (!toRead.restyled) this.#overlays = [...document.querySelectorAll(DEV_OVERLAYS)];
    const walk = this.activity.holdStill(() => this.#walker.walk(this.#root, toRead, this.#overlays));
    return JSON.stringify({ ...walk, cascadeKey: toRead.cascadeKey } satisfies Walk);
  }

  sampleStyles(ids: number[]): string {
    const styles = this.activity.holdStill(() =>
      ids.map((id) => {
        const { element, pseudo } = this.#registry.get(id);
        return this.#styles.read(element, getComputedStyle(element, pseudo), pseudo !== undefined);
      }),
    );
    return JSON.stringify({ styles, newStyles: this.#styles.packUnsent() } satisfies StyleSample);
  }

  /** For each list of selectors, those of `ids` that match any. One that this browser doesn't know matches nothing. */
  matching(json: string): string {
    const { ids, selectors }: { ids: number[]; selectors: string[][] } = JSON.parse(json);
    const matchingAny = (any: string): number[] => ids.filter((id) => this.#registry.get(id).element.matches(any));
    return JSON.stringify(selectors.map((list) => matchingAny(`:is(${list.join(', ')})`)));
  }

  /** A key for each element. Those with one key have the same cascade, but for their own `style` attributes. */
  cascadeKeys(ids: number[]): string[] {
    const singling = this.activity.hasShadowRoots() ? '*' : this.restyled.singlingSelector();
    const keyOf = (element: Element, ignored?: string): string => {
      const likeness = likenessOf(element, ignored);
      return likeness === undefined || !element.parentElement || element.matches(singling)
        ? String(this.idOf(element))
        : `${keyOfAncestor(element.parentElement)}>${likeness}`;
    };
    const keyOfAncestor = memoize((ancestor: Element) => keyOf(ancestor));
    return ids.map((id) => keyOf(this.element(id), 'style'));
  }

  /** Those of `ids` that are one of these elements or within one. */
  idsWithin(elements: Element[], ids: number[]): number[] {
    const outer = new Set(elements);
    const isWithin = (element: Element | null): boolean =>
      element !== null && (outer.has(element) || isWithin(renderedParent(element)));
    return ids.filter((id) => isWithin(this.element(id)));
  }

  attributesOf(json: string): string {
    const questions: { id: number; depth: number; name: string }[] = JSON.parse(json);
    const read = attributeReader();
    return JSON.stringify(questions.map(({ id, depth, name }) => read(this.element(id), depth, name)));
  }

  /** Each element's own text, with its white space collapsed. */
  textsOf(json: string): string {
    const ids: number[] = JSON.parse(json);
    const texts = ids.map((id) =>
      renderedChildren(this.#registry.get(id).element).filter((node) => node instanceof Text),
    );
    return JSON.stringify(
      texts.map((nodes) =>
        nodes
          .map(({ data }) => data)
          .join(' ')
          .replace(/\s+/g, ' ')
          .trim(),
      ),
    );
  }

  idOf(element: Element): number {
    return this.#registry.idOf(element);
  }

  element(id: number): Element {
    return mounted(this.#registry.get(id).element, this.#registry);
  }

  selectorsFor(json: string): string {
    const groups: [number, ...number[]][] = JSON.parse(json);
    const elementOf = (id: number): Element => this.#registry.get(id).element;
    const elements = groups.map(([first, ...rest]): [Element, ...Element[]] => [
      elementOf(first),
      ...rest.map(elementOf),
    ]);
    return JSON.stringify(selectorsFor(elements, this.#registry));
  }

  restore(): void {
    this.pointer.putBack();
    this.theming.putBack();
    this.activity.stop();
    if (this.#focused instanceof HTMLElement && document.activeElement !== this.#focused) {
      this.#focused.focus({ preventScroll: true });
    }
    this.scrolling.restore();
  }
}
