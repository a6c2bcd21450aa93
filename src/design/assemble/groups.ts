import type { TokenGroup } from '../../model/design.js';
import { formatColor, parseColor } from '../../values/color.js';
import { familyKey, parseFamilies } from '../../values/font.js';
import { toPixels } from '../../values/length.js';
import { toMilliseconds } from '../../values/time.js';
import type { Property } from '../interpret/property.js';
import { remembering } from '../words/pattern.js';

export const GROUPS: Partial<Record<Property, TokenGroup>> = {
  palette: 'color',
  color: 'color',
  'background-color': 'color',
  'border-color': 'color',
  'outline-color': 'color',
  'font-family': 'fontFamily',
  'font-size': 'fontSize',
  'font-weight': 'fontWeight',
  'line-height': 'lineHeight',
  'letter-spacing': 'letterSpacing',
  spacing: 'spacing',
  padding: 'spacing',
  unit: 'spacing',
  'border-radius': 'radius',
  'box-shadow': 'shadow',
  duration: 'duration',
  easing: 'easing',
  breakpoint: 'breakpoint',
};

/** One key for all the spellings of a value. */
export const valueKey = remembering((value): string => {
  const color = parseColor(value);
  if (color) return formatColor(color);
  if (/^[\d.-]/.test(value)) return String(toPixels(value) ?? toMilliseconds(value) ?? value);
  return value.includes('(') ? value : familyKey(parseFamilies(value)[0] ?? value);
});
