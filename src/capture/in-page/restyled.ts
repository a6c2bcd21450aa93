import type { Restyling } from '../wire.js';

const FLUID = ['vw', 'vh', 'vmin', 'vmax', 'cq', 'var('];
/** No stylesheet speaks of these. A style attribute may also define a custom property for all that is below it. */
const FLUID_ATTRIBUTES = [
  '[fill*="var("], [stroke*="var("], [stop-color*="var("]',
  ...FLUID.map((text) => `[style*="${text}" i], [style*="${text}" i][style*="--"] *`),
];
const SINGLED_OUT_ANYWAY = [':focus', '[style*="cq" i]'];

/** The elements whose style a walk has to read. Each is undefined where it may be any of them. */
export interface ToRead {
  /** Those that the new width has restyled, other than by inheritance. */
  restyled?: Set<Element>;
  /** Those whose style depends on more than their tags, classes and ancestry. */
  singledOut?: Set<Element>;
  /** It stays the same while the DOM and the stylesheets do, and the same media queries hold. */
  cascadeKey?: string;
}

/** Knows from the stylesheets which elements have to be read, so that the others need not be. */
export class Restyled {
  #restyling: Restyling | undefined;
  #matched = new Map<string, boolean>();
  #selected = new Map<string[], Element[]>();
  #focused: Element | null = null;
  #changes = 0;

  learn({ byQuery, singling }: Restyling): void {
    const ofWholeSheets = [...document.styleSheets].flatMap(({ media }) =>
      media.length > 0 ? [[media.mediaText, ['*']]] : [],
    );
    this.#restyling = {
      byQuery: { ...byQuery, '': [...(byQuery[''] ?? []), ...FLUID_ATTRIBUTES], ...Object.fromEntries(ofWholeSheets) },
      singling: [...singling, ...SINGLED_OUT_ANYWAY],
    };
  }

  /** `isResizeAlone` says that neither the DOM nor a stylesheet has changed since the last call. */
  toRead(isResizeAlone: boolean): ToRead {
    if (!this.#restyling) return {};
    const isSamePage = isResizeAlone && this.#focused === document.activeElement;
    this.#focused = document.activeElement;
    if (!isSamePage) {
      this.#selected.clear();
      this.#changes++;
    }

    const flipped = Object.entries(this.#restyling.byQuery).filter(([query]) => this.#hasFlipped(query));
    const animated = document.getAnimations().flatMap(({ effect }) => (effect as KeyframeEffect | null)?.target ?? []);
    const restyled = (): Element[] => flipped.flatMap(([, selectors]) => this.#select(selectors));
    return {
      restyled: isSamePage ? new Set([...restyled(), ...animated]) : undefined,
      singledOut: new Set([...this.#select(this.#restyling.singling), ...animated]),
      cascadeKey: `${this.#changes} ${[...this.#matched.values()]}`,
    };
  }

  /** Finds those whose rules may depend on more than their tags, classes and ancestry. */
  singlingSelector(): string {
    return `:is(${this.#restyling?.singling.join(', ') ?? '*'})`;
  }

  #hasFlipped(query: string): boolean {
    const before = this.#matched.get(query);
    const { matches } = matchMedia(query);
    this.#matched.set(query, matches);
    return query === '' || matches !== before;
  }

  #select(selectors: string[]): Element[] {
    const elements = this.#selected.get(selectors) ?? [...document.querySelectorAll(`:is(${selectors.join(', ')})`)];
    this.#selected.set(selectors, elements);
    return elements;
  }
}
