import type { Criterion, Unchecked } from '../model/result.js';
import type { Finding } from './finding.js';
import type { Scene } from './scene/scene.js';

/** A pure judgement of a captured page against a design. It yields nothing where the design is silent. */
export interface Rule {
  id: string;
  criterion: Criterion;
  /** Its share among the rules of its criterion that had something to check. */
  weight: number;
  judge(scene: Scene): Iterable<Finding | Unchecked>;
}
