import type { Standards } from '../../criteria/compare/comparison.js';
import type { Fault } from '../../criteria/finding.js';
import type { PageElement } from '../../model/capture.js';
import type { Location } from '../../model/location.js';
import type { Ledger } from '../ledger.js';
import type { Pairing } from './pairing.js';
import type { Drawing, Part } from './parts.js';

/** What the comparisons at one width share. */
export interface Bench {
  width: number;
  wanted: Drawing;
  actual: Drawing;
  pairing: Pairing;
  ledger: Ledger;
  standards: Standards;
  /** Elements of either page with a fault that moves what is around them. Such movement is no further gap. */
  disturbed: Set<PageElement>;
  /** Whether a part of the reference stands for something that `exclude` took out of the page. */
  isExcused(part: Part): boolean;
  /** Where the reference has this element. */
  sourceOf(element: PageElement): Location;
  /** Such as `section-3`. It depends on the reference alone, so it stays while the page is edited. */
  labelOf(element: PageElement): string;
}

/** A fault that no change of one value mends. `element` is the reference's. */
export function structuralFault(
  bench: Bench,
  element: PageElement,
  fault: Pick<Fault, 'severity' | 'role' | 'current' | 'target'> & Partial<Fault>,
): Fault {
  return {
    property: '',
    blames: [],
    identity: bench.labelOf(element),
    stated: { source: bench.sourceOf(element) },
    ...fault,
  };
}
