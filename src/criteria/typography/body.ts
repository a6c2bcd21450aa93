import type { TextProperty, TextStyle } from '../../model/design.js';
import { contradiction } from '../compare/comparison.js';
import { compareTextStyle } from '../compare/style.js';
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
        const sample = { element, style: element.style, width };
        // Any body style will do, and the target comes from the one that is nearest as a whole.
        const offIn = ({ style }: TextStyle): number =>
          compareTextStyle(sample, style, scene).filter(({ fit }) => fit === 'off').length;
        const allowed = styles.toSorted((a, b) => offIn(a) - offIn(b)).flatMap(({ style }) => style[property] ?? []);
        const comparison = compareText(property, sample, allowed, scene);
        if (!comparison || (comparison.isToken && hasShrunk(appearance, 'font-size'))) continue;
        yield found(appearance, property, 1, {
          credit: comparison.fit === 'off' ? 0 : 1,
          fault: contradiction(comparison, 'body'),
        });
      }
    }
  },
};
