import { found, MET } from '../finding.js';
import { judgeInstances } from '../identity/deviations.js';
import type { Rule } from '../rule.js';
import { boxProminence } from '../scene/elements.js';
import { isFilled, isOutlined } from '../scene/surfaces.js';

/** Each recognised component against its variant. Its colours are judged with the colours. */
export const componentStyles: Rule = {
  id: 'component-style',
  criterion: 'components',
  weight: 1,
  *judge(scene) {
    yield* judgeInstances(scene, (property) => !property.endsWith('color'));
    const hasHover = scene.instances.some(({ variant, identity }) => identity === 'certain' && variant?.states.hover);
    if (hasHover && !scene.capture.canHover) yield { what: 'hover states', why: 'the emulated device has no pointer' };
  },
};

/** Is each button and field one of the design's variants at all? */
export const componentVariants: Rule = {
  id: 'component-variant',
  criterion: 'components',
  weight: 2,
  *judge({ instances }) {
    for (const { appearance, kind, variant, identity, likeness } of instances) {
      const { element } = appearance;
      if (!variant) continue;
      const prominence = Math.min(100, boxProminence(element));
      if (identity !== 'unknown') yield found(appearance, variant.name, prominence, MET);
      else if (
        (kind === 'button' || kind === 'input') &&
        !element.disabled &&
        (isFilled(element) || isOutlined(element))
      ) {
        const fault = {
          severity: 'minor',
          role: kind,
          property: '',
          current: 'no variant',
          target: variant.name,
          stated: { source: variant.source },
          blames: [{ property: isFilled(element) ? 'background-color' : 'border-top-color', from: 'no variant' }],
          isWrongToken: true,
        } as const;
        yield found({ element, widths: appearance.all.flatMap(({ widths }) => widths) }, kind, prominence / 2, {
          credit: likeness ** 2,
          fault,
        });
      }
    }
  },
};
