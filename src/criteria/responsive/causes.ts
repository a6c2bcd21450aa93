import type { PageElement } from '../../model/capture.js';
import { minBy, sumBy } from '../../model/collections.js';
import { widthOf } from '../../values/box.js';
import type { Blame } from '../finding.js';
import { pixelsOf } from '../scene/appearances.js';
import { boxesIn, closest, isMedia, isOutOfFlow } from '../scene/elements.js';
import { hasNegativeMargin, isMoved, pathTo } from './geometry.js';

const SPACINGS = ['margin-left', 'margin-right', 'padding-left', 'padding-right'] as const;
const INSETS = ['padding-left', 'padding-right', 'border-left-width', 'border-right-width'] as const;
const LEAST_EMS = 2;

/** The declaration that makes something too large for its place. */
export interface Cause {
  element: PageElement;
  blame: Blame;
  target: string;
  /** How many pixels stick out. */
  excess?: number;
}

/**
 * Why `element` is wider than the `room` it has. That may lie within it, or in a sibling that has
 * stretched their grid track or pushed it along their row.
 */
export function whyTooWide(element: PageElement, room: number): Cause[] {
  const own = rigidWidth(element);
  if (own && widthOf(element.box) > room / 2) return [own];
  if (isMoved(element) || (hasNegativeMargin(element) && widthOf(element.box) - room <= negativeMarginsOf(element) + 1))
    return [displacement(element)];

  const parent = closest(element.parent, ({ style }) => style.display !== 'contents');
  const isInTracks = parent !== undefined && /flex|grid/.test(parent.style.display);
  const suspects = (isInTracks ? boxesIn(parent) : [element]).flatMap(unclippedSubtree);
  const rigidOver = (least: number): Cause[] =>
    suspects.filter(({ box }) => widthOf(box) > least).flatMap((suspect) => rigidWidth(suspect) ?? []);
  const byItself = oversized(element, room) ?? greedySpacing(element, room);
  if (byItself && rigidOver(room).length === 0) return [byItself];
  const rigid = rigidOver(room / 2);
  if (rigid.length > 0) return rigid;

  const unbroken = suspects
    .filter(({ lines }) => lines.some((line) => widthOf(line) > room * 0.8))
    .filter((suspect) => isUnwrapped(suspect.style['white-space']) || isOneFullLine(suspect));
  const [widest] = unbroken.sort((a, b) => widthOf(b.lines[0] ?? b.box) - widthOf(a.lines[0] ?? a.box));
  if (element.tag === 'table' || isMedia(element)) return [intrinsic(element)];
  if (widest && (isUnwrapped(widest.style['white-space']) || widthOf(widest.lines[0] ?? widest.box) > room))
    return [whyTextOverflows(widest)];
  if (element.style.position === 'relative' && isOffset(element, isInTracks ? parent : undefined, room))
    return [{ element, blame: { property: 'left', from: 'moved' }, target: 'within the screen' }];
  // A row that wraps has done what it can, so the fault is in the row or grid that it holds.
  const isWrapped = isInTracks && parent.style['flex-wrap'] !== 'nowrap' && /flex|grid/.test(element.style.display);
  if (isInTracks) return [tracks(isWrapped ? element : parent)];
  return [own ?? (element.style.display.startsWith('inline') ? whyTextOverflows(element) : intrinsic(element))];
}

export function whyTextOverflows(element: PageElement): Cause {
  const from = element.style['white-space'];
  if (isUnwrapped(from))
    return {
      element,
      blame: { property: 'white-space', from, to: from === 'pre' ? 'pre-wrap' : 'normal' },
      target: 'wrapping',
    };
  return whySqueezed(element) ?? { element, blame: { property: 'overflow-wrap', from: 'normal' }, target: 'anywhere' };
}

/** No way of breaking words helps in a box that has no room for a few letters. This finds what took the room. */
function whySqueezed(text: PageElement): Cause | undefined {
  const least = pixelsOf(text, 'font-size') * LEAST_EMS;
  const block = closest(text, ({ style }) => !['inline', 'contents'].includes(style.display));
  const around = closest(block, (above) => innerWidthOf(above) >= least);
  const squeezed = pathTo(around, text).at(-1);
  if (!around || !squeezed || around === block) return undefined;
  const room = innerWidthOf(around);
  const narrow = rigidWidth(squeezed);
  if (narrow) return { element: squeezed, blame: { ...narrow.blame, to: undefined }, target: 'room for the content' };
  const own = greedySpacing(squeezed, room);
  if (own || !/flex|grid/.test(around.style.display)) return own;
  const wide = boxesIn(around).filter((item) => !isOutOfFlow(item) && widthOf(item.box) > room / 2);
  return wide.flatMap((item) => rigidWidth(item) ?? [])[0] ?? tracks(around);
}

/** Why the content of `container` is taller than it is. */
export function whyTooTall(container: PageElement, content: PageElement): Cause | undefined {
  for (const element of [container, ...pathTo(container, content)]) {
    const property = (['height', 'max-height'] as const).find((name) => element.style[name].endsWith('px'));
    if (property)
      return { element, blame: { property, from: element.style[property] }, target: 'room for the content' };
  }
  return undefined;
}

