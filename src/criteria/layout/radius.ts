import type { PageElement } from '../../model/capture.js';
import { groupBy, minBy } from '../../model/collections.js';
import type { Allowed } from '../../model/design.js';
import { RADII } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { splitLayers } from '../../values/css.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { drawnRadius } from '../compare/box.js';
import { lengthContext, nearestNumber } from '../compare/nearest.js';
import { blockerIfCertain, type Fault, found, MET, remark } from '../finding.js';
import type { Rule } from '../rule.js';
import { boxProminence, isMedia } from '../scene/elements.js';
import { isFilled, paintOf } from '../scene/surfaces.js';

/** From here on a radius is a way to write "fully round". */
const PILL = 100;

/** Is each corner that shows rounded by one of the design's radii? */
export const radius: Rule = {
  id: 'radius',
  criterion: 'layout',
  weight: 3,
  *judge(scene) {
    const scale: Allowed = scene
      .tokens('radius')
      .flatMap((token) => (splitLayers(token.value)[0] ?? []).map((value) => ({ ...token, value })));
    const bans = scene.design.forbidden.filter(({ group }) => group === 'radius');
    if (scale.length === 0) return;

    for (const appearance of scene.appearances) {
      const { element, width } = appearance;
      const { style } = element;
      const rounded = RADII.filter((corner) => style[corner] !== '0px');
      if (rounded.length === 0 || !showsCorners(element)) continue;
      const subject = { element, style, width };

      for (const [css, corners] of groupBy(rounded, (corner) => style[corner])) {
        const written = toPixels(css);
        if (written === undefined || isDot(element, written)) continue;
        const asWritten = nearestNumber(Math.min(written, PILL), scale, (value) =>
          capped(toPixels(value, lengthContext(subject, scene))),
        );
        const asDrawn = nearestNumber(drawnRadius(css, subject, scene) ?? 0, scale, (value) =>
          drawnRadius(value, subject, scene),
        );
        const nearest = minBy([asWritten, asDrawn], (candidate) => candidate?.distance ?? Number.POSITIVE_INFINITY);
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

function showsCorners(element: PageElement): boolean {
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
function isDot({ box, pseudo }: PageElement, written: number): boolean {
  if (pseudo) return written >= PILL;
  const [width, height] = [widthOf(box), heightOf(box)];
  return written >= Math.min(width, height) / 2 && (Math.abs(width - height) <= 2 || Math.min(width, height) <= 8);
}
