import type { Capture, PageElement } from '../../model/capture.js';
import type { Allowed, Purpose, Token } from '../../model/design.js';
import { asNote, found, remark, type Verdict, withoutTarget } from '../finding.js';
import type { Rule } from '../rule.js';
import { closest } from '../scene/elements.js';
import { type Movement, movementsOf } from './movements.js';
import { judgeDuration, judgeEasing } from './timing.js';

const BRINGS_IN = /^(all|opacity|transform|translate|scale|filter|clip-path)$/;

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

/** A chevron in a button, or a panel that unfolds, answers to a click. Only a fade or a slide brings something in. */
function purposeOf({ kind, name }: Movement, element: PageElement, { states }: Capture): Purpose {
  const isInControl = !element.revealed && closest(element, ({ focusable }) => focusable === true) !== undefined;
  const responds =
    element.focusable || isInControl || states?.get(element.id)?.hover !== undefined || !BRINGS_IN.test(name);
  return kind === 'transition' && responds ? 'interaction' : 'entrance';
}

export const durations = motionScale('duration', 2, judgeDuration);
export const easings = motionScale('easing', 1, judgeEasing);
