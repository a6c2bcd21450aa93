import type { Finding } from '../finding.js';
import { found, remark } from '../finding.js';
import type { Rule } from '../rule.js';
import type { Breakage, Stage } from './breakage.js';
import { clipping } from './clipping.js';
import { collisions } from './collisions.js';
import { loneWrap } from './lone-wrap.js';
import { protrusion } from './protrusion.js';
import { sidewaysScroll } from './sideways-scroll.js';
import { viewportTag } from './viewport-tag.js';

const COSTS = { blocker: 1, major: 0.25, minor: 0 };

/** All that is broken at one width. A cause with several effects is given once, with the worst. */
export function findBreakages(stage: Stage): Breakage[] {
  const all = [viewportTag, sidewaysScroll, clipping, protrusion, collisions, loneWrap].flatMap((detect) =>
    detect(stage),
  );
  const byCause = new Map(
    all.toReversed().map((breakage) => [`${breakage.element.id} ${breakage.fault.property}`, breakage]),
  );
  return [...byCause.values()].reverse();
}

export function breakageFindings(breakages: Breakage[], width: number): Finding[] {
  return breakages.map(({ element, fault }) => remark({ element, widths: [width] }, fault));
}

/** Each width counts the same. Sideways scroll costs all of it, and each other cause a quarter. */
export const brokenLayout: Rule = {
  id: 'broken-layout',
  criterion: 'responsive',
  weight: 4,
  *judge({ capture, widest, blank }) {
    for (const view of capture.views) {
      const [element] = view.elements;
      const breakages = findBreakages({ view, widest, blank });
      const causes = new Map(breakages.map(({ element: at, fault }) => [`${at.kinship} ${fault.property}`, fault]));
      const cost = [...causes.values()].reduce((sum, { severity }) => sum + COSTS[severity], 0);
      if (element)
        yield found({ element, widths: [view.width] }, String(view.width), 1, { credit: Math.max(0, 1 - cost) });
      yield* breakageFindings(breakages, view.width);
    }
  },
};
