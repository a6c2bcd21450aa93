import type { Session } from '../capture/session.js';
import type { Blame } from '../criteria/finding.js';
import type { SheetPosition } from '../model/capture.js';
import type { Cascade, Declaration } from './cascade.js';
import type { InMarkup, Place, Trail } from './place.js';
import type { ProjectFiles } from './project-files.js';
import type { Provenance } from './sheet-places.js';

/** Both last for one check, so a locator can keep what it has parsed under either, with `memoizeWeakly`. */
export interface Lookup {
  session: Session;
  files: ProjectFiles;
}

/** A position in one of the browser's stylesheets. */
export interface RuleQuery extends Lookup {
  position: SheetPosition;
  from?: Provenance;
  /** The position in the file or at the address that the browser loaded. */
  asServed: Place;
}

/** The declaration at that position, which wins the cascade for a blamed property. */
export interface DeclarationQuery extends RuleQuery {
  declaration: Declaration;
  blame: Blame;
  cascade: Cascade;
}

/** Leads from the browser's CSS to its source. Each method answers undefined to leave the query to the next locator. */
export interface StyleLocator {
  trailOf(query: DeclarationQuery): Promise<Trail | undefined>;
  ruleAt?(query: RuleQuery): Promise<Place | undefined>;
}

/** A class or an attribute of the element with this id. */
export interface MarkupQuery {
  id: number;
  lead: InMarkup;
}

export type MarkupPlace = Place & Pick<Trail, 'definition'>;

/** Gives an answer for each query, in order. Those with no place in the project go on to the next locator. */
export type MarkupLocator = (queries: MarkupQuery[], lookup: Lookup) => Promise<(MarkupPlace | undefined)[]>;

/** In the order in which they are asked. Each is loaded when its turn comes, so plain CSS needs none of the parsers. */
export const STYLE_LOCATORS: (() => Promise<{ locator: StyleLocator }>)[] = [
  () => import('./locators/plain-css.js'),
  () => import('./locators/style-sources.js'),
  () => import('./locators/tailwind.js'),
  () => import('./locators/mapped-line.js'),
];

export const MARKUP_LOCATORS: (() => Promise<{ locator: MarkupLocator }>)[] = [
  () => import('./locators/html-attributes.js'),
  () => import('./locators/templates.js'),
  () => import('./locators/scripts.js'),
];
