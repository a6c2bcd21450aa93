import type { PageElement } from '../../model/capture.js';
import type { Allowed, TextProperty, Token } from '../../model/design.js';
import { firstFamily, parseFamilies, sameTypeface, typefaceKey } from '../../values/font.js';
import { toPixels } from '../../values/length.js';
import { type Comparison, contradiction, type Sample } from '../compare/comparison.js';
import { isOnScale, lengthContext } from '../compare/nearest.js';
import { compareText, TEXT_GROUPS } from '../compare/text.js';
import { asNote, found, MET, remark, withoutTarget } from '../finding.js';
import { styleOfText } from '../identity/texts.js';
import type { Rule } from '../rule.js';
import { type Appearance, hasShrunk, isInPassing, pixelsOf } from '../scene/appearances.js';
import { closest, headingLevelOf, isInCode, isOrnament, textProminence } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';

/** Text from this size up is a title, which may shrink on narrow screens. */
const TITLE_SIZE = 20;
/** A size that is further from a stray one than this share is not what was meant. */
const REACH = 0.2;

interface TextScale {
  property: TextProperty;
  weight: number;
  isExempt?(appearance: Appearance, scene: Scene): boolean;
  /** Whether a value outside the scale is one that hardly shows, or that the browser gave. */
  isSlight?(element: PageElement, comparison: Comparison, scene: Scene): boolean;
}

export function isTypeset(element: PageElement): boolean {
  return element.text > 0 && element.writing !== 'icon' && !element.svg && element.pseudo !== '::placeholder';
}

/** Is each value of `property` that the page's text has in the design? */
function textScale({ property, weight, isExempt, isSlight }: TextScale): Rule {
  return {
    id: property,
    criterion: 'typography',
    weight,
    *judge(scene) {
      const scale = scene.tokens(TEXT_GROUPS[property]);
      const steps = scale.filter(({ certain }) => certain);
      const ofHeadings = linesOfHeadings(scene);
      const stepsOfText = steps.filter(({ source }) => property !== 'font-size' || !ofHeadings.has(source.line));
      const isWhole = scene.isWhole(TEXT_GROUPS[property]);

      for (const appearance of scale.length > 0 ? scene.appearances : []) {
        const { element, width } = appearance;
        if (!isTypeset(element)) continue;
        const sample = { element, style: element.style, width };
        const comparison = compareText(property, sample, scale, scene);
        if (!comparison) continue;
        const { current, fit } = comparison;
        if (fit === 'exact') {
          yield found(appearance, current, textProminence(element), MET);
          continue;
        }
        if (isExempt?.(appearance, scene)) continue;

        const ofItsStyle = compareText(property, sample, styleOfText(element, property, scene) ?? [], scene);
        const isInHeading = closest(element, (above) => headingLevelOf(above) !== undefined);
        const ofItsRole = property === 'font-family' && isInHeading ? facesOfHeadings(scene) : [];
        const fitting =
          ofItsRole.length > 0
            ? ofItsRole
            : (isInHeading ? steps : stepsOfText).filter((step) => !isForOtherText(step, element, scene));
        const ofItsKind = ofItsStyle ?? compareText(property, sample, fitting, scene);
        const stray = contradiction(fit === 'near' && !ofItsStyle ? comparison : (ofItsKind ?? comparison));
        if (!stray) continue;
        const hasTarget =
          ofItsStyle || fit === 'near' || property !== 'font-size' || isInReach(ofItsKind, sample, scene);
        const fault = hasTarget ? stray : withoutTarget(stray, 'a size');
        if (!isWhole && !ofItsStyle) yield remark(appearance, asNote(withoutTarget(fault, 'a value')));
        else {
          const isMinor =
            fit === 'near' ||
            element.writing === 'symbols' ||
            isOrnament(element) ||
            isSlight?.(element, comparison, scene);
          yield found(appearance, current, textProminence(element), {
            credit: isMinor ? 0.5 : 0,
            fault: { ...fault, severity: isMinor ? 'minor' : 'major', isGuess: !isWhole },
          });
        }
      }
    },
  };
}

/** A heading's size is no target for a logo or a figure. */
function linesOfHeadings({ design }: Scene): Set<number> {
  const headings = design.textStyles.filter(({ role = '' }) => role.startsWith('h'));
  return new Set(headings.flatMap(({ style }) => style['font-size'] ?? []).map(({ source }) => source.line));
}

