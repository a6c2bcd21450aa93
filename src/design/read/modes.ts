import { groupBy } from '../../model/collections.js';
import type { Statement } from '../statement.js';

/** What a design says in each of its modes, as one list. What all of them say alike is stated once, with no theme. */
export function acrossModes(modes: Map<string, Statement[]>): Statement[] {
  if (modes.size < 2) return [...modes.values()].flat();
  const tagged = [...modes].flatMap(([theme, statements]) =>
    statements.map((one) => ({ ...one, theme: one.theme ?? theme })),
  );
  const keyOf = ({ path, label, declared }: Statement): string => JSON.stringify([path, label, declared?.property]);
  return [...groupBy(tagged, keyOf).values()].flatMap((twins): Statement[] => {
    const [first] = twins;
    const isShared =
      twins.length >= modes.size && twins.every(({ text, mark }) => text === first.text && mark === first.mark);
    if (isShared) return [{ ...(twins.find(({ isSupplied }) => !isSupplied) ?? first), theme: undefined }];
    return twins.map((one) => ({ ...one, isBase: one.theme === tagged[0]?.theme }));
  });
}
