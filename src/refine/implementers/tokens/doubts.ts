import type { Change, Gap } from '../../../model/result.js';
import { deltaE, parseColor } from '../../../values/color.js';
import { toPixels } from '../../../values/length.js';
import type { CheckFacts } from '../implementer.js';

const NEAR = { deltaE: 4, pixels: 2 };

/** Why a gap's target should not be written without a second look. Undefined if it is sure. */
export function doubtAbout(gap: Gap, { failOn }: Partial<CheckFacts>): string | undefined {
  if (gap.guessed) return "Its target is a guess from the design's prose.";
  if (gap.severity !== 'minor' || failOn === 'minor') return undefined;
  const changes = gap.occurrences.flatMap((occurrence) => occurrence.changes ?? []);
  return changes.length > 0 && changes.every(isNearMiss) ? undefined : 'It is minor, and may be meant.';
}

export function isNearMiss({ from, to }: Change): boolean {
  const [was, is] = [parseColor(from), parseColor(to)];
  if (was && is) return deltaE(was, is) <= NEAR.deltaE;
  return Math.abs((toPixels(from) ?? Number.NaN) - (toPixels(to) ?? Number.NaN)) <= NEAR.pixels;
}
