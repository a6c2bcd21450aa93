import type { Markup } from '../../model/capture.js';
import { memoize } from '../../model/collections.js';

interface Entry {
  element: Element;
  pseudo?: Markup['pseudo'];
  /** Kept so that an element can still be described after a resize has unmounted it. */
  parent: Element | null;
}

/** Gives each element and pseudo-element a number that Node can refer to it by. */
export class Registry {
  #entries: Entry[] = [];
  #ids = new Map<Element, number>();
  #idsOfPseudos = memoize((_pseudo: string) => new Map<Element, number>());

  idOf(element: Element, pseudo?: Markup['pseudo']): number {
    const ids = pseudo ? this.#idsOfPseudos(pseudo) : this.#ids;
    let id = ids.get(element);
    if (id === undefined) {
      id = this.#entries.push({ element, pseudo, parent: element.parentElement }) - 1;
      ids.set(element, id);
    }
    return id;
  }

  get(id: number): Entry {
    const entry = this.#entries[id];
    if (!entry) throw new Error(`No element has the id ${id}.`);
    return entry;
  }

  find(element: Element): Entry | undefined {
    return this.#entries[this.#ids.get(element) ?? -1];
  }
}
