import { groupBy } from '../model/collections.js';
import type { Sharing } from '../model/inventory.js';
import type { Location } from '../model/location.js';
import type { Longhand } from '../model/style.js';
import type { Cause, Entry } from './causes.js';
import type { Evidence } from './inspect.js';

/** A value off a scale is wrong for all who get it. One that is wrong for a role may be right for the rule's other users. */
export async function findSharing(evidence: Evidence): Promise<Sharing[]> {
  const questions = evidence.causes.flatMap((cause) => {
    const byPlace = groupBy(cause.filter(isForRole), ({ place }) => JSON.stringify(place.use ?? place.source));
    return [...byPlace.values()].flatMap(([entry]) => {
      const [at, ids] = [entry.place.use ?? entry.place.source, lookAlikes(entry, cause, evidence)];
      return at && ids.length > 0 ? { gap: cause[0].suspect.id, at, selector: entry.selector, ids } : [];
    });
  });
  if (questions.length === 0) return [];
  const counts = await evidence.session.remote.ask((probe, json: string) => {
    const asked: { selector: string; ids: number[] }[] = JSON.parse(json);
    return asked.map(({ selector, ids }) =>
      CSS.supports(`selector(:is(${selector}))`)
        ? ids.filter((id) => probe.element(id)?.matches(`:is(${selector})`)).length
        : 0,
    );
  }, JSON.stringify(questions));
  return questions.flatMap(({ gap, at }, index) => (counts[index] ? { gap, at, others: counts[index] } : []));
}

/** The declarations without which every element at fault would have its target. */
export function overridesIn(causes: Cause[]): Location[] {
  const placeOf = ({ place }: Entry): Location | undefined => place.use ?? place.source;
  const byPlace = groupBy(
    causes.flat().filter(({ blame }) => blame?.to),
    (entry) => JSON.stringify(placeOf(entry)),
  );
  return [...byPlace.values()].flatMap(
    (entries) => (entries.every(({ hidesTarget }) => hidesTarget) && placeOf(entries[0])) || [],
  );
}

/** A class is on each element by its own place in the markup, so its rule says nothing of who shares that place. */
function isForRole({ suspect: { fault, rule }, blame, place, selector }: Entry): boolean {
  const hasRole = fault.role !== undefined && fault.role !== 'forbidden' && rule.criterion !== 'responsive';
  return hasRole && !fault.state && blame?.to !== undefined && selector !== undefined && !place.action;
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
