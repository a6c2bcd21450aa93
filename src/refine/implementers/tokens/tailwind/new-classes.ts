import { LONGHANDS } from '../../../../locate/utilities.js';
import { groupBy } from '../../../../model/collections.js';
import type { Aim } from '../site.js';
import type { Theme } from './theme.js';
import { utilityValue } from './values.js';

const REMEDIES: Record<string, string> = {
  'overflow-wrap': '[overflow-wrap:anywhere]',
  'flex-wrap': 'flex-wrap',
  'max-width': 'max-w-full',
};
const PREFIXES: Record<string, string> = {
  color: 'text',
  'background-color': 'bg',
  'border-color': 'border',
  'font-size': 'text',
  'font-family': 'font',
  'font-weight': 'font',
  'line-height': 'leading',
  'letter-spacing': 'tracking',
  'box-shadow': 'shadow',
};
/** The wider first. */
const FOR_SIDES = Object.keys(LONGHANDS).filter((prefix) => /^(p[xytrbl]?|rounded.*)$/.test(prefix));

/** The classes for what no class of an element sets yet. */
export function newClasses(aims: Aim[], theme: Theme): string[] {
  const write = (prefix: string | undefined, aim: Aim): string[] => {
    const value = prefix && utilityValue(aim, theme);
    const variant = aim.inNewRuleFor && `${aim.inNewRuleFor === 'focus' ? 'focus-visible' : aim.inNewRuleFor}:`;
    return value ? [`${variant ?? ''}${prefix}-${value}`] : [];
  };
  const remedy = ({ property, to, within: { min, max } = {} }: Aim): string | undefined => {
    const name =
      property === 'white-space' ? `whitespace-${to}` : REMEDIES[property === 'width' ? 'max-width' : property];
    return name && `${min ? `min-[${min}px]:` : ''}${max ? `max-[${max}px]:` : ''}${name}`;
  };
  const single = aims.flatMap((aim) => remedy(aim) ?? write(PREFIXES[aim.property], aim));
  const sided = [...groupBy(aims, ({ to }) => to).values()].flatMap((alike) => {
    const open = new Map(alike.map((aim) => [aim.property, aim]));
    return FOR_SIDES.flatMap((prefix) => {
      const sides = LONGHANDS[prefix] ?? [];
      const aim = open.get(sides[0] ?? '');
      if (!aim || !sides.every((side) => open.has(side))) return [];
      for (const side of sides) open.delete(side);
      return write(prefix, aim);
    });
  });
  return [...single, ...sided];
}
