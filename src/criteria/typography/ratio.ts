import { formatPixels } from '../../values/length.js';
import { isOnScale } from '../compare/nearest.js';
import { citing, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { isSeenOnDesktop, pixelsOf } from '../scene/appearances.js';
import { bodyText } from '../scene/body-text.js';
import { headingLevelOf } from '../scene/elements.js';

const TOLERANCE = 0.05;

/** Is each heading a whole number of steps above the body text? A size that the design lists needs no ratio. */
export const typeRatio: Rule = {
  id: 'type-ratio',
  criterion: 'typography',
  weight: 1,
  *judge(scene) {
    const stated = scene.design.typeRatio;
    const [body] = stated ? bodyText(scene.appearances, 'font-size', scene.capture.wholePage) : [];
    const ratio = Number(stated?.value);
    if (!stated || !body || !(ratio > 1)) return;
    const base = pixelsOf(body.element, 'font-size');

    for (const appearance of scene.appearances) {
      const { element, width, all } = appearance;
      if (!headingLevelOf(element) || appearance !== all[0] || !isSeenOnDesktop(appearance)) continue;
      const size = pixelsOf(element, 'font-size');
      const step = base * ratio ** Math.round(Math.log(size / base) / Math.log(ratio));
      const current = formatPixels(size);
      const target = formatPixels(Math.round(step));
      const isMet =
        Math.abs(size / step - 1) <= TOLERANCE || isOnScale(size, scene.tokens('fontSize'), { viewportWidth: width });
      const blames = [{ property: 'font-size', from: element.style['font-size'], to: target }];
      const fault = {
        severity: 'minor',
        property: 'font-size',
        current,
        target,
        stated: citing(stated),
        blames,
      } as const;
      yield found(appearance, current, 1, isMet ? MET : { credit: 0, fault });
    }
  },
};
