import { compareRadius } from '../../criteria/compare/box.js';
import { compareBackground, compareColor, compareEdgeColor } from '../../criteria/compare/color.js';
import type { Comparer, Comparison, Sample, Standards } from '../../criteria/compare/comparison.js';
import { compareShadow } from '../../criteria/compare/shadow.js';
import { compareText } from '../../criteria/compare/text.js';
import { displayColor } from '../../criteria/scene/palette.js';
import { isRing, paintOf, visibleColor } from '../../criteria/scene/surfaces.js';
import type { Allowed, TextProperty } from '../../model/design.js';
import { BORDER_WIDTHS, type ComputedStyle, type Longhand, RADII } from '../../model/style.js';
import { formatColor } from '../../values/color.js';
import { collapseSides, type Sides } from '../../values/css.js';
import { formatShadow } from '../../values/shadow.js';
import type { RuleName } from '../ledger.js';

/** One thing in which two elements may differ. */
export interface Property {
  name: string;
  rule: RuleName;
  /** The value as a design would state it. `none` where the element paints no such thing. */
  read(style: ComputedStyle): string;
  compare: Comparer;
  /** Whether a wrong value moves things. */
  takesRoom?: true;
}

function color(name: Longhand): Property {
  return {
    name,
    rule: 'color',
    read: (style) => (visibleColor(style[name]) ? style[name] : 'none'),
    compare: (sample, allowed, standards) =>
      compareColor(sample, name, { longhands: [name], css: sample.style[name] }, allowed, standards),
  };
}

function type(name: TextProperty, read: Property['read'] = (style) => style[name]): Property {
  return { name, rule: 'type', read, takesRoom: true, compare: (...given) => compareText(name, ...given) };
}

/** For values that are either the same or not. */
function literal(name: string, rule: RuleName, longhands: readonly Longhand[], read: Property['read']): Property {
  const compare = ({ element, style }: Sample, [stated]: Allowed): Comparison | undefined =>
    stated && {
      element,
      property: name,
      fit: 'off',
      current: read(style),
      target: stated.value,
      stated,
      blames: longhands.map((property) => ({ property, from: style[property] })),
      isToken: false,
    };
  return { name, rule, read, compare };
}

const orTransparent =
  (compare: Comparer): Comparer =>
  (sample: Sample, allowed: Allowed, standards: Standards) =>
    compare(
      sample,
      allowed.map((stated) => (stated.value === 'none' ? { ...stated, value: 'transparent' } : stated)),
      standards,
    );

/** A line round an element may be a border or a ring of shadow. */
function edgeColor(style: ComputedStyle): string {
  const { borders, shadows } = paintOf(style);
  const ring = shadows.find(isRing)?.color;
  return borders[0] ? style[borders[0]] : ring ? formatColor(ring) : 'none';
}

function edgeWidths(style: ComputedStyle): string {
  const { borders, shadows } = paintOf(style);
  const ring = shadows.find(isRing)?.lengths[3];
  if (borders.length === 0) return ring ? `${ring}px` : 'none';
  return collapseSides(BORDER_WIDTHS.map((side) => style[side]) as Sides);
}

function gradient(style: ComputedStyle): string {
  const image = style['background-image'];
  return image.includes('gradient(') && !image.includes('url(')
    ? image.replace(/(rgba?|oklch|oklab|color)\([^()]*\)/g, displayColor)
    : 'none';
}

export const TEXT_COLOR = color('color');
export const BACKGROUND: Property = {
  ...color('background-color'),
  compare: orTransparent((sample, allowed, standards) =>
    // A gradient is compared on its own.
    compareBackground({ ...sample, style: { ...sample.style, 'background-image': 'none' } }, allowed, standards),
  ),
};
export const EDGE_COLOR: Property = {
  name: 'border-color',
  rule: 'color',
  read: edgeColor,
  compare: orTransparent(compareEdgeColor('border-color')),
};
export const GRADIENT = literal('background-image', 'color', ['background-image'], gradient);

export const OF_TEXT: Property[] = [
  TEXT_COLOR,
  type('font-family'),
  type('font-size'),
  type('font-weight'),
  // As a ratio, so that a wrong size is not a wrong line height too.
  type('line-height', (style) => {
    const ratio = Number.parseFloat(style['line-height']) / Number.parseFloat(style['font-size']);
    return ratio ? String(Number(ratio.toFixed(3))) : 'normal';
  }),
  type('letter-spacing'),
  literal('text-decoration-line', 'type', ['text-decoration-line'], (style) => style['text-decoration-line']),
];

export const EDGE_WIDTH: Property = { ...literal('border-width', 'shape', BORDER_WIDTHS, edgeWidths), takesRoom: true };

export const OF_BOX: Property[] = [
  BACKGROUND,
  GRADIENT,
  EDGE_COLOR,
  EDGE_WIDTH,
  {
    name: 'border-radius',
    rule: 'shape',
    read: (style) => collapseSides(RADII.map((corner) => style[corner].split(' ')[0]) as Sides),
    compare: compareRadius,
  },
  {
    name: 'box-shadow',
    rule: 'shape',
    read: (style) => formatShadow(paintOf(style).shadows.filter((layer) => !isRing(layer))),
    compare: compareShadow,
  },
];

export const OF_ICON: Property[] = [color('fill'), color('stroke')];
