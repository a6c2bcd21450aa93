import type { Declaration } from 'postcss';
import type { StyleFile } from '../../../locate/styles/style-file.js';
import { kindOf, sameValue } from './kinds.js';
import type { Aim } from './site.js';

const ARITHMETIC = /\b(calc|min|max|clamp)\(|\bmath\.|\*|\s[+-]\s|-\$/;

/** Whether two gaps need different values in place of the same one. */
export function disagree(first: Aim[], second: Aim[]): boolean {
  return first.some((a) =>
    second.some((b) => sameValue(kindOf(a), a.from, b.from) && !sameValue(kindOf(a), a.to, b.to)),
  );
}

/**
 * Whether a variable has users that a new value would harm. A colour or a font that is no token is wrong for all of
 * them. A number may be right for another purpose, or as a factor.
 */
export function hasOtherUsers(variable: string, aims: Aim[], files: StyleFile[]): boolean {
  if (aims.every((aim) => !/length|time/.test(kindOf(aim)))) return false;
  const purposes = new Set(aims.map(({ property }) => purposeOf(property)));
  const declarations: Declaration[] = [];
  for (const { tree } of files) tree.walkDecls((declaration) => void declarations.push(declaration));

  const names = new Set([variable]);
  for (const name of names) {
    const mention = new RegExp(`(?<![\\w-])${name.replace(/[^\w-]/g, '\\$&')}(?![\\w-])`);
    for (const { prop, value } of declarations.filter((one) => mention.test(one.value))) {
      if (ARITHMETIC.test(value)) return true;
      if (/^(--|\$)/.test(prop)) names.add(prop);
      else if (!purposes.has(purposeOf(prop))) return true;
    }
  }
  return false;
}

function purposeOf(property: string): string {
  if (/^(padding|margin)|gap$/.test(property)) return 'space';
  if (property.endsWith('radius')) return 'radius';
  if (/^(font|line-height)/.test(property)) return 'type';
  return property.replace(/^(max|min)-/, '').replace(/-.*/, '');
}
