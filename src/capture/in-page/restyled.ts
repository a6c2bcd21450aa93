import type { Restyling } from '../wire.js';

const FLUID = ['vw', 'vh', 'vmin', 'vmax', 'cq', 'var('];
/** No stylesheet speaks of these. A style attribute may also define a custom property for all that is below it. */
const FLUID_ATTRIBUTES = [
  '[fill*="var("], [stroke*="var("], [stop-color*="var("]',
  ...FLUID.map((text) => `[style*="${text}" i], [style*="${text}" i][style*="--"] *`),
];

/** Knows which elements a change of width has restyled, so that the others need not be read again. */
export class Restyled {
  #restyling: Restyling | undefined;
  #matched = new Map<string, boolean>();
  #focused: Element | null = null;

  learn(restyling: Restyling): void {
    this.#restyling = { ...restyling };
    for (const { media } of document.styleSheets) if (media.length > 0) this.#restyling[media.mediaText] = ['*'];
    this.#matched.clear();
  }

  /** Undefined if it may be any of them. */
  sinceLastAsked(): Set<Element> | undefined {
    const selectors = [...FLUID_ATTRIBUTES];
    for (const [query, subjects] of Object.entries(this.#restyling ?? {})) {
      const { matches } = matchMedia(query);
      if (query === '' || this.#matched.get(query) !== matches) selectors.push(subjects.join(', '));
      this.#matched.set(query, matches);
    }
    const hasLostFocus = this.#focused !== document.activeElement;
    this.#focused = document.activeElement;
    if (!this.#restyling || hasLostFocus) return undefined;
    const animated = document.getAnimations().flatMap(({ effect }) => (effect as KeyframeEffect | null)?.target ?? []);
    return new Set([...document.querySelectorAll(`:is(${selectors.join(', ')})`), ...animated]);
  }
}
