import type { Capture, PageElement } from '../../model/capture.js';
import type { Allowed } from '../../model/design.js';
import type { Longhand } from '../../model/style.js';
import { blockerIfCertain, type Fault, found, type Verdict } from '../finding.js';
import type { Instance } from '../identity/instances.js';
import type { Rule } from '../rule.js';
import { isDisabled, isFormControl } from '../scene/elements.js';
import { LAYS_OUT, type Movement, movementsOf } from './movements.js';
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
    const { transition, linkTransition } = design.motion;
    if (!transition) return;
    if (capture.prefersReducedMotion) {
      yield { what: 'transitions', why: 'the browser is set to prefer reduced motion' };
      return;
    }

    const generalCurves = tokens('easing').filter(
      ({ subject, purposes }) => !subject && !purposes?.includes('entrance'),
    );

    for (const instance of instances.filter(isInteractive)) {
      const { duration = [], easing = [] } = { ...transition, ...(instance.kind === 'link' && linkTransition) };
      // Where the curve of a hover was only guessed, the page knows better which of the design's it is.
      const curves =
        easing.length > 0 && easing.every(({ certain }) => !certain) ? [...easing, ...generalCurves] : easing;
      const role = instance.identity === 'certain' ? instance.variant?.name : instance.kind;
      for (const appearance of instance.appearance.all) {
        const own = movementsOf(appearance.element.style).filter(
          (movement) =>
            movement.kind === 'transition' &&
            !LAYS_OUT.test(movement.name) &&
            !isReveal(movement, appearance.element, capture),
        );
        const verdicts = own.flatMap((movement) => [
          asContradiction(
            judgeDuration(movement, duration),
            judgeDuration(movement, tokens('duration')),
            duration,
            role,
          ),
          asContradiction(
            judgeEasing(movement, curves, tokens('easing')),
            judgeEasing(movement, tokens('easing')),
            easing,
            role,
          ),
        ]);
        if (instance.kind !== 'link')
          verdicts.push(snapping(changedOnHover(appearance.element, capture), own, duration, role));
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
    fault: {
      ...verdict.fault,
      severity: blockerIfCertain(stated),
      role,
      isWrongToken: onScale?.credit === 1,
      isGuess: !stated.certain,
    },
  };
}

function changedOnHover({ id }: PageElement, { states }: Capture): Longhand[] {
  const { resting, hover } = states?.get(id) ?? {};
  return resting && hover ? EASED.filter((property) => hover[property] !== resting[property]) : [];
}

/** A fade or a slide that no state of the element sets off is its entrance. */
function isReveal({ name, milliseconds }: Movement, element: PageElement, capture: Capture): boolean {
  const isMoved = /^(opacity|transform|translate)$/.test(name) && milliseconds >= 400;
  return isMoved && (element.revealed === true || !changedOnHover(element, capture).includes(name as Longhand));
}

/** Shorthands cover their longhands: `border` and `border-color` both ease `border-top-color`. */
function eases({ name }: Movement, property: Longhand): boolean {
  return name === 'all' || name.startsWith('--') || name.split('-')[0] === property.split('-')[0];
}

/** A hover snaps where nothing that it changes has a transition. */
function snapping(
  changed: Longhand[],
  own: Movement[],
  [stated]: Allowed,
  role: string | undefined,
): Verdict | undefined {
  const isEased = changed.some((property) => own.some((movement) => eases(movement, property)));
  if (!stated?.certain || changed.length === 0 || isEased) return undefined;
  const others = own.map(({ name }) => name).join(', ');
  const fault: Fault = {
    severity: 'blocker',
    role,
    property: others ? 'transition-property' : 'transition',
    current: others || 'none',
    target: others ? changed.join(', ').replace('-top', '') : stated.value,
    stated,
    blames: [
      others ? { property: 'transition-property', from: others } : { property: 'transition-duration', from: '0s' },
    ],
  };
  return { credit: 0, fault };
}
