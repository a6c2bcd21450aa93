import { isSameValue } from '../locate/variables.js';
import { groupBy } from '../model/collections.js';
import type { Override } from '../model/inventory.js';
import type { Entry } from './causes.js';
import type { Evidence } from './inspect.js';

/** The declarations without which all their elements would have a value of the design's. */
export function findOverrides({ causes, design }: Evidence): Override[] {
  const placeOf = ({ place }: Entry): Override['at'] | undefined => place.use ?? place.source;
  const hidesTarget = ({ hidden, blame }: Entry): boolean => !!hidden && !!blame?.to && isSameValue(hidden, blame.to);
  const hidesToken = ({ hidden }: Entry): boolean =>
    !!hidden && design.tokens.some(({ value }) => isSameValue(hidden, value));
  return [...groupBy(causes.flat(), (entry) => JSON.stringify(placeOf(entry))).values()].flatMap(
    (entries): Override | [] => {
      const at = placeOf(entries[0]);
      if (!at) return [];
      const aimed = entries.filter(({ blame }) => blame?.to);
      if (aimed.length > 0 && aimed.every(hidesTarget)) return { at, hides: 'target' };
      return entries.every(hidesToken) ? { at, hides: 'token' } : [];
    },
  );
}
