import { minBy } from '../../model/collections.js';
import type { TextProperty } from '../../model/design.js';
import { contradiction } from '../compare/comparison.js';
import { compareText, TEXT_GROUPS } from '../compare/text.js';
import { found } from '../finding.js';
import type { Rule } from '../rule.js';
import { hasShrunk } from '../scene/appearances.js';
import { bodyText } from '../scene/body-text.js';

/** Is the style that the page's text inherits a body style of the design? */
export const bodyStyle: Rule = {
  id: 'body-style',
  criterion: 'typography',
  weight: 1.5,
  *judge(scene) {
    const styles = scene.design.textStyles.filter(({ role }) => role === 'body');
    for (const property of styles.length > 0 ? (Object.keys(TEXT_GROUPS) as TextProperty[]) : []) {
      for (const appearance of bodyText(scene.appearances, property, scene.capture.wholePage)) {
        const { element, width } = appearance;
        const comparisons = styles.flatMap(
          ({ style }) =>
            compareText(property, { element, style: element.style, width }, style[property] ?? [], scene) ?? [],
        );
        const comparison = minBy(comparisons, ({ fit }) => ['exact', 'near', 'off'].indexOf(fit));
        if (!comparison || (comparison.isToken && hasShrunk(appearance, 'font-size'))) continue;
        yield found(appearance, property, 1, {
          credit: comparison.fit === 'off' ? 0 : 1,
          fault: contradiction(comparison, 'body'),
        });
      }
    }
  },
};
