import type { Allowed } from '../../model/design.js';
import { found, type Verdict } from '../finding.js';
import type { Rule } from '../rule.js';
import { type Movement, movementsOf } from './movements.js';
import { judgeDuration, judgeEasing } from './timing.js';

/** Spinners and other endless animations keep their own time. */
function motionScale(
  group: 'duration' | 'easing',
  weight: number,
  judge: (movement: Movement, allowed: Allowed) => Verdict | undefined,
): Rule {
  return {
    id: group,
    criterion: 'motion',
    weight,
    *judge({ tokens, appearances }) {
      for (const appearance of tokens(group).length > 0 ? appearances : []) {
        for (const movement of movementsOf(appearance.element.style)) {
          const verdict = movement.isEndless ? undefined : judge(movement, tokens(group));
          if (verdict) yield found(appearance, movement[group], 1, verdict);
        }
      }
    },
  };
}

export const durations = motionScale('duration', 2, judgeDuration);
export const easings = motionScale('easing', 1, judgeEasing);
