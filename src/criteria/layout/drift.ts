import { toPixels } from '../../values/length.js';
import { remark } from '../finding.js';
import type { Rule } from '../rule.js';
import { DESKTOP } from '../scene/appearances.js';
import { driftsIn } from '../scene/drift.js';
import { displayColor } from '../scene/palette.js';

/**
 * Does each variable that holds a token have the token's value? A colour that has drifted off the palette is reported by
 * `palette`, on the elements that it paints.
 */
export const tokenDrift: Rule = {
  id: 'token-drift',
  criterion: 'layout',
  weight: 0,
  *judge(scene) {
    const { widest, capture } = scene;
    for (const file of scene.stale)
      yield {
        what: `the tokens of ${file}`,
        why: 'its palette is not that of the document, and the page does not use it',
      };
    const element = widest.elements.find(({ tag }) => tag === 'body') ?? widest.root;
    for (const { variable, value, token, isNamed } of capture.wholePage ? driftsIn(scene) : []) {
      const isColor = token.group === 'color';
      const isAnotherToken = scene.tokens(token.group).some((other) => isSame(other.value, value));
      // A framework has a `--radius-lg` of its own, which a page may use for another step of the design's.
      if (isAnotherToken ? !isNamed : isColor) continue;
      if (!isColor && capture.variablesAt < DESKTOP) continue;
      yield remark(
        { element, widths: capture.views.map(({ width }) => width) },
        {
          severity: 'major',
          property: variable,
          current: displayColor(value),
          target: token.value,
          stated: token,
          blames: [{ property: variable, from: value, to: token.value }],
        },
      );
    }
  },
};

function isSame(a: string, b: string): boolean {
  return (toPixels(a) ?? displayColor(a)) === (toPixels(b) ?? displayColor(b));
}
