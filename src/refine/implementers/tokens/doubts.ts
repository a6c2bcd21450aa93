import type { Change, Gap } from '../../../model/result.js';
import { deltaE, parseColor } from '../../../values/color.js';
import { toPixels } from '../../../values/length.js';
import type { CheckFacts } from '../implementer.js';

const NEAR = { deltaE: 4, pixels: 2, share: 1 / 8 };

/** Why a gap's target should not be written. A near miss is always fixed, even if the gap is minor or guessed. */
export function doubtAbout(gap: Gap, { failOn }: Partial<CheckFacts>): string | undefined {
  if ((gap.severity !== 'minor' && !gap.guessed) || failOn === 'minor') return undefined;
  const changes = gap.occurrences.flatMap((occurrence) => occurrence.changes ?? []);
  if (changes.length > 0 && changes.every(isNearMiss)) return undefined;
  return gap.guessed
    ? "Its target is a guess from the design's prose."
    : 'It is minor, and the value may be deliberate.';
}

export function isNearMiss({ property, from, to }: Change): boolean {
  const [was, is] = [parseColor(from), parseColor(to)];
  if (was && is) return deltaE(was, is) <= NEAR.deltaE;
  const isTracking = property === 'letter-spacing';
  // A tracking in em is taken at the usual size of text, and a bare number is no length.
  const pixelsOf = (css: string): number =>
    (isTracking || /px|rem/.test(css) ? toPixels(css, { fontSize: 16 }) : undefined) ?? Number.NaN;
  const reach = isTracking ? 1 : Math.min(NEAR.pixels, Math.max(1, Math.abs(pixelsOf(to)) * NEAR.share));
  return Math.abs(pixelsOf(from) - pixelsOf(to)) <= reach;
}