function facesOfHeadings({ design }: Scene): Allowed {
  return design.textStyles.flatMap(({ role = '', style }) => (role.startsWith('h') && style['font-family']) || []);
}

function isForOtherText(step: Token, element: PageElement, scene: Scene): boolean {
  if (step.group === 'lineHeight') return isForOtherSize(step, element, scene);
  return step.group === 'fontSize' && isForOtherFace(step, element, scene);
}

/** Text in the size of a style takes the line height of that style, however near another one's is. */
function isForOtherSize({ value }: Token, element: PageElement, scene: Scene): boolean {
  const own = scene.design.textStyles
    .filter(({ style }) => isOnScale(pixelsOf(element, 'font-size'), style['font-size'] ?? [], scene))
    .flatMap(({ style }) => style['line-height'] ?? []);
  return own.length > 0 && own.every((one) => one.value !== value);
}

/** The size of a monospaced caption is no target for a line of serif. */
function isForOtherFace({ source }: Token, { style }: PageElement, { design }: Scene): boolean {
  const row = design.textStyles.find((one) => one.style['font-size']?.some((size) => size.source.line === source.line));
  const faces = row?.style['font-family']?.map(({ value }) => firstFamily(value)) ?? [];
  return faces.length > 0 && !faces.some((face) => sameTypeface(face, firstFamily(style['font-family'])));
}

function isInReach(comparison: Comparison | undefined, sample: Sample, scene: Scene): boolean {
  const size = toPixels(comparison?.target ?? '', lengthContext(sample, scene)) ?? 0;
  return Math.abs(size / pixelsOf(sample.element, 'font-size') - 1) <= REACH;
}

function isShrunkTitle(appearance: Appearance): boolean {
  return hasShrunk(appearance, 'font-size') && pixelsOf(appearance.all[0].element, 'font-size') >= TITLE_SIZE;
}

/** The least and the greatest size of a `clamp()` are on the scale at any width. */
function isEndOfFluidSize({ element }: Appearance, scene: Scene): boolean {
  const fluid = scene.tokens('fontSize').filter(({ value }) => value.startsWith('clamp('));
  return [1, 1e5].some((width) => isOnScale(pixelsOf(element, 'font-size'), fluid, lengthContext({ width }, scene)));
}

export const fontFamilies = textScale({
  property: 'font-family',
  weight: 3,
  // A design with no face for code says nothing against a monospaced one.
  isExempt: ({ element }, scene) =>
    isInCode(element) &&
    /mono/i.test(element.style['font-family']) &&
    !scene.tokens('fontFamily').some(({ name, value }) => /mono|code/i.test(name + value)),
  // One of the design's own named fallbacks, or a face that its text speaks of.
  isSlight: (_, { current }, { design, tokens }) =>
    !/^(serif|sans-serif|monospace)$/.test(current) &&
    (design.mentions.includes(typefaceKey(current)) ||
      tokens('fontFamily').some(({ value }) => parseFamilies(value).some((family) => sameTypeface(family, current)))),
});

export const fontSizes = textScale({
  property: 'font-size',
  weight: 3,
  isExempt: (appearance, scene) =>
    isShrunkTitle(appearance) ||
    isEndOfFluidSize(appearance, scene) ||
    isInPassing(appearance, 'font-size') ||
    ['sub', 'sup'].includes(appearance.element.tag),
  isSlight: ({ tag }) => ['small', 'code', 'kbd'].includes(tag),
});

export const fontWeights = textScale({
  property: 'font-weight',
  weight: 1.5,
  isSlight: ({ tag }, { current }) => ['strong', 'b', 'th'].includes(tag) && current === '700',
});

export const lineHeights = textScale({
  property: 'line-height',
  weight: 1,
  isExempt: (appearance) => appearance.element.style['line-height'] === 'normal' || isShrunkTitle(appearance),
  // Line height shows between the lines of a paragraph, and hardly in a label.
  isSlight: ({ text }) => text < 60,
});

export const letterSpacings = textScale({
  property: 'letter-spacing',
  weight: 0.5,
  isExempt: (appearance) => appearance.element.style['letter-spacing'] === 'normal' || isShrunkTitle(appearance),
  isSlight: (element) => Math.abs(pixelsOf(element, 'letter-spacing')) < pixelsOf(element, 'font-size') * 0.05,
});
