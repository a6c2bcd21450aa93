import type { Change, Gap } from '../../../model/result.js';
import { toPixels } from '../../../values/length.js';

/**
 * Whether a change may be what caused one of the blockers for which earlier edits were undone.
 * At first only a variable or the blocker's own line is blamed. If it comes back, so is its whole property.
 */
export function mayHaveBackfired(site: { line: number; isShared: boolean }, change: Change, blockers: Gap[]): boolean {
  return blockers.some((blocker) => {
    if (blocker.criterion === 'responsive') return (toPixels(change.to) ?? 0) > (toPixels(change.from) ?? Infinity);
    if (kindOfProperty(blocker.property) !== kindOfProperty(change.property)) return false;
    const cameBack = blockers.filter(({ id }) => id === blocker.id).length > 1;
    const onItsLine = blocker.occurrences.some(({ source }) => source?.line === site.line);
    return cameBack || onItsLine || site.isShared;
  });
}

function kindOfProperty(property: string): string {
  return property.replace(/-(top|right|bottom|left)/g, '');
}
