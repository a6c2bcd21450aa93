import { citing, remark } from '../finding.js';
import { judgeInstances } from '../identity/deviations.js';
import type { Rule } from '../rule.js';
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

/** Is each button and field one of the design's variants at all? One that is not still answers to the scales. */
export const componentVariants: Rule = {
  id: 'component-variant',
  criterion: 'components',
  weight: 0,
  *judge({ instances }) {
    for (const { appearance, kind, variant, identity } of instances) {
      const { element, all } = appearance;
      const isControl = (kind === 'button' || kind === 'input') && (isFilled(element) || isOutlined(element));
      if (!variant || identity !== 'unknown' || !isControl || element.disabled) continue;
      yield remark(
        { element, widths: all.flatMap(({ widths }) => widths) },
        {
          severity: 'minor',
          role: kind,
          property: '',
          current: 'no variant',
          target: variant.name,
          stated: citing(Object.values(variant.resting)[0]?.[0] ?? variant),
          blames: [{ property: isFilled(element) ? 'background-color' : 'border-top-color', from: 'no variant' }],
          isWrongToken: true,
        },
      );
    }
  },
};
