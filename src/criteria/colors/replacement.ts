import { minBy } from '../../model/collections.js';
import type { Purpose, Token } from '../../model/design.js';
import type { Longhand } from '../../model/style.js';
import { alphaOf, type Color, deltaE, formatColor, paintOver, parseColor } from '../../values/color.js';
import { oklch, wcagContrast } from '../../values/culori.js';
import { hasWords, subtreeOf } from '../scene/elements.js';
import { type ColorMatch, OTHER_COLOR, SAME_COLOR } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { backdropOf, visibleColor } from '../scene/surfaces.js';
import type { ColorUse } from './uses.js';

const PURPOSE_OF: Record<ColorUse['as'], Purpose | undefined> = {
  text: 'text',
  surface: 'surface',
  line: 'border',
  shade: undefined,
  shape: undefined,
};
/** How far a token may be, in ΔE, and still be what was meant. */
const REACH = { greyText: 20, samePurpose: 10, unknownPurpose: 7, status: 5 };
const READABLE = 4.5;

/** The token to use in place of a stray colour: one of the same purpose that keeps the text readable, or none. */
export function replacementFor(use: ColorUse, scene: Scene): ColorMatch | undefined {
  const used = parseColor(use.css);
  if (!used) return undefined;
  const purpose = PURPOSE_OF[use.as];
  const candidates = scene.tokens('color').flatMap((token): ColorMatch[] => {
    const color = parseColor(token.value);
    if (!color || alphaOf(color) < alphaOf(used) - 0.05 || (stateOf(token) && stateOf(token) !== use.state)) return [];
    const target = { ...color, alpha: Math.min(alphaOf(used), alphaOf(color)) };
    const distance = deltaE(color, used);
    const fits = distance <= reachOf(token, purpose, used, color) && keepsLegible(use, used, target, scene);
    return fits ? [{ stated: token, distance, target: formatColor(target) }] : [];
  });
  // The resting colour as the target of a hover would take the hover away.
  const resting = use.state && parseColor(use.element.style[use.longhands[0] as Longhand] ?? '');
  const atRest = resting && minBy(candidates, ({ target }) => deltaE(parseColor(target) ?? used, resting));
  const isResting = (one: ColorMatch): boolean =>
    one === atRest && !!resting && deltaE(parseColor(one.target) ?? used, resting) <= one.distance;
  return minBy(
    candidates.filter((one) => !isResting(one)),
    ({ distance, stated }) => distance + (stated.certain ? 0 : 2),
  );
}

/** A token that is described as "Button hover", and as nothing else, is for that state. */
function stateOf({ state, description = '' }: Token): Token['state'] {
  return state ?? (/^[^,;]*\bhover\b[^,;]*$/i.test(description) && !/\band\b/.test(description) ? 'hover' : undefined);
}

function reachOf({ purposes = [], subject }: Token, purpose: Purpose | undefined, used: Color, color: Color): number {
  const isVivid = (one: Color): boolean => (oklch(one)?.c ?? 0) >= 0.06;
  if (subject === 'shadows' && purpose) return 0;
  if (purpose && purposes.includes(purpose))
    return purpose === 'text' && !isVivid(used) && !isVivid(color) ? REACH.greyText : REACH.samePurpose;
  // A status colour has a meaning, which only a near miss of it shares.
  if (purposes.includes('status')) return REACH.status;
  if (purposes.includes('accent') && isVivid(used)) return REACH.samePurpose;
  return !purpose || purposes.length === 0 ? REACH.unknownPurpose : SAME_COLOR * 2;
}

/** Text stays as readable as it was or as WCAG asks, and a line or a fill doesn't vanish into its backdrop. */
function keepsLegible({ as, element }: ColorUse, used: Color, target: Color, { blank }: Scene): boolean {
  const below = backdropOf(as === 'text' || element.svg ? element : element.parent, blank);
  if (!below) return true;
  const [before, after] = [paintOver(used, below), paintOver(target, below)];
  const holds = (other: Color): boolean =>
    wcagContrast(after, other) >= Math.min(READABLE, wcagContrast(before, other) * 0.9);
  if (as === 'text') return holds(below);
  if (deltaE(after, below) <= SAME_COLOR && deltaE(used, target) > OTHER_COLOR / 2) return false;
  const label = as === 'surface' && element.textWithin < 200 ? subtreeOf(element).find(hasWords) : undefined;
  const ink = label && visibleColor(label.style.color);
  return !ink || holds(ink);
}
