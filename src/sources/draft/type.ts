import { parseColor } from '../../values/color.js';
import { formatPixels } from '../../values/length.js';
import type { Draft, TypeStyle } from './draft.js';
import { freeName } from './names.js';

const PLAIN_FAMILY = /^[\p{L}_-][\p{L}\d_-]*( \p{L}[\p{L}\d_-]*)*$/u;

/** A family's name as CSS. One such as Sienna would be taken for a colour without its quotes. */
export function quoteFamily(family: string): string {
  return PLAIN_FAMILY.test(family) && !parseColor(family) ? family : `"${family.replace(/["\\<>{};\p{Cc}]/gu, '')}"`;
}

/** A ratio, or a length where the ratio is so far from the usual ones that it would be read as pixels or as 0. */
export function lineHeightOf(leading: number, size: number): TypeStyle['lineHeight'] {
  const ratio = Number((leading / size).toFixed(2));
  return ratio > 0 && ratio < 5 ? ratio : formatPixels(leading);
}

export const keyOf = ({ fluidSize: _, ...style }: TypeStyle): string => JSON.stringify(style);

/** The name that `style` has in `typography`, which gains it under one of `names` if it has none. */
export function nameOfStyle(style: TypeStyle, typography: Draft['typography'], ...names: string[]): string {
  const name = Object.entries(typography).find(([, other]) => keyOf(other) === keyOf(style))?.[0];
  if (name) return name;
  const added = freeName(typography, ...names);
  typography[added] = style;
  return added;
}

/** Names for a style that has no role. Apart from `code`, none of them is read as a role. */
export function typeNames(style: TypeStyle, body: TypeStyle | undefined): string[] {
  const ratio = Number.parseFloat(style.fontSize) / Number.parseFloat(body?.fontSize ?? '16px');
  if (/mono|courier|consol|menlo/i.test(style.fontFamily)) return ['code'];
  if (ratio >= 1.5) return ['feature'];
  if (style.fontWeight > (body?.fontWeight ?? 400)) return ratio < 1 ? ['label'] : ['strong'];
  if (ratio > 1) return ['lead'];
  return ratio < 1 ? ['small', 'caption', 'note'] : ['copy'];
}
