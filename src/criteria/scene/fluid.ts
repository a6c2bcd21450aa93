import type { Capture, PageElement } from '../../model/capture.js';
import type { Token, TokenGroup } from '../../model/design.js';
import { type Longhand, MARGINS, PADDINGS } from '../../model/style.js';
import { toPixels } from '../../values/length.js';
import type { Standards } from '../compare/comparison.js';
import { lengthContext } from '../compare/nearest.js';
import { pixelsOf } from './appearances.js';
import { wordsIn } from './elements.js';

const DEPENDS_ON_WIDTH = /\d[sld]?v[wi]\b/;
/** No near miss is further off than this, in pixels and as a share. */
const MARGIN = { pixels: 2, share: 0.02 };
const SPACINGS: Longhand[] = [...PADDINGS, ...MARGINS, 'row-gap', 'column-gap', 'height'];

const LENGTHS: Partial<Record<TokenGroup, (element: PageElement) => number[]>> = {
  fontSize: (element) => [element, wordsIn(element) ?? element].map((one) => pixelsOf(one, 'font-size')),
  spacing: (element) => SPACINGS.map((longhand) => Math.abs(pixelsOf(element, longhand))),
};

/**
 * Tells which elements may match a token such as `clamp(40px, 5vw, 72px)` at one width and miss it at another:
 * those with a length in the span that the token passes through.
 */
export function nearFluidToken(
  tokens: Token[],
  { views }: Capture,
  standards: Standards,
): (element: PageElement) => boolean {
  const tests = tokens
    .filter(({ value }) => DEPENDS_ON_WIDTH.test(value))
    .map(({ group, value }) => {
      const sizes = views.flatMap(({ width }) => toPixels(value, lengthContext({ width }, standards)) ?? []);
      const low = Math.min(...sizes) * (1 - MARGIN.share) - MARGIN.pixels;
      const high = Math.max(...sizes) * (1 + MARGIN.share) + MARGIN.pixels;
      return (element: PageElement) => LENGTHS[group]?.(element).some((size) => size >= low && size <= high) ?? true;
    });
  return (element) => tests.some((isNear) => isNear(element));
}
