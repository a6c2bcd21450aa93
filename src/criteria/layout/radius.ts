import type { PageElement } from '../../model/capture.js';
import { groupBy, minBy } from '../../model/collections.js';
import { RADII } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { splitLayers } from '../../values/css.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { drawnRadius } from '../compare/box.js';
import { lengthContext, type Nearest, nearestNumber } from '../compare/nearest.js';
import { asNote, blockerIfCertain, type Fault, found, MET, remark, withoutTarget } from '../finding.js';
import type { Rule } from '../rule.js';
import { boxProminence, isMedia } from '../scene/elements.js';
import { isFilled, paintOf } from '../scene/surfaces.js';

/** A pseudo-element's size is unknown, and one with this radius is mostly a thin bar. */
const HAIRLINE = 2;

/** From here on a radius is a way to write "fully round". */
const PILL = 100;

/** Is each corner that shows rounded by one of the design's radii? */
export const radius: Rule = {
  id: 'radius',
  criterion: 'layout',
  weight: 3,
  *judge(scene) {
    const scale = scene
      .tokens('radius')
      .flatMap((token) => (splitLayers(token.value)[0] ?? []).map((value) => ({ ...token, value })));
    const steps = scale.filter(({ subject }) => !subject);
    const bans = scene.design.forbidden.filter(({ group }) => group === 'radius');
    if (scale.length === 0) return;
    const isWhole = scene.isWhole('radius');

    for (const appearance of scene.appearances) {
      const { element, width } = appearance;
      const { style } = element;
      const rounded = RADII.filter((corner) => style[corner] !== '0px');
      if (rounded.length === 0 || !showsCorners(element)) continue;
      const sample = { element, style, width };

      for (const [css, corners] of groupBy(rounded, (corner) => style[corner])) {
        const written = toPixels(css);
        if (written === undefined || isDot(element, written)) continue;
        const asWritten = nearestNumber(Math.min(written, PILL), scale, (value) =>
          capped(toPixels(value, lengthContext(sample, scene))),
        );
        const asDrawn = (allowed: typeof scale): Nearest | undefined =>
          nearestNumber(drawnRadius(css, sample, scene) ?? 0, allowed, (value) => drawnRadius(value, sample, scene));
        const closest = minBy([asWritten, asDrawn(scale)], (one) => one?.distance ?? Number.POSITIVE_INFINITY);
        // One thing's value is allowed anywhere, but is no other's target.
        const nearest = (closest && closest.distance > 0.5 && asDrawn(steps)) || closest;
        if (!nearest) continue;
        const current = written >= 9999 ? '9999px' : formatPixels(written);
        const prominence = Math.min(100, boxProminence(element));
        const target = nearest.stated.value;
        const blames = corners.map((property) => ({ property, from: css, to: target }));
        const fault: Fault = {
          severity: 'minor',
          property: 'border-radius',
          current,
          target,
          stated: nearest.stated,
          blames,
        };
        const ban = bans.find(({ value }) => capped(toPixels(value)) === capped(written));

        if ((asWritten?.distance ?? 1) <= 0.5 || (written >= PILL && nearest.distance <= 0.5))
          yield found(appearance, current, prominence, MET);
        else if (nearest.distance <= 0.5) yield remark(appearance, fault);
        else if (!isWhole && !ban) yield remark(appearance, asNote(withoutTarget(fault, 'a radius')));
        else {
          const severity = ban ? blockerIfCertain(ban) : nearest.distance > 1 ? 'major' : 'minor';
          yield found(appearance, current, prominence, {
            credit: severity === 'minor' ? 0.5 : 0,
            fault: { ...fault, severity },
          });
        }
      }
    }
  },
};

function capped(pixels: number | undefined): number | undefined {
  return pixels === undefined ? undefined : Math.min(pixels, PILL);
}

export function showsCorners(element: PageElement): boolean {
  const { borders, shadows } = paintOf(element.style);
  return (
    isFilled(element) ||
    borders.length > 0 ||
    shadows.length > 0 ||
    isMedia(element) ||
    element.style['overflow-x'] !== 'visible'
  );
}

/** Circles and thin round-ended bars, such as avatars and progress bars, have no corners to speak of. */
export function isDot({ box, pseudo }: PageElement, written: number): boolean {
  if (pseudo) return written >= PILL || written <= HAIRLINE;
  const [width, height] = [widthOf(box), heightOf(box)];
  return written >= Math.min(width, height) / 2 && (Math.abs(width - height) <= 2 || Math.min(width, height) <= 8);
}
