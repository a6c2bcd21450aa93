import { asNote, remark } from './finding.js';
import type { Rule } from './rule.js';
import { isInIllustration, isInLogo } from './scene/artwork.js';

const OF_A_LOGO = /^(font-|letter-spacing|line-height|fill|stroke|stop-color)/;

/** A design's scales and bans are for the interface. What departs from them in a logo or an illustration is minor. */
export function forInterface(rule: Rule): Rule {
  return {
    ...rule,
    *judge(scene) {
      for (const outcome of rule.judge(scene)) {
        const isArtwork =
          'element' in outcome &&
          outcome.fault &&
          (isInIllustration(outcome.element, scene) ||
            (OF_A_LOGO.test(outcome.fault.property) && isInLogo(outcome.element)));
        yield isArtwork && outcome.fault ? remark(outcome, asNote(outcome.fault)) : outcome;
      }
    },
  };
}
