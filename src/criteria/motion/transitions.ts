import type { Capture, PageElement } from '../../model/capture.js';
import type { Allowed } from '../../model/design.js';
import type { Longhand } from '../../model/style.js';
import { blockerIfCertain, type Fault, found, type Verdict } from '../finding.js';
import type { Instance } from '../identity/instances.js';
import type { Rule } from '../rule.js';
import { isDisabled, isFormControl } from '../scene/elements.js';
import { LAYS_OUT, movementsOf } from './movements.js';
import { judgeDuration, judgeEasing } from './timing.js';

const EASED: Longhand[] = [
  'background-color',
  'color',
  'border-top-color',
  'box-shadow',
  'transform',
  'translate',
  'opacity',
];

/** A transition that the design states belongs to every interactive component. */
export const transitions: Rule = {
  id: 'transition',
  criterion: 'motion',
  weight: 2,
  *judge({ design, instances, capture, tokens }) {
    const { duration = [], easing = [] } = design.motion.transition ?? {};
    if (duration.length + easing.length === 0) return;
    if (capture.prefersReducedMotion) {
      yield { what: 'transitions', why: 'the browser is set to prefer reduced motion' };
      return;
    }

    for (const instance of instances.filter(isInteractive)) {
      const role = instance.identity === 'certain' ? instance.variant?.name : instance.kind;
      for (const appearance of instance.appearance.all) {
        const own = movementsOf(appearance.element.style).filter(
          ({ kind, subject }) => kind === 'transition' && !LAYS_OUT.test(subject),
        );
        const verdicts = own.flatMap((movement) => [
          asContradiction(
            judgeDuration(movement, duration),
            judgeDuration(movement, tokens('duration')),
            duration,
            role,
          ),
          asContradiction(judgeEasing(movement, easing), judgeEasing(movement, tokens('easing')), easing, role),
        ]);
        if (own.length === 0 && instance.kind !== 'link' && changesOnHover(appearance.element, capture))
          verdicts.push(missing(duration, role));
        for (const verdict of verdicts) if (verdict) yield found(appearance, verdict.fault?.current ?? '', 1, verdict);
      }
    }
  },
};

/** A filled link that is no button of the design's may be a menu item or a logo. */
function isInteractive({ kind, identity, appearance: { element } }: Instance): boolean {
  const isSure = kind === 'link' || isFormControl(element) || identity !== 'unknown';
  return ['button', 'input', 'link'].includes(kind) && isSure && !isDisabled(element);
}

function asContradiction(
  verdict: Verdict | undefined,
  onScale: Verdict | undefined,
  [stated]: Allowed,
  role: string | undefined,
): Verdict | undefined {
  if (!verdict?.fault || !stated) return verdict;
  return {
    ...verdict,
    fault: { ...verdict.fault, severity: blockerIfCertain(stated), role, isWrongToken: onScale?.credit === 1 },
  };
}

function changesOnHover({ id }: PageElement, { states }: Capture): boolean {
  const { resting, hover } = states?.get(id) ?? {};
  return (
    resting !== undefined && hover !== undefined && EASED.some((property) => hover[property] !== resting[property])
  );
}

function missing([stated]: Allowed, role: string | undefined): Verdict | undefined {
  if (!stated) return undefined;
  const fault: Fault = {
    severity: blockerIfCertain(stated),
    role,
    property: 'transition',
    current: 'none',
    target: stated.value,
    stated,
    blames: [{ property: 'transition-duration', from: '0s' }],
  };
  return { credit: 0, fault };
}
