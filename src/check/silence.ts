import type { Design } from '../model/design.js';
import { CRITERIA, type DesignResult, type Unchecked } from '../model/result.js';

/** What the design leaves open, states in a way that can't be read, or says in words that no check can test. */
export function whatDesignLeaves(design: Design, criteria: DesignResult['criteria']): Unchecked[] {
  return [
    ...firstWarning(design),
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

/** A token that wasn't read can make a right value look stray, so the result has to say so. */
function firstWarning({ warnings: [first, ...others] }: Design): Unchecked[] {
  if (!first) return [];
  const { message, source } = first;
  const place = source ? ` (${source.file}:${source.line})` : '';
  const count = others.length > 0 ? `the first of ${others.length + 1} warnings that "design-gate tokens" lists: ` : '';
  return [{ what: `a part of the design${place}`, why: count + message }];
}
