import type { PageElement } from '../../model/capture.js';
import type { ComputedStyle, Longhand } from '../../model/style.js';
import { broken } from '../finding.js';
import type { Rule } from '../rule.js';

const INHERITED = /^(color|font-.*|line-height)$/;
const INITIAL = /^(0px|none|normal|rgba\(0, 0, 0, 0\))$/;
/** The longhand that shows whether a shorthand took effect. */
const TELLING: [RegExp, string][] = [
  [/^background$/, 'background-color'],
  [/^font$/, 'font-size'],
  [/^gap$/, 'row-gap'],
  [/^border-radius$/, 'border-top-left-radius'],
  [/^border-color$/, 'border-top-color'],
  [/^border$/, 'border-top-width'],
  [/^(border-(top|right|bottom|left))$/, '$1-width'],
  [/^(padding|margin)(-block(-start)?)?$/, '$1-top'],
  [/^(padding|margin)-block-end$/, '$1-bottom'],
  [/^(padding|margin)-inline(-start)?$/, '$1-left'],
  [/^(padding|margin)-inline-end$/, '$1-right'],
];

/** A `var()` that is not defined voids its whole declaration. It counts where no other declaration has won instead. */
export const undefinedVariables: Rule = {
  id: 'undefined-variable',
  criterion: 'components',
  weight: 1,
  *judge({ capture, appearances }) {
    for (const { property, variable, meant, state, pseudo, ids, position } of capture.voidDeclarations) {
      const lacking = new Set(ids);
      const [pattern = /^$/, longhand = ''] = TELLING.find(([shorthand]) => shorthand.test(property)) ?? [];
      for (const appearance of appearances) {
        const { element } = appearance;
        const owner = element.pseudo ? element.parent : element;
        if (element.pseudo !== pseudo || !owner || !lacking.has(owner.id)) continue;
        const style = state ? capture.states?.get(element.id)?.[state] : element.style;
        if (!style || !isUnset(property.replace(pattern, longhand) as Longhand, style, element)) continue;
        yield broken(appearance, {
          property,
          state,
          current: `var(${variable}), which is not defined`,
          identity: variable,
          target: meant ? `a defined variable, such as var(${meant})` : 'a defined variable',
          blames: [],
          position,
        });
      }
    }
  },
};

function isUnset(longhand: Longhand, style: ComputedStyle, element: PageElement): boolean {
  const value = style[longhand];
  if (INHERITED.test(longhand))
    return element.textWithin > 0 && (!element.parent || value === element.parent.style[longhand]);
  if (/^border-.*-color$/.test(longhand))
    return value === style.color && style[longhand.replace('color', 'width') as Longhand] !== '0px';
  return INITIAL.test(value) && (longhand !== 'background-color' || style['background-image'] === 'none');
}
