import type { PageElement } from '../../model/capture.js';
import type { BoxProperty, Style, TextProperty } from '../../model/design.js';
import { type ComputedStyle, PADDINGS } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { formatColor } from '../../values/color.js';
import { boxesIn, hasWords, subtreeOf, wordsIn } from '../scene/elements.js';
import { backdropOf } from '../scene/surfaces.js';
import { compareBorderWidth, compareHeight, compareRadius, PADDING_COMPARERS } from './box.js';
import { compareBackground, compareEdgeColor, compareTextColor } from './color.js';
import { type Comparer, type Comparison, oncePerStyle, type Sample, type Standards } from './comparison.js';
import { compareShadow } from './shadow.js';
import { compareText, TEXT_GROUPS } from './text.js';

const backdropKey = (element: PageElement | undefined, { blank }: Standards): string | undefined => {
  const below = backdropOf(element, blank);
  return below && formatColor(below);
};
const overParent = ({ element }: Sample, standards: Standards): unknown => backdropKey(element.parent, standards);
const shorterSide = ({ element: { box } }: Sample): number => Math.min(widthOf(box), heightOf(box));

const OF_THE_BOX = Object.entries({
  'background-color': oncePerStyle(compareBackground, overParent),
  'border-color': oncePerStyle(compareEdgeColor('border-color'), overParent),
  'outline-color': oncePerStyle(compareEdgeColor('outline-color'), overParent),
  'border-width': oncePerStyle(compareBorderWidth),
  'border-radius': oncePerStyle(compareRadius, shorterSide),
  'box-shadow': oncePerStyle(compareShadow),
  height: compareHeight,
}) as [BoxProperty, Comparer][];
const compareLabelColor = oncePerStyle(compareTextColor, ({ element }, standards) => backdropKey(element, standards));

interface Pose {
  width: number;
  /** A card or a bar holds text of many styles, where a button has one label. */
  isContainer: boolean;
  /** The element whose type and colour count, where that is not the one with the most words. */
  label?: PageElement;
  /** The style that an element has in the state that is being compared. */
  styleOf?(element: PageElement): ComputedStyle;
}

export function compareTextStyle(sample: Sample, wanted: Style, standards: Standards): Comparison[] {
  return (Object.keys(TEXT_GROUPS) as TextProperty[]).flatMap(
    (property) => compareText(property, sample, wanted[property] ?? [], standards) ?? [],
  );
}

/** Holds an element to each property that the design states for a component. */
export function compareStyle(element: PageElement, wanted: Style, pose: Pose, standards: Standards): Comparison[] {
  const subjectOf = (part: PageElement): Sample => ({
    element: part,
    style: pose.styleOf?.(part) ?? part.style,
    width: pose.width,
  });
  const sample = subjectOf(element);
  const comparisons: Comparison[] = [];
  for (const [property, compare] of OF_THE_BOX) {
    const allowed = wanted[property];
    const comparison = allowed?.length ? compare(sample, allowed, standards) : undefined;
    if (comparison) comparisons.push(comparison);
  }

  for (const [property, compare] of PADDING_COMPARERS) {
    const allowed = wanted[property];
    if (!allowed?.length) continue;
    const paddings = (pose.isContainer ? paddedParts(element) : [element]).map((part) =>
      compare(subjectOf(part), allowed, standards),
    );
    const padding = paddings.find((candidate) => candidate?.fit === 'exact') ?? paddings[0];
    // With a written height, the padding above and below does nothing.
    const isSetByHeight =
      element.style.height.endsWith('px') && padding?.blames.every((blame) => /top|bottom/.test(blame.property));
    if (padding) comparisons.push({ ...padding, statedAs: property, fit: isSetByHeight ? 'exact' : padding.fit });
  }

  const label = pose.label ?? wordsIn(element);
  if (!label) return comparisons;
  if (!pose.isContainer) comparisons.push(...compareTextStyle(subjectOf(label), wanted, standards));
  if (!wanted.color?.length) return comparisons;
  const texts = pose.isContainer ? [label, ...subtreeOf(element).filter(hasWords)] : [label];
  const colors = [...new Map(texts.map((text) => [subjectOf(text).style.color, text])).values()].flatMap(
    (text) => compareLabelColor(subjectOf(text), wanted.color ?? [], standards) ?? [],
  );
  const color = colors.find(({ fit }) => fit === 'exact') ?? colors[0];
  return color ? [...comparisons, color] : comparisons;
}

/**
 * A card with a picture, or a bar that spans the screen, keeps its padding on a box inside. The part to
 * blame comes first, and there is none for a card with a heading bar and a table that is flush with its edges.
 */
function paddedParts(element: PageElement): PageElement[] {
  const isPadded = ({ style }: PageElement): boolean => PADDINGS.some((side) => style[side] !== '0px');
  const parts = boxesIn(element)
    .filter((part) => part.textWithin > 0 && widthOf(part.box) > widthOf(element.box) / 2)
    .sort((a, b) => heightOf(b.box) - heightOf(a.box));
  if (isPadded(element) || !parts.some(isPadded)) return [element];
  return parts[0] && isPadded(parts[0]) ? [...parts, element] : [];
}
