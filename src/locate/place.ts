import type { Blame, Fault, Sighting } from '../criteria/finding.js';
import { hasScheme } from '../model/address.js';
import type { Location } from '../model/location.js';
import type { Occurrence } from '../model/result.js';
import { firstOf } from '../model/text.js';
import type { Declaration } from './cascade.js';
import type { Writing } from './writing.js';

/** Where to edit, or why that can't be said. */
export interface Place extends Pick<Occurrence, 'source' | 'action' | 'note'> {
  /** Where the variable that `source` defines is used for this element. */
  use?: Location;
  /** Absent where it isn't known. */
  writing?: Writing;
}

/** A place that lies in the markup, and so differs from element to element. */
export type InMarkup =
  | { kind: 'class'; name: string; depth: number; writing?: Writing }
  | { kind: 'missing class'; property: string }
  | InScript;

/** A declaration in an attribute, or one that no stylesheet of the project has and that a script may have made. */
export interface InScript {
  kind: 'attribute' | 'generated';
  declaration: Declaration;
  blame: Blame;
  /** Whether a property of this name sets the one at fault. */
  setsIt(name: string): boolean;
  /** Whether the page gives the element this property. */
  isDeclared(name: string): boolean;
  /** What can be said if no script has it. */
  otherwise?: Place;
}

export type Lead = Place | InMarkup;

/** Where a value is used and, if it comes from a variable of the project, where that is defined. */
export interface Trail {
  use: Lead;
  definition?: { name: string; place: Place };
  /** For a value that the whole page inherits: where this element could get one of its own. */
  own?: Lead;
}

export interface Suspect extends Sighting {
  fault: Fault;
  /** It is located only to learn how its value is written, so a class that names a token needs no line. */
  isInquiry?: boolean;
}

/** A fault has one of these for each longhand that it blames, since several declarations may set them. */
export interface Located<Item extends Suspect = Suspect> {
  suspect: Item;
  blame?: Blame;
  place: Place;
  /** The selector of the rule which sets the longhand on the element itself, as the browser has it. */
  selector?: string;
  /** The value that the element would have without that declaration, if another sets it too. */
  hidden?: string;
}

export function isInProject({ source }: Place): boolean {
  return source !== undefined && !hasScheme(source.file);
}

export function inPackage(path: string): Place {
  return { note: `set by the package ${path}`, writing: { as: 'default' } };
}

/** Names the places that fit equally well, and picks none. */
export function undecided(places: Location[], what = 'set'): Place {
  return { note: `${what} at one of ${firstOf(places.map(({ file, line }) => `${file}:${line}`))}` };
}
