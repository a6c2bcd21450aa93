import { groupBy, minBy } from '../../model/collections.js';
import type { Allowed } from '../../model/design.js';
import type { ComputedStyle, Longhand } from '../../model/style.js';
import { alphaOf, type Color, deltaE, formatColor, paintOver, parseColor } from '../../values/color.js';
import { displayColor, isInPalette, ROLE_TOLERANCE, SAME_COLOR } from '../scene/palette.js';
import { backdropOf, hasOwnOutline, isRing, paintOf } from '../scene/surfaces.js';
import { type Comparer, type Comparison, fitOf, type Sample, type Standards } from './comparison.js';

const FAR = 100;
const TRANSPARENT = 'rgba(0, 0, 0, 0)';

/** A colour of the page, and the longhands that have it. */
interface Used {
  longhands: Longhand[];
  css: string;
}

/** Holds one colour of the page to those that the design allows for it. */
export function compareColor(
  sample: Sample,
  property: string,
  used: Used,
  allowed: Allowed,
  standards: Standards,
): Comparison | undefined {
  const color = parseColor(used.css);
  const below = backdropOf(property === 'color' ? sample.element : sample.element.parent, standards.blank);
  const candidates = allowed.flatMap((stated) => {
    const wanted = parseColor(stated.value);
    return color && wanted ? [{ stated, target: formatColor(wanted), distance: distance(color, wanted, below) }] : [];
  });
  const nearest = minBy(candidates, (candidate) => candidate.distance);
  if (!color || !nearest) return undefined;
  const current = displayColor(used.css);
  return {
    element: sample.element,
    property,
    fit: fitOf(nearest.distance, SAME_COLOR, ROLE_TOLERANCE),
    current,
    target: nearest.target,
    stated: nearest.stated,
    blames: used.longhands.map((longhand) => ({ property: longhand, from: used.css, to: nearest.target })),
    isToken: alphaOf(color) === 0 || isInPalette(standards.palette, used.css),
  };
}

/** Colours match if they are the same at much the same opacity, or if they come out the same on their backdrop. */
function distance(used: Color, wanted: Color, below: Color | undefined): number {
  const [usedAlpha, wantedAlpha] = [alphaOf(used), alphaOf(wanted)];
  if (usedAlpha === 0 && wantedAlpha === 0) return 0;
  const isAsOpaque = usedAlpha >= wantedAlpha * 0.6 && usedAlpha <= wantedAlpha + 0.05 && usedAlpha > 0;
  const asPainted = below ? deltaE(paintOver(used, below), paintOver(wanted, below)) : FAR;
  return isAsOpaque ? Math.min(deltaE(used, wanted), usedAlpha < 1 ? asPainted : FAR) : asPainted;
}

export const compareBackground: Comparer = (sample, allowed, standards) => {
  const css = sample.style['background-color'];
  const comparison = compareColor(
    sample,
    'background-color',
    { longhands: ['background-color'], css },
    allowed,
    standards,
  );
  const { background, hasImage } = paintOf(sample.style);
  if (!comparison || background || !hasImage) return comparison;
  if (!sample.style['background-image'].includes('gradient(')) return undefined;
  const blames = [{ property: 'background-image', from: sample.style['background-image'] }];
  return { ...comparison, fit: 'off', current: 'a gradient', blames, isToken: false };
};

export const compareTextColor: Comparer = (sample, allowed, standards) =>
  compareColor(sample, 'color', { longhands: ['color'], css: sample.style.color }, allowed, standards);

/** A line round an element may be drawn as a border, an outline or a ring of shadow. */
export function compareEdgeColor(property: 'border-color' | 'outline-color'): Comparer {
  return (sample, allowed, standards) => {
    const compare = (edge: Used): Comparison[] =>
      [compareColor(sample, property, edge, allowed, standards) ?? []].flat();
    const edges = property === 'border-color' ? edgesOf(sample.style) : edgesOf(sample.style).reverse();
    const asDrawn = edges.flatMap(compare);
    // Rings are usually a faint form of the colour.
    const asSolid = edges.flatMap(({ longhands, css }) =>
      longhands[0]?.startsWith('border') ? [] : compare({ longhands, css: opaque(css) }),
    );
    // A border that is to be transparent says nothing against an outline.
    const isBorderless =
      property === 'border-color' && edges.every(({ longhands }) => longhands[0] === 'outline-color');
    const asAbsent = isBorderless && edges.length > 0 ? compare({ longhands: [], css: TRANSPARENT }) : [];
    const best = [...asDrawn, ...asSolid, ...asAbsent].find(({ fit }) => fit === 'exact') ?? asDrawn[0];
    if (best) return best;

    const [missing] = compare({ longhands: [], css: TRANSPARENT });
    const blames = [{ property: property === 'border-color' ? 'border-top-width' : 'outline-style', from: 'none' }];
    return missing && { ...missing, current: 'none', blames };
  };
}

/** From the inside out. The browser's own focus ring is none of the page's. */
function edgesOf(style: ComputedStyle): Used[] {
  const { borders, shadows } = paintOf(style);
  const rings = shadows.filter(isRing).flatMap(({ color }) => (color ? formatColor(color) : []));
  return [
    ...[...groupBy(borders, (side) => style[side])].map(([css, longhands]) => ({ longhands, css })),
    ...rings.map((css): Used => ({ longhands: ['box-shadow'], css })),
    ...(hasOwnOutline(style) ? [{ longhands: ['outline-color'], css: style['outline-color'] } satisfies Used] : []),
  ];
}

function opaque(css: string): string {
  const color = parseColor(css);
  return color ? formatColor({ ...color, alpha: 1 }) : css;
}
