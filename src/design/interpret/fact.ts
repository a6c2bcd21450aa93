import type { State, Stated } from '../../model/design.js';
import type { Property } from './property.js';
import type { Resolved } from './references.js';
import type { Stance } from './stance.js';

/** One value, with what it is for and what the design thinks of it. */
export interface Fact {
  property: Property;
  stated: Stated;
  stance: Stance;
  state?: State;
  /** The CSS property, where a Tailwind class gives the value. */
  sets?: string;
  /** The property is named beside the value, not inferred from its section. */
  explicit: boolean;
  /** It is the value that the statement's label names: the first one, or that one's twin in another theme. */
  leads: boolean;
  /** It stands for a token that is defined elsewhere. */
  isReference: boolean;
  /** The text since the value before it. */
  before: string;
  /** The words that speak of it, with `¤` for each value. Empty for data. */
  clause: string;
  /** Absent for the screen. */
  medium?: string;
  statement: Resolved;
}

export type Use = Pick<Fact, 'property' | 'explicit'>;
