import type { Blame, Fault, Sighting } from '../criteria/finding.js';
import type { Occurrence } from '../model/result.js';

/** Where to edit, or why that can't be said. */
export type Place = Pick<Occurrence, 'source' | 'note'>;

export interface Suspect extends Sighting {
  fault: Fault;
}

/** A fault has one of these for each longhand that it blames, since several declarations may set them. */
export interface Located<Item extends Suspect = Suspect> {
  suspect: Item;
  blame?: Blame;
  place: Place;
}
