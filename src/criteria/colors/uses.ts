import type { PageElement } from '../../model/capture.js';
import { groupBy, memoizeWeakly } from '../../model/collections.js';
import type { State } from '../../model/design.js';
import type { ComputedStyle } from '../../model/style.js';
import { formatColor } from '../../values/color.js';
import type { Sighting } from '../finding.js';
import { boxProminence, isDisabled, textProminence } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';
import { gradientStops, hasOwnOutline, isRing, paintOf, visibleColor } from '../scene/surfaces.js';

/** A colour that a style paints. */
interface Painted {
  property: string;
  longhands: string[];
  css: string;
  /** `shade` is a soft shadow. */
  as: 'text' | 'surface' | 'line' | 'shade' | 'shape';
}

export interface ColorUse extends Painted, Sighting {
  state?: State;
  prominence: number;
}

const SHAPES = ['path', 'rect', 'circle', 'ellipse', 'polygon', 'polyline', 'line', 'text', 'tspan', 'use'];
const BROWSER_PLACEHOLDER = 'rgb(117, 117, 117)';
const BROWSER_RULE = 'rgb(128, 128, 128)';
const paintedBy = memoizeWeakly(readColors);

/** Every colour that the page shows, at rest and in each state. */
export function* colorUses({ appearances, capture }: Scene): Generator<ColorUse> {
  for (const appearance of appearances) {
    const { element } = appearance;
    if (isDisabled(element)) continue;
    const known = colorsOf(element, element.style);
    for (const painted of known) yield placed(painted, appearance);

    const states = capture.states?.get(element.id);
    if (states?.resting !== element.style) continue;
    for (const state of ['hover', 'focus', 'active'] as const) {
      const style = states[state];
      for (const painted of style ? colorsOf(element, style) : []) {
        if (known.some(({ property, css }) => property === painted.property && css === painted.css)) continue;
        known.push(painted);
        yield placed(painted, appearance, state);
      }
    }
  }
}

function placed(painted: Painted, { element, widths }: Sighting, state?: State): ColorUse {
  const { property, longhands, css, as } = painted;
  return {
    property,
    longhands,
    css,
    as,
    element,
    widths,
    state,
    prominence: prominenceOf(element, painted) / (state ? 4 : 1),
  };
}

function colorsOf(element: PageElement, style: ComputedStyle): Painted[] {
  if (element.tag === 'stop') return [one('stop-color', style, 'shape')].flat();
  if (element.svg && element.tag !== 'svg') return shapeColors(element, style);
  const isNative =
    (element.tag === 'input' && element.text === 0 && style.appearance !== 'none') ||
    (element.tag === 'hr' && style['border-top-color'] === BROWSER_RULE && !paintOf(style).background);
  if (isNative || (element.pseudo === '::placeholder' && style.color === BROWSER_PLACEHOLDER)) return [];
  return paintedBy(style).filter(({ as }) => as !== 'text' || (element.text > 0 && !isEmoji(element)));
}

function isEmoji({ writing, pseudo, style }: PageElement): boolean {
  return writing === 'icon' && !pseudo && !/icon|symbols|awesome/i.test(style['font-family']);
}

function shapeColors({ tag }: PageElement, style: ComputedStyle): Painted[] {
  if (!SHAPES.includes(tag)) return [];
  // A line has no inside, and what `use` draws may have a fill of its own.
  const hasFill = tag !== 'line' && !(tag === 'use' && style.fill === 'rgb(0, 0, 0)');
  return [...(hasFill ? one('fill', style, 'shape') : []), ...one('stroke', style, 'shape')];
}

function one(property: keyof ComputedStyle, style: ComputedStyle, as: Painted['as']): Painted[] {
  return visibleColor(style[property]) ? [{ property, longhands: [property], css: style[property], as }] : [];
}

function readColors(style: ComputedStyle): Painted[] {
  const { borders, shadows } = paintOf(style);
  return [
    ...(visibleColor(style['-webkit-text-fill-color']) ? one('color', style, 'text') : []),
    ...one('background-color', style, 'surface'),
    ...gradientStops(style['background-image']).map(
      (css): Painted => ({ property: 'background-image', longhands: ['background-image'], css, as: 'surface' }),
    ),
    ...[...groupBy(borders, (side) => style[side])].map(
      ([css, longhands]): Painted => ({ property: 'border-color', longhands, css, as: 'line' }),
    ),
    ...(hasOwnOutline(style) ? one('outline-color', style, 'line') : []),
    ...shadows.flatMap((layer): Painted[] =>
      layer.color
        ? [
            {
              property: 'box-shadow',
              longhands: ['box-shadow'],
              css: formatColor(layer.color),
              as: isRing(layer) ? 'line' : 'shade',
            },
          ]
        : [],
    ),
  ];
}

function prominenceOf(element: PageElement, { as }: Painted): number {
  if (as === 'text') return textProminence(element);
  return as === 'surface' || as === 'shape' ? boxProminence(element) : boxProminence(element) / 8;
}
