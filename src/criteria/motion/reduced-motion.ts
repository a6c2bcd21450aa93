import type { PageElement } from '../../model/capture.js';
import { citing, type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import type { Scene } from '../scene/scene.js';
import { type Movement, movementsOf, propertiesMovedBy } from './movements.js';

/** Fades and changes of colour are not motion. */
const MOVES =
  /^(transform|translate|scale|rotate|top|right|bottom|left|inset|margin.*|(max-)?(width|height)|offset.*|background-position.*)$/;

/** Does what moves stand still for those who ask for less motion? */
export const reducedMotion: Rule = {
  id: 'reduced-motion',
  criterion: 'motion',
  weight: 1,
  *judge(scene) {
    const stated = scene.design.motion.reducedMotion;
    const view = scene.capture.reducedMotion;
    if (!stated || !view) return;
    const usedToMove = new Set(
      scene.appearances.filter(({ element }) => motionOf(element, scene)).map(({ element }) => element.id),
    );

    for (const element of view.elements.filter(({ painted }) => painted)) {
      const sighting = { element, widths: [view.width] };
      const movement = motionOf(element, scene);
      if (!movement) {
        if (usedToMove.has(element.id)) yield found(sighting, 'still', 1, MET);
        continue;
      }
      const fault: Fault = {
        // A hover that lifts a card by a few pixels is hardly the motion that a design means.
        severity: movement.kind === 'animation' ? 'major' : 'minor',
        role: 'reduced-motion',
        property: movement.kind,
        current: `${movement.name} still moves`,
        identity: 'moves',
        target: 'none under prefers-reduced-motion',
        stated: citing(stated),
        blames: [{ property: `${movement.kind}-duration`, from: 'still moves' }],
        isWrongToken: true,
      };
      yield found(sighting, movement.name, fault.severity === 'minor' ? 0 : 1, { credit: 0, fault });
    }
  },
};

function motionOf(element: PageElement, { capture }: Scene): Movement | undefined {
  const { resting, hover } = capture.states?.get(element.id) ?? {};
  const movesOnHover =
    hover !== undefined && (hover.transform !== resting?.transform || hover.translate !== resting.translate);
  return movementsOf(element.style).find((movement) =>
    propertiesMovedBy(movement, capture.keyframes).some((property) =>
      // Utility classes list every property that might change, so a transition counts if it is used or stands alone.
      movement.kind === 'animation'
        ? MOVES.test(property)
        : (MOVES.test(property) || property === 'all') &&
          (movesOnHover || (element.style['transition-property'] === property && property !== 'all')),
    ),
  );
}
