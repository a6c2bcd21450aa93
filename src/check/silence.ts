import type { Design } from '../model/design.js';
import { CRITERIA, type DesignResult, type Unchecked } from '../model/result.js';

/** What the design leaves open, or says in words that no check can hold a page to. */
export function whatDesignLeaves(design: Design, criteria: DesignResult['criteria']): Unchecked[] {
  return [
    ...CRITERIA.filter((name) => criteria[name].score === null).map((what) => ({
      what,
      why: 'the design states nothing that applies to this page',
    })),
    ...design.unenforced.map(({ text, source }) => ({
      what: `"${text}"`,
      why: `a rule in prose (${source.file}:${source.line})`,
    })),
  ];
}
