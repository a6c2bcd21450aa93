import { memoize } from '../../model/collections.js';
import type { Token } from '../../model/design.js';
import { alphaOf, formatColor, parseColor } from '../../values/color.js';
import { asNote, type Fault, type Finding, found, MET, remark, withoutTarget } from '../finding.js';
import type { Rule } from '../rule.js';
import { driftsIn, isSameColor } from '../scene/drift.js';
import { colorCredit, displayColor, OTHER_COLOR, SAME_COLOR } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { openChoices } from './open-choices.js';
import { replacementFor } from './replacement.js';
import { type ColorUse, colorUses } from './uses.js';

/** Is each colour that the page uses in the design? */
export const palette: Rule = {
  id: 'palette',
  criterion: 'colors',
  weight: 6,
  *judge(scene) {
    if (scene.openTheme)
      yield {
        what: 'the palette',
        why: `the page shows its ${scene.openTheme} theme, which the design gives no colors for`,
      };
    if (scene.tokens('color').length === 0) return;
    const hasShadows = scene.tokens('shadow').length > 0;
    const driftedToken = memoize((css: string) => tokenDriftedTo(css, scene));
    const isLeftToPage = openChoices(scene);
    for (const use of colorUses(scene)) {
      // Where the design has shadows, each is judged whole. Where it has none, a plain dark one is no fault.
      if (use.as === 'shade' && (hasShadows || isTint(use.css))) continue;
      yield judgeColor(use, driftedToken(use.css), isLeftToPage, scene);
    }
  },
};

function judgeColor(
  use: ColorUse,
  drifted: Token | undefined,
  isLeftToPage: (use: ColorUse) => boolean,
  scene: Scene,
): Finding {
  const { css, property, longhands, state, as, prominence } = use;
  const current = displayColor(css);
  const match = scene.palette(css);
  if (!match || (match.distance <= SAME_COLOR && !drifted)) return found(use, current, prominence, MET);

  const instead = drifted ? { stated: drifted, target: displayColor(drifted.value) } : replacementFor(use, scene);
  const isShading = as !== 'text' && isTint(css);
  const stray: Fault = {
    severity: drifted || (match.distance > OTHER_COLOR && !isShading) ? 'major' : 'minor',
    property,
    state,
    current,
    target: instead?.target ?? '',
    stated: instead?.stated ?? match.stated,
    blames: longhands.map((longhand) => ({ property: longhand, from: css, to: instead?.target })),
  };
  const fault = instead ? stray : withoutTarget(stray, 'a color');
  if (!drifted && isLeftToPage(use)) return remark(use, asNote(fault));
  return found(use, current, prominence, { credit: Math.max(colorCredit(match.distance), isShading ? 0.5 : 0), fault });
}

/** The token whose variable now holds this colour, unless the colour is another token's. */
function tokenDriftedTo(css: string, scene: Scene): Token | undefined {
  const color = parseColor(css);
  const isThis = (value: string): boolean => {
    const other = parseColor(value) ?? parseColor(`hsl(${value})`);
    return (
      color !== undefined &&
      other !== undefined &&
      isSameColor(color, other) &&
      Math.abs(alphaOf(color) - alphaOf(other)) < 0.01
    );
  };
  const drift = driftsIn(scene).find(({ token, value }) => token.group === 'color' && isThis(value));
  return drift && ![...scene.tokens('color').map(({ value }) => value), ...scene.design.mentions].some(isThis)
    ? drift.token
    : undefined;
}

/** See-through black or white darkens or lightens what is under it, and brings no colour of its own. */
function isTint(css: string): boolean {
  const color = parseColor(css);
  return (
    color !== undefined &&
    alphaOf(color) <= 0.75 &&
    ['#000000', '#ffffff'].includes(formatColor({ ...color, alpha: 1 }))
  );
}
