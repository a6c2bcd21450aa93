import type { PageElement, StateStyles, View } from '../model/capture.js';
import { groupBy } from '../model/collections.js';
import type { State } from '../model/design.js';
import type { Session } from './session.js';
import type { SheetFacts } from './sheet-facts.js';

/** A button that is being pressed is under the pointer too. */
export const PSEUDO_CLASSES: Record<State, string[]> = {
  hover: ['hover'],
  focus: ['focus', 'focus-visible', 'focus-within'],
  active: ['hover', 'active'],
};

/** Forces each state on one element of every kind that a stylesheet gives it to, and reads the outcome. */
export class StateSampler {
  readonly styles = new Map<number, StateStyles>();
  #seen = new Set<number>();

  constructor(
    private readonly session: Session,
    private readonly stateful: SheetFacts['stateful'],
  ) {}

  /** Samples the elements that no earlier view showed. The page must still be at the view's width. */
  async sample(view: View): Promise<void> {
    const unseen = view.elements.filter(({ id, painted, disabled }) => painted && !disabled && !this.#seen.has(id));
    if (unseen.length === 0) return;
    for (const { id } of unseen) this.#seen.add(id);
    const kinds = [...groupBy(unseen, ({ kinship }) => kinship).values()].flatMap((kin) => [
      ...groupBy(kin, ({ style }) => style).values(),
    ]);
    const ids = kinds.map(([first]) => first.id);

    for (const state of ['hover', 'focus', 'active'] as const) {
      const selectors = [...new Set(this.stateful[state])];
      const matched =
        selectors.length === 0
          ? []
          : await this.session.remote.ask(
              (probe, given: { ids: number[]; selectors: string[] }) => probe.matching(given.ids, given.selectors),
              { ids, selectors },
            );
      const involved = new Set(matched);
      // The browser's own focus ring is in no stylesheet of the page.
      await this.#read(
        state,
        kinds.filter(([first]) => involved.has(first.id) || (state === 'focus' && first.focusable)),
      );
    }
  }

  async #read(state: State, kinds: [PageElement, ...PageElement[]][]): Promise<void> {
    if (kinds.length === 0) return;
    const ids = kinds.map(([first]) => first.id);
    const styles = await this.session.devtools?.forcing(ids, PSEUDO_CLASSES[state], () => this.session.stylesOf(ids));
    for (const [index, kind] of kinds.entries()) {
      for (const { id, style } of kind)
        this.styles.set(id, { ...this.styles.get(id), resting: style, [state]: styles?.[index] });
    }
  }
}
