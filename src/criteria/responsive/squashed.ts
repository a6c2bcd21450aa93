import type { PageElement } from '../../model/capture.js';
import { sumBy } from '../../model/collections.js';
import type { Longhand } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import { pixelsOf } from '../scene/appearances.js';
import { closest, isOutOfFlow } from '../scene/elements.js';
import { breakageFrom, type Detector } from './breakage.js';

/** How much wider or narrower than its file a picture is before anyone would notice. */
const DISTORTED = 1.2;
const SMALLEST = 32;
/** A longer strip is a rule or a texture, which is made to be stretched. */
const LONGEST_STRIP = 8;

/** Is a picture drawn in another shape than its file has? */
export const squashed: Detector = ({ view }) =>
  view.elements
    .filter(isSquashed)
    .map((element) => ({
      element,
      blame: { property: 'height', from: element.style.height },
      target: 'auto, or object-fit: cover',
    }))
    .map((cause) => breakageFrom(cause, 'squashed-picture', 'blocker'));

function isSquashed(picture: PageElement): boolean {
  const { aspect, style, box, painted } = picture;
  if (!aspect || !painted || style['object-fit'] !== 'fill' || aspect > LONGEST_STRIP) return false;
  const frame = (...sides: string[]): number =>
    sumBy(
      sides,
      (side) =>
        pixelsOf(picture, `padding-${side}` as Longhand) + pixelsOf(picture, `border-${side}-width` as Longhand),
    );
  const [width, height] = [widthOf(box) - frame('left', 'right'), heightOf(box) - frame('top', 'bottom')];
  const ratio = width / height / aspect;
  if (Math.min(width, height) < SMALLEST || Math.max(ratio, 1 / ratio) < DISTORTED) return false;
  const isBackdrop = isOutOfFlow(picture) && (picture.ariaHidden || style.filter !== 'none' || style.opacity !== '1');
  return !isBackdrop && !closest(picture, isReshaped);
}

/** A box says nothing of the shape once it is rotated, or scaled unevenly. */
function isReshaped({ style }: PageElement): boolean {
  return (
    style.rotate !== 'none' || (style.transform !== 'none' && !/^matrix\(([^,]+), 0, 0, \1,/.test(style.transform))
  );
}
