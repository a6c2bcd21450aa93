import type { Capture, PageElement } from '../../model/capture.js';
import { BORDER_COLORS, type Longhand } from '../../model/style.js';
import { blockerIfCertain, citing, type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { ancestorsOf, subtreeOf } from '../scene/elements.js';
import { hasOwnOutline } from '../scene/surfaces.js';

const SIGNS_OF_FOCUS: Longhand[] = [
  'box-shadow',
  'background-color',
  'background-image',
  'color',
  'text-decoration-line',
  ...BORDER_COLORS,
];

/** Does something show when a control has the keyboard's focus? */
export const focusRing: Rule = {
  id: 'focus-ring',
  criterion: 'components',
  weight: 0.5,
  *judge({ design, appearances, capture }) {
    const stated = design.accessibility.focusRing;
    for (const appearance of appearances) {
      const { element } = appearance;
      const states = capture.states?.get(element.id);
      if (!stated || !element.focusable || element.focused || states?.resting !== element.style || !states.focus)
        continue;
      // The ring may be drawn by a pseudo-element, a wrapper or a neighbouring label.
      const near = [
        ...subtreeOf(element),
        ...[...ancestorsOf(element)].slice(0, 3),
        ...(element.parent?.children.filter(({ focusable }) => !focusable) ?? []),
      ];
      const fault: Fault = {
        severity: blockerIfCertain(stated),
        role: 'focus-ring',
        property: 'outline',
        state: 'focus',
        current: 'none',
        target: 'a visible ring',
        stated: citing(stated),
        blames: [
          { property: states.focus['outline-style'] === 'none' ? 'outline-style' : 'outline-color', from: 'none' },
        ],
      };
      yield found(
        appearance,
        element.tag,
        1,
        near.some((part) => showsFocus(part, capture)) ? MET : { credit: 0, fault },
      );
    }
  },
};

function showsFocus({ id }: PageElement, { states }: Capture): boolean {
  const { resting, focus } = states?.get(id) ?? {};
  if (!resting || !focus) return false;
  return (
    focus['outline-style'] === 'auto' ||
    (hasOwnOutline(focus) && focus !== resting) ||
    SIGNS_OF_FOCUS.some((property) => focus[property] !== resting[property])
  );
}
