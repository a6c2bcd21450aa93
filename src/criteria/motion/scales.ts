import type { Capture, PageElement } from '../../model/capture.js';
import type { Allowed, Purpose, Token } from '../../model/design.js';
import { asNote, found, remark, type Verdict, withoutTarget } from '../finding.js';
import type { Rule } from '../rule.js';
import { type Movement, movementsOf } from './movements.js';
import { judgeDuration, judgeEasing } from './timing.js';

/** Spinners and other endless animations keep their own time. An entrance is not held to the timing of a hover. */
function motionScale(
  group: 'duration' | 'easing',
  weight: number,
  judge: (movement: Movement, allowed: Allowed) => Verdict | undefined,
): Rule {
  return {
    id: group,
    criterion: 'motion',
    weight,
    *judge({ tokens, appearances, capture, isWhole }) {
      const stepsFor = (purpose: Purpose): Token[] =>
        tokens(group).filter(({ subject, purposes }) => !subject && (purposes?.includes(purpose) ?? true));
      for (const appearance of tokens(group).length > 0 ? appearances : []) {
        for (const movement of movementsOf(appearance.element.style)) {
          const verdict = movement.isEndless ? undefined : judge(movement, tokens(group));
          if (!verdict) continue;
          const steps =
            verdict.fault && isWhole(group) ? stepsFor(purposeOf(movement, appearance.element, capture)) : [];
          if (!verdict.fault || steps.length > 0)
            yield found(appearance, movement[group], 1, judge(movement, steps) ?? verdict);
          else yield remark(appearance, asNote(withoutTarget(verdict.fault, 'a timing')));
        }
      }
    },
  };
}

function purposeOf({ kind }: Movement, element: PageElement, { states }: Capture): Purpose {
  const responds = element.focusable || states?.get(element.id)?.hover !== undefined;
  return kind === 'transition' && responds ? 'interaction' : 'entrance';
}

export const durations = motionScale('duration', 2, judgeDuration);
export const easings = motionScale('easing', 1, judgeEasing);
