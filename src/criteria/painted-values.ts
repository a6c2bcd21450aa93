import { groupBy } from '../model/collections.js';
import type { State, Stated, TokenGroup } from '../model/design.js';
import type { Criterion } from '../model/result.js';
import { type Longhand, RADII } from '../model/style.js';
import { deltaE, parseColor } from '../values/color.js';
import { formatPixels, toPixels } from '../values/length.js';
import { replacementFor } from './colors/replacement.js';
import { colorUses } from './colors/uses.js';
import { lengthContext, nearestLength } from './compare/nearest.js';
import type { Sighting } from './finding.js';
import { isDot, showsCorners } from './layout/radius.js';
import { nearestStep, propertyOfSpacing, spacingsOf } from './layout/spacing.js';
import type { Appearance } from './scene/appearances.js';
import { displayColor, SAME_COLOR } from './scene/palette.js';
import type { Scene } from './scene/scene.js';
import { isRing, paintOf } from './scene/surfaces.js';
import { isTypeset } from './typography/scales.js';

/** A value that shows on the page, and that a token could stand for. */
export interface PaintedValue extends Sighting {
  group: TokenGroup;
  criterion: Criterion;
  property: string;
  longhands: string[];
  state?: State;
  /** As the browser has it, and as a person reads it. */
  css: string;
  current: string;
  /** The token to write in its place, if one fits. Few values need one, so it is worked out on demand. */
  instead(): Substitute | undefined;
}

interface Substitute {
  stated: Stated;
  target: string;
  /** Tokens of other purposes have the same value, so which one is meant takes a person to say. */
  isOneOfSeveral?: boolean;
}

/** A token that is further from a length than this share of it is not what was meant. */
const REACH = 0.3;

export function paintedValues(scene: Scene): PaintedValue[] {
  const colors = [...colorUses(scene)]
    .filter(({ as }) => as !== 'shade')
    .map((use): PaintedValue => {
      const instead = (): Substitute | undefined => {
        const match = replacementFor(use, scene);
        return match && { ...match, isOneOfSeveral: namesOfColor(match.stated.value, scene).size > 1 };
      };
      return { ...use, group: 'color', criterion: 'colors', current: displayColor(use.css), instead };
    });
  return [...colors, ...scene.appearances.flatMap((appearance) => measuresOf(appearance, scene))];
}

function namesOfColor(css: string, scene: Scene): Set<string> {
  const color = parseColor(css);
  const isSame = ({ value }: Stated): boolean => {
    const other = parseColor(value);
    return color !== undefined && other !== undefined && deltaE(color, other) <= SAME_COLOR / 2;
  };
  return new Set(
    scene
      .tokens('color')
      .filter(isSame)
      .map(({ name }) => name),
  );
}

function measuresOf(appearance: Appearance, scene: Scene): PaintedValue[] {
  const { element, widths, width } = appearance;
  const { style } = element;
  const measure = (group: TokenGroup, property: string, longhands: [Longhand, ...Longhand[]]): PaintedValue => {
    const css = style[longhands[0]];
    const pixels = toPixels(css);
    const instead = (): Substitute | undefined => {
      if (pixels === undefined) return undefined;
      const [steps, size] = [scene.tokens(group), Math.abs(pixels)];
      const nearest =
        group === 'spacing'
          ? nearestStep(size, width, steps, scene)
          : nearestLength(size, steps, lengthContext({ style, width }, scene));
      if (!nearest || nearest.distance > Math.max(2, size * REACH)) return undefined;
      return { stated: nearest.stated, target: `${pixels < 0 ? '-' : ''}${nearest.stated.value}` };
    };
    const criterion = group === 'fontSize' ? 'typography' : 'layout';
    const current = pixels === undefined ? css : formatPixels(pixels);
    return { element, widths, group, criterion, property, longhands, css, current, instead };
  };
  const corners = RADII.filter((corner) => {
    const pixels = toPixels(style[corner]);
    return pixels && showsCorners(element) && !isDot(element, pixels);
  });
  const sides = spacingsOf(appearance).map(({ longhand }) => longhand);
  return [
    ...(isTypeset(element) ? [measure('fontSize', 'font-size', ['font-size'])] : []),
    ...[...groupBy(sides, (side) => propertyOfSpacing(side) + style[side]).values()].map((same) =>
      measure('spacing', propertyOfSpacing(same[0]), same),
    ),
    ...[...groupBy(corners, (corner) => style[corner]).values()].map((same) =>
      measure('radius', 'border-radius', same),
    ),
    ...(paintOf(style).shadows.some((layer) => !isRing(layer))
      ? [measure('shadow', 'box-shadow', ['box-shadow'])]
      : []),
  ];
}
