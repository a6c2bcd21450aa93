import { alphaOf, deltaE, formatColor, parseColor } from '../../values/color.js';
import { found, MET, type Verdict } from '../finding.js';
import type { Rule } from '../rule.js';
import { type ColorMatch, colorCredit, displayColor, OTHER_COLOR, paletteOf, SAME_COLOR } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { backdropOf } from '../scene/surfaces.js';
import { type ColorUse, colorUses } from './uses.js';

/** Further off, as a red is from a palette of greys, the nearest token is a guess that no tool should apply. */
const FARTHEST_SWAP = 20;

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
      else yield found(use, displayColor(use.css), use.prominence, verdict);
    }
  },
};

function judgeColor(use: ColorUse, scene: Scene): Verdict {
  const { css, property, longhands, state, as } = use;
  const match = scene.palette(css);
  if (!match || match.distance <= SAME_COLOR) return MET;
  const instead = replacementFor(use, scene) ?? match;
  const to = instead.distance <= FARTHEST_SWAP ? instead.target : undefined;
  const isShading = as !== 'text' && isTint(css);
  return {
    credit: Math.max(colorCredit(match.distance), isShading ? 0.5 : 0),
    fault: {
      severity: match.distance > OTHER_COLOR && !isShading ? 'major' : 'minor',
      property,
      state,
      current: displayColor(css),
      target: instead.target,
      stated: instead.stated,
      blames: longhands.map((longhand) => ({ property: longhand, from: css, to })),
    },
  };
}

/** The nearest token that doesn't vanish into the backdrop, as white would for a pale grey line. */
function replacementFor({ css, as, element }: ColorUse, scene: Scene): ColorMatch | undefined {
  const backdrop = backdropOf(as === 'text' || element.svg ? element : element.parent, scene.blank);
  const match = scene.palette(css);
  const vanishes = (value: string): boolean => {
    const color = parseColor(value);
    return color !== undefined && backdrop !== undefined && deltaE(color, backdrop) <= SAME_COLOR;
  };
  if (!match || match.distance <= OTHER_COLOR / 2 || !vanishes(match.target)) return match;
  return paletteOf(scene.tokens('color').filter(({ value }) => !vanishes(value)))(css);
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
