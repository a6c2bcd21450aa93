import type { PageElement } from '../../model/capture.js';
import { groupBy, memoizeWeakly } from '../../model/collections.js';
import type { Allowed, Design, TextProperty, TextStyle } from '../../model/design.js';
import { firstFamily, typefaceKey } from '../../values/font.js';
import { toPixels } from '../../values/length.js';
import { pixelsOf } from '../scene/appearances.js';
import { closest, headingLevelOf, isInCode } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';

/** From this many characters on, text is read as a paragraph. */
const PARAGRAPH = 80;
/** A display face comes in many sizes and weights, and a label's in few. */
const LABEL = /label|caption|eyebrow|kicker|overline/;

/**
 * What the design gives to this text in particular, where that can be told without a selector: a face that only the
 * labels have marks a label, and a paragraph that is smaller than the body's size is still body copy.
 */
export function styleOfText(element: PageElement, property: TextProperty, scene: Scene): Allowed | undefined {
  if (isInCode(element) || property === 'font-family') return undefined;
  const { byFace, bodySizes } = indexOf(scene.design);
  const own = byFace.get(typefaceKey(firstFamily(element.style['font-family'])));
  if (own) return own.style[property];

  const isAside = closest(
    element,
    (above) => /^(nav|footer|small|figcaption|table)$/.test(above.tag) || headingLevelOf(above) !== undefined,
  );
  const isSmaller = bodySizes.every(({ value }) => pixelsOf(element, 'font-size') < (toPixels(value, scene) ?? 0));
  const isCopy = element.text >= PARAGRAPH && !isAside && pixelsOf(element, 'font-size') >= 14;
  return property === 'font-size' && !scene.isWhole('fontSize') && isCopy && isSmaller ? bodySizes : undefined;
}

const indexOf = memoizeWeakly(({ textStyles }: Design) => {
  const faceOf = ({ style }: TextStyle): string => typefaceKey(firstFamily(style['font-family']?.[0]?.value ?? ''));
  const alone = [
    ...groupBy(
      textStyles.filter(({ style }) => Object.keys(style).length > 1),
      faceOf,
    ),
  ].filter(([face, [first, second]]) => face && !second && LABEL.test(first.name));
  return {
    byFace: new Map(alone.map(([face, [style]]) => [face, style])),
    bodySizes: textStyles.filter(({ role }) => role === 'body').flatMap(({ style }) => style['font-size'] ?? []),
  };
});
