import { alphaOf, parseColor } from '../../values/color.js';
import { found, MET, type Verdict } from '../finding.js';
import type { Rule } from '../rule.js';
import { colorCredit, displayColor, OTHER_COLOR, SAME_COLOR } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { type ColorUse, colorUses } from './uses.js';

/** Is each colour that the page uses in the design? */
export const palette: Rule = {
  id: 'palette',
  criterion: 'colors',
  weight: 6,
  *judge(scene) {
    if (scene.tokens('color').length === 0) return;
    const hasShadows = scene.tokens('shadow').length > 0;
    const hasStates =
      scene.tokens('color').some(({ state }) => state) ||
      scene.design.components.some(({ states }) => Object.keys(states).length > 0);
    for (const use of colorUses(scene)) {
      // Where the design has shadows, each is judged whole. Where it has none, a plain dark one is no fault.
      if (use.as === 'shade' && (hasShadows || isTint(use.css))) continue;
      const verdict = judgeColor(use, scene);
      // A design with no states leaves the page to make up its own.
      if (verdict.fault && use.state && !hasStates)
        yield found(use, use.css, 0, { credit: 1, fault: { ...verdict.fault, severity: 'minor' } });
      else yield found(use, use.css, use.prominence, verdict);
    }
  },
};

function judgeColor({ css, property, longhands, state, as }: ColorUse, scene: Scene): Verdict {
  const match = scene.palette(css);
  if (!match || match.distance <= SAME_COLOR) return MET;
  const isShading = as !== 'text' && isTint(css);
  return {
    credit: Math.max(colorCredit(match.distance), isShading ? 0.5 : 0),
    fault: {
      severity: match.distance > OTHER_COLOR && !isShading ? 'major' : 'minor',
      property,
      state,
      current: displayColor(css),
      target: match.target,
      stated: match.stated,
      blames: longhands.map((longhand) => ({ property: longhand, from: css, to: match.target })),
    },
  };
}

/** See-through black or white darkens or lightens what is under it, and brings no colour of its own. */
function isTint(css: string): boolean {
  const color = parseColor(css);
  return (
    color?.mode === 'rgb' &&
    alphaOf(color) <= 0.75 &&
    [0, 3].includes(color.r + color.g + color.b) &&
    color.r === color.g
  );
}
