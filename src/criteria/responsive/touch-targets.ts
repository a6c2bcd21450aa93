import { heightOf, widthOf } from '../../values/box.js';
import { toPixels } from '../../values/length.js';
import { citing, type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { isDisabled } from '../scene/elements.js';

const WIDEST_TOUCH_SCREEN = 768;

/** Are controls large enough for a finger on phones and tablets? A link or a button in a sentence is exempt, as in WCAG. */
export const touchTargets: Rule = {
  id: 'touch-target',
  criterion: 'responsive',
  weight: 1,
  *judge({ design, capture, instances }) {
    const stated = design.accessibility.targetSize;
    const least = toPixels(stated?.value ?? '');
    if (!stated || !least) return;
    const kinds = new Map(instances.map(({ appearance, kind }) => [appearance.element.id, kind]));

    for (const { elements, width } of capture.views.filter((view) => view.width <= WIDEST_TOUCH_SCREEN)) {
      for (const element of elements) {
        const kind = kinds.get(element.id);
        const isControl = kind === 'button' || kind === 'input';
        const isLoneLink = kind === 'link' && element.style.display !== 'inline';
        if (!element.painted || !(isControl || isLoneLink) || isDisabled(element)) continue;
        if (element.style.display.startsWith('inline') && (element.parent?.text ?? 0) > 20) continue;
        // The width of a label depends on its copy, so only that of an icon is held to the size.
        const side = element.textWithin <= 2 && widthOf(element.box) < heightOf(element.box) ? 'width' : 'height';
        const size = side === 'width' ? widthOf(element.box) : heightOf(element.box);
        const property = element.style[side].endsWith('px') ? side : side === 'width' ? 'padding-left' : 'padding-top';
        const fault: Fault = {
          severity: isControl ? 'major' : 'minor',
          role: `${kind} target`,
          property: side,
          current: `${Math.round(size)}px`,
          identity: 'small',
          target: `at least ${stated.value}`,
          stated: citing(stated),
          blames: [{ property, from: 'small' }],
          isWrongToken: true,
        };
        yield found(
          { element, widths: [width] },
          String(element.siblingGroup),
          isControl ? 1 : 0.1,
          size >= least - 0.5 ? MET : { credit: 0, fault },
        );
      }
    }
  },
};