/** A width in pixels that the element is held to. */
export function rigidWidth(element: PageElement): Cause | undefined {
  const { style, box } = element;
  const padding = widthOf(box) - innerWidthOf(element);
  const holds = (property: 'min-width' | 'width' | 'flex-basis'): boolean =>
    /^[\d.]+px$/.test(style[property]) &&
    pixelsOf(element, property) > 0 &&
    [0, padding].some((extra) => Math.abs(pixelsOf(element, property) + extra - widthOf(box)) <= 1);
  const property = holds('min-width')
    ? 'min-width'
    : holds('width')
      ? 'width'
      : style['flex-shrink'] === '0' && holds('flex-basis')
        ? 'flex-basis'
        : undefined;
  if (!property || (element.svg && element.tag !== 'svg')) return undefined;
  const to = `min(${style[property]}, 100%)`;
  return { element, blame: { property, from: style[property], to }, target: to };
}

/** A width that is no length, and comes to more than there is. */
function oversized(element: PageElement, room: number): Cause | undefined {
  const { style, box } = element;
  const isTooMuch = (css: string): boolean => {
    const share = css.endsWith('%') ? Number.parseFloat(css) / 100 : 0;
    // Without `border-box`, the padding comes on top of the share.
    return css === 'max-content' || share > 1 || Math.abs(share * room - innerWidthOf(element)) <= 1;
  };
  const property = (['min-width', 'width'] as const).find(
    (name) => /%$|max-content/.test(style[name]) && isTooMuch(style[name]),
  );
  if (!property || widthOf(box) <= room + 1) return undefined;
  return { element, blame: { property, from: style[property] }, target: 'no wider than its container' };
}

/** The largest of the margins and paddings at the sides, where together they take most of the room. */
function greedySpacing(element: PageElement, room: number): Cause | undefined {
  const sides = SPACINGS.filter((side) => element.style[side].endsWith('px'));
  const property = minBy(sides, (side) => -pixelsOf(element, side));
  if (!property || sumBy(sides, (side) => pixelsOf(element, side)) <= room / 2) return undefined;
  return { element, blame: { property, from: element.style[property] }, target: 'room for the content' };
}

/** Whether it would fit where the flow has put it, and no neighbour pushes it along. */
function isOffset(element: PageElement, row: PageElement | undefined, room: number): boolean {
  const isPushed = (other: PageElement): boolean =>
    other !== element && other.box.top < element.box.bottom && other.box.bottom > element.box.top;
  const isInLine = !row && (element.style.display.startsWith('inline') || element.style.float !== 'none');
  const taken = widthOf(element.box) + pixelsOf(element, 'margin-left');
  return taken <= room + 1 && !isInLine && !(row && boxesIn(row).some(isPushed));
}

/** A word that can't break holds its box open, where a sentence only happens to fit. */
function isOneFullLine(element: PageElement): boolean {
  const [line, ...others] = element.lines;
  return line !== undefined && others.length === 0 && widthOf(line) >= innerWidthOf(element) - 1;
}

function innerWidthOf(element: PageElement): number {
  return widthOf(element.box) - sumBy(INSETS, (side) => pixelsOf(element, side));
}

const isUnwrapped = (whiteSpace: string): boolean => whiteSpace === 'nowrap' || whiteSpace === 'pre';

function unclippedSubtree(element: PageElement): PageElement[] {
  if (isOutOfFlow(element)) return [];
  return element.style['overflow-x'] === 'visible'
    ? [element, ...boxesIn(element).flatMap(unclippedSubtree)]
    : [element];
}

function negativeMarginsOf(element: PageElement): number {
  return -Math.min(0, pixelsOf(element, 'margin-left')) - Math.min(0, pixelsOf(element, 'margin-right'));
}

function displacement(element: PageElement): Cause {
  const { style } = element;
  const side = style['margin-right'].startsWith('-') ? 'margin-right' : 'margin-left';
  const shift = (['transform', 'translate'] as const).find((name) => style[name] !== 'none');
  const property = shift ?? (isOutOfFlow(element) ? 'position' : side);
  return {
    element,
    blame: { property, from: shift ? 'moved' : style[property] },
    target: 'within the screen',
  };
}

function tracks(container: PageElement): Cause {
  const { display, 'grid-template-columns': template, 'flex-wrap': wrap } = container.style;
  if (display.includes('grid'))
    return {
      element: container,
      blame: { property: 'grid-template-columns', from: template },
      target: 'columns that fit',
    };
  if (wrap === 'nowrap') return { element: container, blame: { property: 'flex-wrap', from: wrap }, target: 'wrap' };
  return intrinsic(container);
}

function intrinsic(element: PageElement): Cause {
  if (element.tag === 'table')
    return {
      element,
      blame: { property: 'width', from: element.style.width || 'auto' },
      target: 'in a box with overflow-x: auto',
    };
  if (isMedia(element))
    return { element, blame: { property: 'max-width', from: element.style['max-width'] }, target: '100%' };
  return {
    element,
    blame: { property: 'width', from: element.style.width || 'auto' },
    target: 'no wider than its container',
  };
}
