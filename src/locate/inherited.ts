import type { Located, Trail } from './place.js';

const NOT_ONE_ELEMENT = [undefined, 'body', 'canvas', 'forbidden', 'contrast'];

/**
 * A heading that inherits the wrong value from `body` needs one of its own, since the rest of the page inherits it too.
 * The page's declaration is at fault only if the page as a whole needs the same change.
 */
export function sparingThePage(trails: Map<Located, Trail>): [Located, Trail][] {
  const isGeneral = ({ suspect: { fault } }: Located): boolean => NOT_ONE_ELEMENT.includes(fault.role);
  const needOf = ({ suspect: { fault } }: Located, { use }: Trail): string => JSON.stringify([use, fault.target]);
  const all = [...trails];
  const general = new Set(all.flatMap(([entry, trail]) => (isGeneral(entry) ? needOf(entry, trail) : [])));
  return all.map(([entry, trail]) =>
    trail.own && !isGeneral(entry) && !general.has(needOf(entry, trail)) ? [entry, { use: trail.own }] : [entry, trail],
  );
}
