import type { PageElement } from '../../model/capture.js';
import { memoize, memoizeWeakly } from '../../model/collections.js';
import type { Token } from '../../model/design.js';
import { type ComputedStyle, type Longhand, MARGINS, PADDINGS } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { lengthContext, type Nearest, nearestLength } from '../compare/nearest.js';
import { found, MET, remark, withoutTarget } from '../finding.js';
import type { Rule } from '../rule.js';
import { type Appearance, isInPassing } from '../scene/appearances.js';
import { boxesIn, boxProminence, isOutOfFlow } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';
import { isBrowserDefault } from './browser-defaults.js';

const TOLERANCE = 2;
/** A line or two of nudge is no spacing. */
const HAIRLINE = 2;
/** A margin this large makes room for a sidebar or a bar. */
const MOST_SPACING = 200;
const LARGEST_SHAPE = 48;

/** Are paddings, margins and gaps on the design's scale? */
export const spacing: Rule = {
  id: 'spacing',
  criterion: 'layout',
  weight: 4,
  *judge(scene) {
    const { baseUnit } = scene.design.layout;
    // On a grid, "48 to 64px" means the steps between the two.
    const steps = scene
      .tokens('spacing')
      .map((token) => (baseUnit && !token.subject ? { ...token, range: undefined } : token));
    if (steps.length === 0 && !baseUnit) return;
    const isScale = scene.isWhole('spacing');
    const nearestAt = memoize((width: number) => memoize((pixels: number) => nearestStep(pixels, width, steps, scene)));

    // A scale for the insides of components says nothing of the room between sections.
    const reach = baseUnit ? MOST_SPACING : Math.max(...steps.map(({ value }) => toPixels(value, scene) ?? 0)) * 1.5;
    const clearances = clearancesOf(scene);

    for (const appearance of scene.appearances) {
      for (const { longhand, pixels } of spacingsOf(appearance)) {
        const nearest = nearestAt(appearance.width)(Math.abs(pixels));
        if (!nearest) continue;
        const current = formatPixels(pixels);
        const prominence = Math.min(100, boxProminence(appearance.element)) / 4;
        if (nearest.distance <= 0.5) {
          yield found(appearance, current, isScale ? prominence : 0, MET);
          continue;
        }
        if (clearances.has(Math.round(Math.abs(pixels))) || isCentring(appearance.element, pixels)) continue;
        const target = `${pixels < 0 ? '-' : ''}${nearest.stated.value}`;
        const isFar = nearest.distance > TOLERANCE;
        const isHalfStep = Math.abs(pixels) * 2 === toPixels(baseUnit?.value ?? '');
        const isOwn =
          isInEms(appearance.element, pixels) || (longhand.endsWith('gap') && isDrawing(appearance.element));
        const isOpen = !isScale || isHalfStep || Math.abs(pixels) > reach || isOwn;
        const fault = {
          severity: isFar && !isOpen ? 'major' : 'minor',
          property: propertyOfSpacing(longhand),
          current,
          target,
          stated: nearest.stated,
          blames: [
            {
              property: longhand,
              from: appearance.element.style[longhand],
              to: isScale && nearest.distance <= Math.max(TOLERANCE * 2, Math.abs(pixels) / 2) ? target : undefined,
            },
          ],
        } as const;
        if (isOpen) yield remark(appearance, withoutTarget(fault, 'a spacing'));
        else yield isFar ? found(appearance, current, prominence, { credit: 0, fault }) : remark(appearance, fault);
      }
    }
  },
};

export const propertyOfSpacing = (longhand: Longhand): string =>
  longhand.endsWith('gap') ? 'gap' : longhand.replace(/-.*/, '');

/** The heights of fixed bars and the widths of fixed sidebars, which the content must keep clear of. */
function clearancesOf({ appearances }: Scene): Set<number> {
  const bars = appearances.filter(({ element }) => element.layer === element && element.textWithin > 0);
  return new Set(bars.map(({ element: { box } }) => Math.round(Math.min(widthOf(box), heightOf(box)))));
}

/** Room round a word in a line follows the size of the text. */
function isInEms({ style }: PageElement, pixels: number): boolean {
  return style.display.startsWith('inline') && !style.display.includes('flex') && !Number.isInteger(pixels * 5);
}

/** Bare shapes side by side, such as the eyes of a face or the bars of a menu's icon. */
function isDrawing(element: PageElement): boolean {
  const isShape = (box: PageElement): boolean =>
    /^(div|span|i)$/.test(box.tag) && !box.focusable && widthOf(box.box) <= LARGEST_SHAPE && boxesIn(box).length === 0;
  return element.textWithin === 0 && boxesIn(element).every(isShape);
}

/** Pulling a positioned box back by half its size centres it. */
function isCentring(element: PageElement, pixels: number): boolean {
  return (
    isOutOfFlow(element) &&
    [widthOf(element.box), heightOf(element.box)].some((size) => Math.abs(size / 2 + pixels) < 1)
  );
}

/** Every multiple of the base unit is a step too. One thing's value is allowed anywhere, but is no other's target. */
export function nearestStep(pixels: number, width: number, steps: Token[], scene: Scene): Nearest | undefined {
  const { baseUnit } = scene.design.layout;
  const unit = toPixels(baseUnit?.value ?? '');
  const multiple =
    baseUnit && unit
      ? [{ ...baseUnit, name: undefined, value: formatPixels(Math.max(1, Math.round(pixels / unit)) * unit) }]
      : [];
  const context = lengthContext({ width }, scene);
  const nearest = nearestLength(pixels, [...steps, ...multiple], context);
  if (!nearest || nearest.distance <= 0.5) return nearest;
  const free = nearestLength(pixels, [...steps.filter(({ subject }) => !subject), ...multiple], context);
  return free && (nearest.distance > TOLERANCE || free.distance <= nearest.distance) ? free : nearest;
}

interface Spacing {
  longhand: Longhand;
  pixels: number;
}

export function spacingsOf(appearance: Appearance): Spacing[] {
  const { element } = appearance;
  if (element.svg && element.tag !== 'svg') return [];
  return spacingsIn(element.style).filter(
    ({ longhand, pixels }) =>
      (!longhand.endsWith('gap') || boxesIn(element).length > 1 || element.text > 0) &&
      // The body's padding above and below is room for fixed bars.
      !(element.tag === 'body' && /padding-(top|bottom)/.test(longhand) && element.style['padding-left'] === '0px') &&
      !isBrowserDefault(element, longhand, pixels) &&
      !isInPassing(appearance, longhand),
  );
}

const spacingsIn = memoizeWeakly((style: ComputedStyle): Spacing[] => {
  if (style.display === 'contents') return [];
  const gaps = /flex|grid/.test(style.display) ? (['row-gap', 'column-gap'] as const) : [];
  return [...PADDINGS, ...MARGINS, ...gaps]
    .filter((longhand) => /^[\d.-]+px$/.test(style[longhand]))
    .map((longhand) => ({ longhand, pixels: Number.parseFloat(style[longhand]) }))
    .filter(({ pixels }) => Math.abs(pixels) > HAIRLINE && Math.abs(pixels) <= MOST_SPACING);
});
