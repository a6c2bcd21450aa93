import type { PageElement } from '../../model/capture.js';
import { widthOf } from '../../values/box.js';
import type { Blame } from '../finding.js';
import { pixelsOf } from '../scene/appearances.js';
import { boxesIn, closest, isMedia, isOutOfFlow } from '../scene/elements.js';
import { hasNegativeMargin, isDisplaced, pathTo } from './geometry.js';

/** The declaration that makes something too large for its place. */
export interface Cause {
  element: PageElement;
  blame: Blame;
  target: string;
}

/**
 * Why `element` is wider than the `room` it has. That may lie within it, or in a sibling that has
 * stretched their grid track or pushed it along their row.
 */
export function whyTooWide(element: PageElement, room: number): Cause[] {
  const own = rigidWidth(element);
  if (own && widthOf(element.box) > room / 2) return [own];
  if (
    isDisplaced(element) ||
    (hasNegativeMargin(element) && widthOf(element.box) - room <= negativeMarginsOf(element) + 1)
  )
    return [displacement(element)];

  const parent = closest(element.parent, ({ style }) => style.display !== 'contents');
  const isInTracks = parent !== undefined && /flex|grid/.test(parent.style.display);
  const suspects = (isInTracks ? boxesIn(parent) : [element]).flatMap(unclippedSubtree);
  const rigid = suspects
    .filter((suspect) => widthOf(suspect.box) > room / 2)
    .flatMap((suspect) => rigidWidth(suspect) ?? []);
  if (rigid.length > 0) return rigid;

  const unbroken = suspects
    .filter(({ lines }) => lines.some((line) => widthOf(line) > room * 0.8))
    .filter(({ style, lines }) => isUnwrapped(style['white-space']) || lines.length === 1);
  const [widest] = unbroken.sort((a, b) => widthOf(b.lines[0] ?? b.box) - widthOf(a.lines[0] ?? a.box));
  if (element.tag === 'table' || isMedia(element)) return [intrinsic(element)];
  if (widest && (isUnwrapped(widest.style['white-space']) || widthOf(widest.lines[0] ?? widest.box) > room))
    return [whyTextOverflows(widest)];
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
  return { element, blame: { property: 'overflow-wrap', from: 'normal' }, target: 'anywhere' };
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
  const padding =
    pixelsOf(element, 'padding-left') +
    pixelsOf(element, 'padding-right') +
    pixelsOf(element, 'border-left-width') +
    pixelsOf(element, 'border-right-width');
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
  const property = style.transform !== 'none' ? 'transform' : isOutOfFlow(element) ? 'position' : side;
  return {
    element,
    blame: { property, from: property === 'transform' ? 'moved' : style[property] },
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
