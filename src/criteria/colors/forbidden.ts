import { memoize } from '../../model/collections.js';
import type { Forbidden } from '../../model/design.js';
import { alphaOf, deltaE, parseColor } from '../../values/color.js';
import { blockerIfCertain, remark } from '../finding.js';
import type { Rule } from '../rule.js';
import { isRunningText } from '../scene/body-text.js';
import { closest, headingLevelOf } from '../scene/elements.js';
import { displayColor, paletteOf, SAME_COLOR } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { replacementFor } from './replacement.js';
import { type ColorUse, colorUses } from './uses.js';

export const forbiddenColors: Rule = {
  id: 'forbidden-color',
  criterion: 'colors',
  weight: 0,
  *judge(scene) {
    for (const ban of scene.design.forbidden) {
      const banned = ban.group === 'color' ? parseColor(ban.value) : undefined;
      if (!banned) continue;
      const distanceTo = (css: string): number => {
        const color = parseColor(css);
        return color && Math.abs(alphaOf(color) - alphaOf(banned)) < 0.05
          ? deltaE(color, banned)
          : Number.POSITIVE_INFINITY;
      };
      const others = paletteOf(scene.tokens('color').filter(({ value }) => distanceTo(value) > 0.1));
      const withoutBan = {
        ...scene,
        tokens: () => scene.tokens('color').filter(({ value }) => distanceTo(value) > 0.1),
      };
      // A token may be within a hair of the colour that it replaced.
      const isBanned = memoize(
        (css: string) => distanceTo(css) <= Math.min(SAME_COLOR, others(css)?.distance ?? SAME_COLOR),
      );

      for (const use of colorUses(scene)) {
        if (!isBanned(use.css) || !applies(ban, use, scene)) continue;
        const instead = replacementFor(use, withoutBan);
        yield remark(use, {
          severity: blockerIfCertain(ban),
          role: 'forbidden',
          property: use.property,
          state: use.state,
          current: displayColor(use.css),
          target: instead?.target ?? 'another colour',
          stated: { name: instead?.stated.name, source: ban.source, quote: ban.quote },
          isGuess: !ban.certain,
          blames: use.longhands.map((property) => ({ property, from: use.css, to: instead?.target })),
          isWrongToken: ban.only !== undefined,
        });
      }
    }
  },
};

function applies({ only, certain }: Forbidden, { as, element }: ColorUse, { canvas }: Scene): boolean {
  // A ban for "body text" is never certain, and says nothing of headings, buttons or icons.
  if (only === 'text') return as === 'text' && (certain || isRunningText(element));
  if (only === 'heading')
    return as === 'text' && closest(element, (above) => headingLevelOf(above) !== undefined) !== undefined;
  if (only === 'background') return as === 'surface';
  return only === 'canvas' ? as === 'surface' && element.id === canvas?.element.id : true;
}
