import type { PageElement, StateStyles, View } from '../model/capture.js';
import { groupBy } from '../model/collections.js';
import type { State } from '../model/design.js';
import type { Session } from './session.js';
import type { SheetFacts } from './sheet-facts.js';

const STATES = ['hover', 'focus', 'active'] as const;

/** A button that is being pressed is under the pointer too. */
export const PSEUDO_CLASSES: Record<State, string[]> = {
  hover: ['hover'],
  focus: ['focus', 'focus-visible', 'focus-within'],
  active: ['hover', 'active'],
};

/** Forces each state on one element of every kind that a stylesheet gives it to, and reads the outcome. */
export class StateSampler {
  readonly styles = new Map<number, StateStyles>();
  readonly layered: number[] = [];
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
    const kinds = [...groupBy(unseen, ({ siblingGroup }) => siblingGroup).values()].flatMap((group) => [
      ...groupBy(group, ({ style }) => style).values(),
    ]);
    const ids = kinds.map(([first]) => first.id);

    const selectors = STATES.map((state) => [...new Set(this.stateful[state])]);
    const matches: number[][] = JSON.parse(
      await this.session.remote.ask((probe, json: string) => probe.matching(json), JSON.stringify({ ids, selectors })),
    );
    for (const [index, state] of STATES.entries()) {
      const involved = new Set(matches[index]);
      // The browser's own focus ring is in no stylesheet of the page.
      await this.#read(
        state,
        kinds.filter(([first]) => involved.has(first.id) || (state === 'focus' && first.focusable)),
      );
    }
    await Promise.all([this.session.devtools?.release(), this.#noteLayered(kinds)]);
  }

  /** Only where a state recolours text does it matter what may come in behind it. */
  async #noteLayered(kinds: [PageElement, ...PageElement[]][]): Promise<void> {
    const isRecoloured = ({ id, style }: PageElement): boolean =>
      STATES.some((state) => (this.styles.get(id)?.[state] ?? style).color !== style.color);
    const holders = new Set<number>();
    for (const [first] of kinds.filter(([one]) => isRecoloured(one))) {
      for (const step of [first, first.parent, first.parent?.parent])
        if (step && this.styles.get(step.id)?.hover) holders.add(step.id);
    }
    if (holders.size === 0) return;
    const layered = await this.session.remote.ask((probe, all: number[]) => probe.withLayers(all), [...holders]);
    for (const kind of kinds.filter((one) => one.some(({ id }) => layered.includes(id))))
      for (const { id } of kind) this.layered.push(id);
  }

  async #read(state: State, kinds: [PageElement, ...PageElement[]][]): Promise<void> {
    if (kinds.length === 0) return;
    const ids = kinds.map(([first]) => first.id);
    await this.session.devtools?.force(ids, PSEUDO_CLASSES[state]);
    const styles = await this.session.stylesOf(ids);
    for (const [index, kind] of kinds.entries()) {
      for (const { id, style } of kind)
        this.styles.set(id, { ...this.styles.get(id), resting: style, [state]: styles[index] });
    }
  }
}
