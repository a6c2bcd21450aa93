import type { PageElement } from '../../model/capture.js';
import { groupBy, minBy, sumBy } from '../../model/collections.js';
import type { Longhand } from '../../model/style.js';
import { formatPixels } from '../../values/length.js';
import { type Side, TOLERANCE } from './blocks.js';
import type { Pairing } from './pairing.js';
import type { Part } from './parts.js';

/** A declaration of the page that accounts for a difference in geometry. */
export interface Culprit {
  element: PageElement;
  property: string;
  from: string;
  to: string;
  /** The reference's element that has the right value in the same property. */
  model?: PageElement;
}

/** A margin, padding or gap that adds to a distance. */
export interface Share {
  element: PageElement;
  property: Longhand;
  pixels: number;
}

export function shareOf(element: PageElement, property: Longhand): Share {
  const css = element.style[property];
  return { element, property, pixels: css.endsWith('px') ? Number.parseFloat(css) : 0 };
}

/** The margins and paddings on one side of a part, outwards up to the first element that `isEnd`. */
export function sharesAround(
  part: Part,
  side: Side,
  isEnd: (element: PageElement) => boolean,
): { shares: Share[]; end: PageElement } {
  const shares: Share[] = [];
  let element = part.holder;
  for (; element.parent && !isEnd(element); element = element.parent) {
    shares.push(shareOf(element, `margin-${side}`));
    if (part.kind === 'text' || element !== part.holder) shares.push(shareOf(element, `padding-${side}`));
  }
  return { shares, end: element };
}

/** Which of the page's shares make a distance `excess` pixels longer than the reference's. */
export function culpritsAmong(wanted: Share[], actual: Share[], excess: number, pairing: Pairing): Culprit[] {
  const total = (shares: Share[] = []): number => sumBy(shares, ({ pixels }) => pixels);
  const surplus = total(actual) - total(wanted);
  const isExact = Math.abs(surplus - excess) <= TOLERANCE;
  if (Math.abs(surplus) <= 0.5) return [];

  const slotOf = ({ element, property }: Share): string => `${pairing.contentsOf(element).signature} ${property}`;
  const [due, found] = [groupBy(wanted, slotOf), groupBy(actual, slotOf)];
  const slots = [...new Set([...due.keys(), ...found.keys()])].filter(
    (slot) => Math.abs(total(due.get(slot)) - total(found.get(slot))) > 0.5,
  );
  const largest = (shares: Share[] = []): Share | undefined => minBy(shares, ({ pixels }) => -Math.abs(pixels));
  const mend = ({ element, property, pixels }: Share, by: number, model?: PageElement): Culprit => ({
    element,
    property,
    from: element.style[property],
    to: formatPixels(pixels - by),
    model,
  });

  // Both pages make the distance in the same way, with other values. Margins collapse and columns flex, so the sum may not add up.
  const isBuiltAlike = slots.every((slot) => total(found.get(slot)) !== 0 && total(due.get(slot)) !== 0);
  if (isBuiltAlike || (slots.length === 1 && (isExact || surplus * excess > 0) && found.has(slots[0] as string))) {
    return slots.flatMap((slot) => {
      const [share, model] = [largest(found.get(slot)), largest(due.get(slot))];
      return share ? mend(share, total(found.get(slot)) - total(due.get(slot)), model?.element) : [];
    });
  }
  if (!isExact) return [];
  const used = new Set(wanted.map(({ pixels }) => pixels));
  const able = actual.filter(({ pixels }) => pixels > 0 && pixels >= surplus);
  const share =
    able.find(({ pixels }) => used.has(pixels - surplus) && !used.has(pixels)) ??
    largest(able.filter(({ pixels }) => !used.has(pixels)));
  return share ? [mend(share, surplus)] : [];
}

/** The nearest value of a property, from an element outwards, where the two pages differ in it. */
export function differing(
  wanted: PageElement[],
  actual: PageElement[],
  property: Longhand,
  isSet: (element: PageElement) => boolean,
): Culprit[] {
  const [model, element] = [wanted.find(isSet), actual.find(isSet)];
  if (!element || !model || element.style[property] === model.style[property]) return [];
  return [{ element, property, from: element.style[property], to: model.style[property] }];
}
