import type { View } from '../../model/capture.js';
import { groupBy } from '../../model/collections.js';
import { deltaE } from '../../values/color.js';
import { found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import type { Breakage, Stage } from './breakage.js';
import { clipping } from './clipping.js';
import { collisions } from './collisions.js';
import { loneWrap } from './lone-wrap.js';
import { outOfReach, underBar } from './out-of-reach.js';
import { protrusion } from './protrusion.js';
import { sidewaysScroll } from './sideways-scroll.js';
import { squashed } from './squashed.js';
import { unreachable } from './unreachable.js';
import { viewportTag } from './viewport-tag.js';

const DETECTORS = [
  viewportTag,
  sidewaysScroll,
  unreachable,
  squashed,
  outOfReach,
  clipping,
  protrusion,
  collisions,
  underBar,
  loneWrap,
];

/** Beside 1 for the page as a whole at that width. */
const PROMINENCE = { blocker: 3, major: 1 / 3, minor: 0 };

/** A check looks at each view while the browser lays out the next, and the rule then finds that done. */
const detected = new WeakMap<View, Stage & { breakages: Breakage[] }>();

/** All that is broken at one width. A cause with several effects is given once, with the worst. */
export function findBreakages(stage: Stage): Breakage[] {
  const known = detected.get(stage.view);
  if (known?.widest === stage.widest && deltaE(known.blank, stage.blank) === 0) return known.breakages;
  const breakages = detectAll(stage);
  detected.set(stage.view, { ...stage, breakages });
  return breakages;
}

function detectAll(stage: Stage): Breakage[] {
  const all = DETECTORS.flatMap((detect) => detect(stage));
  return [...groupBy(all, ({ element, fault }) => `${element.id} ${fault.property}`).values()].map(([worst]) => worst);
}

export const brokenLayout: Rule = {
  id: 'broken-layout',
  criterion: 'responsive',
  weight: 4,
  *judge({ capture, widest, blank }) {
    for (const view of capture.views) {
      const widths = [view.width];
      yield found({ element: view.root, widths }, String(view.width), 1, MET);
      const breakages = findBreakages({ view, widest, blank });
      for (const repeats of groupBy(
        breakages,
        ({ element, fault }) => `${element.siblingGroup} ${fault.property}`,
      ).values()) {
        for (const { element, fault } of repeats) {
          yield found({ element, widths }, String(view.width), PROMINENCE[fault.severity] / repeats.length, {
            credit: 0,
            fault,
          });
        }
      }
    }
  },
};
