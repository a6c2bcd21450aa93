import { minBy } from '../../model/collections.js';
import { alphaOf, deltaE } from '../../values/color.js';
import { formatShadow, parseShadow, type ShadowLayer } from '../../values/shadow.js';
import { isRing, paintOf } from '../scene/surfaces.js';
import { type Comparer, fitOf } from './comparison.js';

const FAR = 100;

/** In tolerances, where 1 is a pixel of geometry, ΔE 4, or 3% of opacity. */
function layerDistance(used: ShadowLayer, wanted: ShadowLayer): number {
  if (used.inset !== wanted.inset) return FAR;
  const geometry = used.lengths.map((length, index) => Math.abs(length - (wanted.lengths[index] ?? 0)));
  if (!used.color || !wanted.color) return Math.max(...geometry);
  const opacity = Math.abs(alphaOf(used.color) - alphaOf(wanted.color)) / 0.03;
  return Math.max(...geometry, deltaE(used.color, wanted.color) / 4, opacity);
}

/** How far the worst of `layers` is from its nearest among `others`. */
export function distanceFrom(layers: ShadowLayer[], others: ShadowLayer[]): number {
  return Math.max(0, ...layers.map((layer) => Math.min(FAR, ...others.map((other) => layerDistance(layer, other)))));
}

/** Rings are borders, so the page may add one. */
export const compareShadow: Comparer = ({ element, style }, allowed, standards) => {
  const used = paintOf(style).shadows;
  const candidates = allowed.flatMap((stated) => {
    const wanted = parseShadow(stated.value);
    if (!wanted) return [];
    const extra = distanceFrom(
      used.filter((layer) => !isRing(layer)),
      wanted,
    );
    const needed = paintOf(style).borders.length > 0 ? wanted.filter((layer) => !isRing(layer)) : wanted;
    return [{ stated, target: formatShadow(wanted), distance: Math.max(extra, distanceFrom(needed, used)) }];
  });
  const nearest = minBy(candidates, ({ distance }) => distance);
  if (!nearest) return undefined;
  const known = standards.tokens('shadow').flatMap(({ value }) => parseShadow(value) ?? []);
  return {
    element,
    property: 'box-shadow',
    fit: fitOf(nearest.distance, 0.5, 2),
    current: formatShadow(used),
    target: nearest.target,
    stated: nearest.stated,
    blames: [{ property: 'box-shadow', from: style['box-shadow'], to: nearest.stated.value }],
    isToken: distanceFrom(used, known) <= 0.5,
  };
};
