import type { Change, Gap } from '../../../model/result.js';
import { deltaE, parseColor } from '../../../values/color.js';
import { toPixels } from '../../../values/length.js';
import type { CheckFacts } from '../implementer.js';

const NEAR = { deltaE: 4, pixels: 2 };

/** Why a gap's target should not be written. A value that all but has it was meant to, however it is graded. */
export function doubtAbout(gap: Gap, { failOn }: Partial<CheckFacts>): string | undefined {
  if ((gap.severity !== 'minor' && !gap.guessed) || failOn === 'minor') return undefined;
  const changes = gap.occurrences.flatMap((occurrence) => occurrence.changes ?? []);
  if (changes.length > 0 && changes.every(isNearMiss)) return undefined;
  return gap.guessed ? "Its target is a guess from the design's prose." : 'It is minor, and may be meant.';
}

export function isNearMiss({ property, from, to }: Change): boolean {
  const [was, is] = [parseColor(from), parseColor(to)];
  if (was && is) return deltaE(was, is) <= NEAR.deltaE;
  if (!/px|rem/.test(from) || !/px|rem/.test(to) || property === 'letter-spacing') return false;
  return Math.abs((toPixels(from) ?? Number.NaN) - (toPixels(to) ?? Number.NaN)) <= NEAR.pixels;
}
