import { isInProject } from '../../../locate/place.js';
import { minBy } from '../../../model/collections.js';
import type { Token } from '../../../model/design.js';
import type { Location } from '../../../model/location.js';
import type { Gap, Occurrence } from '../../../model/result.js';
import { toPixels } from '../../../values/length.js';
import type { CheckFacts } from '../implementer.js';
import { confine, remediesFor } from './overflow.js';
import { isPlainValue } from './rewrite.js';
import { sidesOf } from './sides.js';
import type { Aim } from './site.js';

/** What one occurrence of a gap needs. */
export interface Repair {
  gap: Gap;
  selector: string;
  source: Location;
  uses: Location[];
  aims: Aim[];
}

/** Leaves out the occurrences that no change of a value in the project can close. */
export function repairsOf(gap: Gap, facts: Partial<CheckFacts>): Repair[] {
  const { widths = [] } = facts;
  return gap.occurrences.flatMap((occurrence) => {
    const { selector, source, uses = [] } = occurrence;
    const aims = aimsOf(gap, occurrence, facts)
      .filter(({ to, isAimless }) => isAimless || isPlainValue(to))
      .map((aim) => confine(aim, gap, widths));
    return source && isInProject(occurrence) && aims.length > 0 ? { gap, selector, source, uses, aims } : [];
  });
}

function aimsOf(gap: Gap, occurrence: Occurrence, facts: Partial<CheckFacts>): Aim[] {
  const { property, current, target, token, state, severity } = gap;
  const kind = occurrence.action?.kind;
  const mayAdd = (kind === 'add-declaration' || kind === 'add-class') && !state;
  if (occurrence.changes) return occurrence.changes.map((change) => ({ ...change, token, mayAdd }));
  const size = facts.failOn === 'minor' ? nearestSize(gap, facts) : undefined;
  if (size) return [{ property, from: current, to: size.value, token: size.name, mayAdd }];
  const lacksRule = state && severity === 'blocker' && kind === 'add-state-rule';
  // An outline's colour alone would draw nothing, or hide the browser's focus ring.
  if (lacksRule && /^((background-|border-)?color|box-shadow)$/.test(property))
    return [{ property, from: current, to: target, token, inNewRuleFor: state }];
  if (gap.criterion === 'responsive' || gap.rule === 'contrast' || mayAdd) return remediesFor(gap);
  return (sidesOf(property) ?? [property]).map((longhand) => ({
    property: longhand,
    from: current,
    to: '',
    isAimless: true,
  }));
}

/**
 * Where every size off the scale fails the page, one that is too far from any step to have a target takes the nearest.
 * Text under the smallest step stays, since it is likely to be a caption that the design leaves out.
 */
function nearestSize({ rule, current }: Gap, { tokens = [] }: Partial<CheckFacts>): Token | undefined {
  const size = (rule === 'font-size' && toPixels(current)) || 0;
  const steps = tokens.flatMap((token) => {
    const pixels = token.group === 'fontSize' && token.certain && !token.medium && toPixels(token.value);
    return pixels ? { token, pixels } : [];
  });
  if (!steps.some(({ pixels }) => pixels < size)) return undefined;
  return minBy(steps, ({ pixels }) => Math.abs(pixels - size))?.token;
}
