import type { Change } from '../../../model/result.js';
import { alphaOf, deltaE, parseColor } from '../../../values/color.js';
import { sameEasing } from '../../../values/easing.js';
import { familyKey, parseFamilies, toWeight } from '../../../values/font.js';
import { toPixels } from '../../../values/length.js';
import { formatShadow, parseShadow } from '../../../values/shadow.js';
import { toMilliseconds } from '../../../values/time.js';

export type Kind = 'color' | 'time' | 'easing' | 'family' | 'weight' | 'shadow' | 'length';

export function kindOf({ property, from, to }: Change): Kind {
  if (property === 'font-family') return 'family';
  if (property === 'font-weight') return 'weight';
  if (property.endsWith('timing-function')) return 'easing';
  if (/-(duration|delay)$/.test(property)) return 'time';
  if (property.endsWith('color') || parseColor(from) || parseColor(to)) return 'color';
  return property.endsWith('shadow') ? 'shadow' : 'length';
}

/** Whether two values are the same, however each is written. */
export function sameValue(kind: Kind, a: string, b: string): boolean {
  const equalAs = <T>(read: (css: string) => T | undefined): boolean => read(a) !== undefined && read(a) === read(b);
  if (a.replace(/\s/g, '') === b.replace(/\s/g, '')) return true;
  switch (kind) {
    case 'color': {
      const [first, second] = [parseColor(a), parseColor(b)];
      return !!first && !!second && deltaE(first, second) < 0.6 && Math.abs(alphaOf(first) - alphaOf(second)) < 0.011;
    }
    case 'time':
      return equalAs(toMilliseconds);
    case 'easing':
      return sameEasing(a, b);
    case 'family':
      return equalAs((stack) => familyKey(parseFamilies(stack)[0] ?? ''));
    case 'weight':
      return equalAs(toWeight);
    case 'shadow':
      return equalAs((css) => (parseShadow(css)?.length ? formatShadow(parseShadow(css) ?? []) : undefined));
    case 'length':
      return equalAs((css) => (/(?<!r)em\b/i.test(css) ? undefined : toPixels(css)?.toFixed(2)));
  }
}

/** The target in the unit that the author used, where that is exact. */
export function inUnitOf(written: string, { from, to }: Change): string {
  const [, amount, unit] = written.match(/^(-?[\d.]+)(rem|s)$/) ?? [];
  const milliseconds = toMilliseconds(to);
  if (unit === 's' && milliseconds !== undefined) return `${milliseconds / 1000}s`;
  if (unit !== 'rem' || ![from, to].every((css) => /^-?[\d.]+px$/.test(css))) return to;
  const rems = (Number.parseFloat(to) * Number(amount)) / Number.parseFloat(from);
  const rounded = Number(rems.toFixed(4));
  return Math.abs(rems - rounded) < 1e-9 ? `${rounded}rem` : to;
}
