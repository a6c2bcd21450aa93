import type { PageElement } from '../../model/capture.js';
import type { TextProperty } from '../../model/design.js';
import { familyKey, parseFamilies } from '../../values/font.js';
import { type Comparison, contradiction } from '../compare/comparison.js';
import { compareText, TEXT_GROUPS } from '../compare/text.js';
import { found, MET, remark, withoutChanges } from '../finding.js';
import type { Rule } from '../rule.js';
import { type Appearance, hasShrunk, isInPassing, pixelsOf } from '../scene/appearances.js';
import { closest, textProminence } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';

/** Text from this size up is a title, which may shrink on narrow screens. */
const TITLE_SIZE = 20;

interface TextScale {
  property: TextProperty;
  weight: number;
  /** With fewer values than this the design has no scale, and others are only remarked on. */
  leastValues: number;
  isExempt?(appearance: Appearance, scene: Scene): boolean;
  /** Whether a value outside the scale is one that hardly shows, or that the browser gave. */
  isSlight?(element: PageElement, comparison: Comparison): boolean;
}

export function isTypeset(element: PageElement): boolean {
  return element.text > 0 && element.writing !== 'icon' && !element.svg && element.pseudo !== '::placeholder';
}

/** Is each value of `property` that the page's text has in the design? */
function textScale({ property, weight, leastValues, isExempt, isSlight }: TextScale): Rule {
  return {
    id: property,
    criterion: 'typography',
    weight,
    *judge(scene) {
      const scale = scene.tokens(TEXT_GROUPS[property]);
      const isScale = new Set(scale.map(({ value }) => value)).size >= leastValues;

      for (const appearance of scale.length > 0 ? scene.appearances : []) {
        const { element, width } = appearance;
        if (!isTypeset(element)) continue;
        const comparison = compareText(property, { element, style: element.style, width }, scale, scene);
        if (!comparison) continue;

        const fault = contradiction(comparison);
        if (fault && isExempt?.(appearance, scene)) continue;
        const isMinor = comparison.fit === 'near' || element.writing === 'symbols' || isSlight?.(element, comparison);
        if (!fault) yield found(appearance, comparison.current, textProminence(element), MET);
        else if (!isScale)
          yield remark(appearance, { ...fault, severity: 'minor', blames: withoutChanges(fault.blames) });
        else {
          const verdict = {
            credit: isMinor ? 0.5 : 0,
            fault: { ...fault, severity: isMinor ? 'minor' : 'major' } as const,
          };
          yield found(appearance, comparison.current, textProminence(element), verdict);
        }
      }
    },
  };
}

function isShrunkTitle(appearance: Appearance): boolean {
  return hasShrunk(appearance, 'font-size') && pixelsOf(appearance.all[0].element, 'font-size') >= TITLE_SIZE;
}

export const fontFamilies = textScale({
  property: 'font-family',
  weight: 3,
  leastValues: 1,
  // A design with no face for code says nothing against a monospaced one.
  isExempt: ({ element }, scene) =>
    closest(element, ({ tag }) => ['code', 'pre', 'kbd', 'samp'].includes(tag)) !== undefined &&
    /mono/i.test(element.style['font-family']) &&
    !scene.tokens('fontFamily').some(({ name, value }) => /mono|code/i.test(name + value)),
  // One of the design's own named fallbacks.
  isSlight: (_, { current, stated }) =>
    !/^(serif|sans-serif|monospace)$/.test(current) &&
    parseFamilies(stated.value).map(familyKey).includes(familyKey(current)),
});

export const fontSizes = textScale({
  property: 'font-size',
  weight: 3,
  leastValues: 3,
  isExempt: (appearance) =>
    isShrunkTitle(appearance) ||
    isInPassing(appearance, 'font-size') ||
    ['sub', 'sup'].includes(appearance.element.tag),
  isSlight: ({ tag }) => ['small', 'code', 'kbd'].includes(tag),
});

export const fontWeights = textScale({
  property: 'font-weight',
  weight: 1.5,
  leastValues: 2,
  isSlight: ({ tag }, { current }) => ['strong', 'b', 'th'].includes(tag) && current === '700',
});

export const lineHeights = textScale({
  property: 'line-height',
  weight: 1,
  leastValues: 2,
  isExempt: (appearance) => appearance.element.style['line-height'] === 'normal' || isShrunkTitle(appearance),
  // Line height shows between the lines of a paragraph, and hardly in a label.
  isSlight: ({ text }) => text < 60,
});

export const letterSpacings = textScale({
  property: 'letter-spacing',
  weight: 0.5,
  leastValues: 1,
  isExempt: (appearance) => appearance.element.style['letter-spacing'] === 'normal' || isShrunkTitle(appearance),
  isSlight: (element) => Math.abs(pixelsOf(element, 'letter-spacing')) < pixelsOf(element, 'font-size') * 0.05,
});
