import { citing, type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { LAYS_OUT, movementsOf, propertiesMovedBy } from './movements.js';

/** Does the page animate only what the design lets it? */
export const animatedProperties: Rule = {
  id: 'animated-property',
  criterion: 'motion',
  weight: 1,
  *judge({ design, appearances, capture }) {
    const allowed = design.motion.animates ?? [];
    const [first] = allowed;
    if (!first) return;
    const isAllowed = (property: string): boolean => allowed.some(({ value }) => covers(value, property));

    for (const appearance of appearances) {
      for (const movement of movementsOf(appearance.element.style)) {
        for (const moved of propertiesMovedBy(movement, capture.keyframes).filter((name) => !name.startsWith('--'))) {
          const property = movement.kind === 'transition' ? 'transition-property' : 'animation-name';
          const fault: Fault = {
            severity: LAYS_OUT.test(moved) ? 'major' : 'minor',
            property,
            current: moved,
            target: allowed.map(({ value }) => value).join(', '),
            stated: citing(first),
            blames: [{ property, from: movement.name }],
          };
          yield found(appearance, moved, 1, isAllowed(moved) ? MET : { credit: 0, fault });
        }
      }
    }
  },
};

function covers(allowed: string, property: string): boolean {
  if (allowed === 'transform') return /^(transform|translate|scale|rotate)$/.test(property);
  if (allowed === 'color') return /color$|^(background|fill|stroke)$/.test(property);
  return property === allowed || property.startsWith(`${allowed}-`) || allowed.startsWith(`${property}-`);
}
