import { hasWords, subtreeOf } from '../criteria/scene/elements.js';
import { displayColor } from '../criteria/scene/palette.js';
import type { PageElement } from '../model/capture.js';
import { groupBy } from '../model/collections.js';
import type { Trait } from '../model/parts.js';
import { BORDER_COLORS, BORDER_WIDTHS, type Longhand, PADDINGS, RADII } from '../model/style.js';
import { collapseSides, type Sides } from '../values/css.js';
import { readable } from '../values/readable.js';

/** A trait, with the first element that has its commonest value. */
export interface Reading extends Pick<Trait, 'property' | 'values' | 'sides'> {
  element: PageElement;
}

type Longhands = (element: PageElement) => readonly Longhand[];

const OF_THE_BOX: Record<string, Longhands> = {
  'background-color': () => ['background-color'],
  'border-width': () => BORDER_WIDTHS,
  'border-color': ({ style }) => BORDER_COLORS.filter((_, side) => style[BORDER_WIDTHS[side] as Longhand] !== '0px'),
  'border-radius': () => RADII,
  'box-shadow': () => ['box-shadow'],
  padding: () => PADDINGS,
};
const OF_THE_TEXT = ['color', 'font-family', 'font-size', 'font-weight'] as const;

/** How the elements of one part look. */
export function readingsOf(elements: PageElement[], withText: boolean): Reading[] {
  const texts = (withText ? elements.flatMap(subtreeOf) : []).filter(
    (element) => hasWords(element) && !element.selectable,
  );
  return [
    ...Object.entries(OF_THE_BOX).flatMap(([property, longhands]) => read(property, longhands, elements)),
    ...OF_THE_TEXT.flatMap((property) => read(property, () => [property], texts)),
  ];
}

function read(property: string, longhandsOf: Longhands, elements: PageElement[]): Reading[] {
  const isColor = property.endsWith('color');
  const looks = elements.flatMap((element) => {
    const sides = longhandsOf(element).map((longhand) => ({ property: longhand, value: element.style[longhand] }));
    const shown = sides.map(({ value }) => (isColor ? displayColor(value) : readable(value)));
    const value = shown.length === 4 ? collapseSides(shown as Sides) : [...new Set(shown)].join(' ');
    return value.trim() ? { element, sides, value } : [];
  });
  const groups = [...groupBy(looks, ({ value }) => value).values()].sort((a, b) => b.length - a.length);
  const values = groups.map(([{ value }]) => value);
  return groups.slice(0, 1).map(([{ element, sides }]) => ({ property, values, element, sides }));
}
