import { groupBy } from '../model/collections.js';
import type { Sharing } from '../model/inventory.js';
import type { Longhand } from '../model/style.js';
import type { Cause, Entry } from './causes.js';
import type { Evidence } from './inspect.js';

/**
 * Finds the declarations at fault that also style other elements. Only the gaps of a role count: their value may be
 * right for those others, while a value that is off a scale is wrong for every element.
 */
export async function findSharing(evidence: Evidence): Promise<Sharing[]> {
  const questions = evidence.causes.flatMap((cause) => {
    const byPlace = groupBy(cause.filter(isForRole), ({ place }) => JSON.stringify(place.use ?? place.source));
    return [...byPlace.values()].flatMap(([entry]) => {
      const [at, ids] = [entry.place.use ?? entry.place.source, lookAlikes(entry, cause, evidence)];
      const selector = usersOf(entry);
      return at && selector && ids.length > 0 ? { gap: cause[0].suspect.id, at, selector, ids } : [];
    });
  });
  if (questions.length === 0) return [];
  const counts = await evidence.session.remote.ask((probe, json: string) => {
    const asked: { selector: string; ids: number[] }[] = JSON.parse(json);
    // `:is()` forgives a selector that can't stand alone.
    return asked.map(({ selector, ids }) => ids.filter((id) => probe.element(id)?.matches(`:is(${selector})`)).length);
  }, JSON.stringify(questions));
  return questions.flatMap(({ gap, at }, index) => (counts[index] ? { gap, at, others: counts[index] } : []));
}

function isForRole({ suspect: { fault, rule }, blame }: Entry): boolean {
  const hasRole = fault.role !== undefined && fault.role !== 'forbidden' && rule.criterion !== 'responsive';
  return hasRole && !fault.state && blame?.to !== undefined;
}

/** A selector for the elements that an edit of this place would change. For a class, only `data-slot` tells which. */
function usersOf({ place: { action }, selector, suspect: { element } }: Entry): string | undefined {
  if (!action) return selector;
  const isOfComponent = action.kind === 'change-class' && /^[\w-]+$/.test(element.slot ?? '');
  return isOfComponent && selector ? `[data-slot="${element.slot}"]:is(${selector})` : undefined;
}

/** The elements that have the value at fault, and that no gap wants to give the same target. */
function lookAlikes({ suspect, blame }: Entry, cause: Cause, { passes, causes }: Evidence): number[] {
  const property = blame?.property as Longhand;
  const agrees = (other: Entry): boolean => other.blame?.property === property && other.blame.to === blame?.to;
  const atFault = new Set([...cause, ...causes.flat().filter(agrees)].map((other) => other.suspect.element.id));
  const view = passes
    .flatMap(({ scene }) => scene.capture.views)
    .find(({ elements }) => elements.includes(suspect.element));
  const value = suspect.element.style[property];
  return (view?.elements ?? [])
    .filter(({ id, painted, pseudo, style }) => painted && !pseudo && !atFault.has(id) && style[property] === value)
    .map(({ id }) => id);
}
