import type { Token } from '../../../model/design.js';
import type { Location } from '../../../model/location.js';
import { deltaE, parseColor } from '../../../values/color.js';
import { toPixels } from '../../../values/length.js';
import { kindOf, sameValue } from './kinds.js';
import type { Mention } from './mentions.js';
import type { Aim } from './site.js';
import { isNamedAfter } from './variables.js';

/** Up to this, a colour is a drifted copy of its target rather than another colour. */
const DRIFT_DELTA_E = 10;
const DRIFT_RATIO = 1.34;

/** Whether two gaps need different values in place of the same one. */
export function disagree(first: Aim[], second: Aim[]): boolean {
  return first.some((a) =>
    second.some((b) => sameValue(kindOf(a), a.from, b.from) && !sameValue(kindOf(a), a.to, b.to)),
  );
}

/**
 * Whether a new value could harm users of a variable beyond those `seen` at fault. It can't if the variable is named
 * after the token or is close to its value, unless they use the number for another purpose or in arithmetic.
 */
export function hasOtherUsers(variable: string, aims: Aim[], mentions: Mention[], seen: Location[]): boolean {
  const isNumber = aims.some((aim) => /length|time/.test(kindOf(aim)));
  if (isNumber && mentions.some(({ isInArithmetic }) => isInArithmetic)) return true;
  const isSeen = ({ location }: Mention): boolean =>
    seen.some(
      ({ file, line, column }) => file === location.file && line === location.line && column === location.column,
    );
  const others = mentions.filter((mention) => !isSeen(mention));
  const purposes = new Set(aims.map(({ property }) => purposeOf(property)));
  if (isNumber && others.some(({ property }) => !purposes.has(purposeOf(property)))) return true;
  return others.length > 0 && !aims.some((aim) => isNamedAfter(variable, aim) || hasDrifted(aim));
}

/** Whether the variable is named after a colour of the design's that has another value than the aims'. */
export function isAnotherTokens(variable: string, aims: Aim[], tokens: Token[]): boolean {
  const [aim] = aims;
  if (!aim || kindOf(aim) !== 'color' || isNamedAfter(variable, aim)) return false;
  const namesakes = tokens.filter(
    ({ group, name }) => group === 'color' && isNamedAfter(variable, { ...aim, token: name }),
  );
  return namesakes.length > 0 && !namesakes.some(({ value }) => sameValue('color', value, aim.to));
}

function hasDrifted(aim: Aim): boolean {
  const [from, to] = [parseColor(aim.from), parseColor(aim.to)];
  if (from && to) return deltaE(from, to) <= DRIFT_DELTA_E;
  if (kindOf(aim) !== 'length') return kindOf(aim) !== 'color';
  const ratio = (toPixels(aim.from) ?? Number.NaN) / (toPixels(aim.to) ?? Number.NaN);
  return ratio <= DRIFT_RATIO && ratio >= 1 / DRIFT_RATIO;
}

function purposeOf(property: string): string {
  if (/^(padding|margin)|gap$/.test(property)) return 'space';
  if (property.endsWith('radius')) return 'radius';
  if (/^(font|line-height)/.test(property)) return 'type';
  return property.replace(/^(max|min)-/, '').replace(/-.*/, '');
}
