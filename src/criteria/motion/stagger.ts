import type { PageElement } from '../../model/capture.js';
import { formatMilliseconds } from '../../values/time.js';
import { type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { boxesIn } from '../scene/elements.js';
import { type Movement, movementsOf } from './movements.js';
import { nearestTime } from './timing.js';

/** Do siblings that start one after another keep the design's step? */
export const stagger: Rule = {
  id: 'stagger',
  criterion: 'motion',
  weight: 0.5,
  *judge({ design, widest }) {
    const allowed = design.motion.stagger ?? [];
    for (const parent of allowed.length > 0 ? widest.elements : []) {
      const movers = boxesIn(parent).flatMap((element): { element: PageElement; movement: Movement }[] => {
        const movement = movementsOf(element.style).findLast(({ isEndless }) => !isEndless);
        return movement ? [{ element, movement }] : [];
      });
      for (const [index, { element, movement }] of movers.entries()) {
        const before = movers[index - 1]?.movement;
        const step = before?.name === movement.name ? movement.delay - before.delay : 0;
        // A row that keeps the step elsewhere has only left out a turn.
        const isSkip = nearestTime(step / 2, allowed)?.isMet && movers.length > 2 && !isEven(movers, step);
        const nearest = step > 0 && !isSkip && nearestTime(step, allowed);
        if (!nearest) continue;
        const property = `${movement.kind}-delay` as const;
        const current = `${formatMilliseconds(step)} apart`;
        const { stated, isMet } = nearest;
        const fault: Fault = {
          severity: 'major',
          role: 'stagger',
          property,
          current,
          target: stated.value,
          stated,
          blames: [{ property, from: element.style[property] }],
        };
        yield found({ element, widths: [widest.width] }, current, 1, isMet ? MET : { credit: 0, fault });
      }
    }
  },
};

function isEven(movers: { movement: Movement }[], step: number): boolean {
  return movers.slice(1).every(({ movement }, index) => movement.delay - (movers[index]?.movement.delay ?? 0) === step);
}
