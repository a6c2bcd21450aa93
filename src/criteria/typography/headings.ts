import type { PageElement } from '../../model/capture.js';
import { memoizeWeakly, minBy } from '../../model/collections.js';
import type { TextStyle } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import { type Comparison, contradiction } from '../compare/comparison.js';
import { compareTextStyle } from '../compare/style.js';
import { type Finding, found, remark, withoutChanges } from '../finding.js';
import type { Rule } from '../rule.js';
import { type Appearance, hasShrunk, isSeenOnDesktop, pixelsOf } from '../scene/appearances.js';
import { headingLevelOf, wordsIn } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';

/** Does each heading have the style that the design gives its level, or else one of its heading styles? */
export const headingStyles: Rule = {
  id: 'heading-style',
  criterion: 'typography',
  weight: 2,
  *judge(scene) {
    for (const appearance of scene.appearances) {
      const level = headingLevelOf(appearance.element);
      if (level && appearance === appearance.all[0]) yield* judgeHeading(appearance, level, scene);
    }
  },
};

function* judgeHeading(widest: Appearance, level: number, scene: Scene): Generator<Finding> {
  const { textStyles } = scene.design;
  const offIn = (textStyle: TextStyle): Comparison[] =>
    compare(widest, textStyle, scene).filter(({ fit }) => fit === 'off');
  // A style is known first by its size.
  const cost = (textStyle: TextStyle): number =>
    offIn(textStyle).reduce((sum, { property }) => sum + (property === 'font-size' ? 1.5 : 1), 0);
  const own = minBy(
    textStyles.filter(({ role }) => role === `h${level}`),
    cost,
  );
  const nearest =
    own ??
    minBy(
      textStyles.filter(({ role }) => role === 'heading'),
      cost,
    );
  if (!nearest) return;

  const off = offIn(nearest);
  // The level of a heading is a matter of outline, and it may look like something else of the design's.
  const others = textStyles.filter(
    (other) => off.length > 0 && Object.keys(other.style).length >= 3 && offIn(other).length === 0,
  );
  // But main headings that all read as body text have lost their style.
  const isUnstyled = own && level <= 2 && others.every(({ role }) => role === 'body') && !standingOut(scene).has(level);
  const isAnotherStyle = others.length > 0 && !isUnstyled;
  if (!own && (isAnotherStyle || off.length > 1 || off[0]?.property === 'font-size')) return;

  for (const appearance of widest.all) {
    for (const comparison of compare(appearance, nearest, scene)) {
      const fault = contradiction(comparison, own ? `h${level}` : nearest.name);
      const sighting = { element: comparison.element, widths: appearance.widths };
      if (fault && isAnotherStyle)
        yield remark(sighting, {
          ...fault,
          severity: 'minor',
          blames: withoutChanges(fault.blames),
        });
      else
        yield found(sighting, `${level} ${comparison.property} ${comparison.current}`, 1, {
          credit: comparison.fit === 'off' ? 0 : 1,
          fault,
        });
    }
  }
}

/** The levels at which some heading is larger than the body's text. */
const standingOut = memoizeWeakly(({ appearances, widest }: Scene) => {
  const body = widest.elements.find(({ tag }) => tag === 'body');
  const isLarger = (words: PageElement | undefined): boolean =>
    !words || !body || pixelsOf(words, 'font-size') > pixelsOf(body, 'font-size');
  const headings = appearances.filter(({ element }) => headingLevelOf(element) && isLarger(wordsIn(element)));
  return new Set(headings.map(({ element }) => headingLevelOf(element)));
});

/** Once a heading has shrunk for a narrow screen, its size, leading and tracking are the page's to choose. */
function compare(appearance: Appearance, textStyle: TextStyle, scene: Scene): Comparison[] {
  const element = wordsIn(appearance.element);
  if (!element) return [];
  const comparisons = compareTextStyle(
    { element, style: element.style, width: appearance.width },
    textStyle.style,
    scene,
  );
  const size = comparisons.find(({ property }) => property === 'font-size');
  // A size that depends on the width has none here, and then the design has said how it shrinks.
  const statedSize = toPixels(size?.stated.value ?? '') ?? 0;
  const mayHaveShrunk = hasShrunk(appearance, 'font-size') || !isSeenOnDesktop(appearance);
  const isShrunk = mayHaveShrunk && pixelsOf(element, 'font-size') < statedSize;
  return isShrunk ? comparisons.filter(({ property }) => /family|weight/.test(property)) : comparisons;
}
