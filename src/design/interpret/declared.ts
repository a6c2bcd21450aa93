import { splitLayers } from '../../values/css.js';
import { toBezier } from '../../values/easing.js';
import { toWeight } from '../../values/font.js';
import { toPixels } from '../../values/length.js';
import { parseShadow } from '../../values/shadow.js';
import { toMilliseconds } from '../../values/time.js';
import { colorOfChannels, readColor } from './colors.js';
import { readStack } from './families.js';
import type { Literal } from './literals.js';
import type { Property } from './property.js';

type Value = Pick<Literal, 'kind' | 'value'>;

const COLOR_MIX = /color-mix\((?:[^()]|\([^()]*\))*\)/g;
const NUMBER = /^-?\d*\.?\d+$/;

/** The values of a text that its format says is for this property. None, if any part of it is not such a value. */
export function declaredValues(text: string, property: Property): Literal[] {
  const hasSides = /^(spacing|padding|border-radius)$/.test(property) && text.includes(' ');
  const parts = hasSides ? splitLayers(text).flat() : [text];
  let end = 0;
  const literals = parts.flatMap((part) => {
    const start = text.indexOf(part, end);
    end = start + part.length;
    const value = valueFor(part, property);
    return value ? [{ ...value, start, end }] : [];
  });
  return literals.length === parts.length ? literals : [];
}

function valueFor(text: string, property: Property): Value | undefined {
  const as = (kind: Value['kind'], value: string | false | undefined): Value | undefined =>
    value ? { kind, value } : undefined;
  switch (property) {
    case 'palette':
      return as('color', readColor(text) ?? colorOfChannels(text));
    case 'font-family':
      return as('family', text !== 'inherit' && readStack(text));
    case 'font-weight':
      return as('weight', toWeight(text)?.toString());
    case 'box-shadow': {
      const shadow = text.toLowerCase().replace(COLOR_MIX, (mix) => readColor(mix) ?? mix);
      return as('shadow', Boolean(parseShadow(shadow)?.length) && shadow);
    }
    case 'easing':
      return as('easing', (toBezier(text) !== undefined || /^(steps|linear)\(/.test(text)) && text);
    case 'duration':
      return NUMBER.test(text) ? as('number', text) : as('time', toMilliseconds(text) !== undefined && text);
    default:
      if (NUMBER.test(text)) return as('number', text);
      if (NUMBER.test(text.replace(/%$/, ''))) return as('percent', text);
      if (text === 'normal') return as('keyword', /^(line|letter)-/.test(property) && text);
      return as('length', toPixels(text, { viewportWidth: 1280 }) !== undefined && text);
  }
}
