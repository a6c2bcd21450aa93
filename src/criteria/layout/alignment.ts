import type { PageElement } from '../../model/capture.js';
import { groupBy, minBy } from '../../model/collections.js';
import { remark } from '../finding.js';
import type { Rule } from '../rule.js';
import { pixelsOf } from '../scene/appearances.js';
import { boxesIn, isOutOfFlow } from '../scene/elements.js';

/** Further off than this, an indent looks meant. */
const SLIP = 6;

/** Is a block pushed a few pixels off the left edge that its siblings share? */
export const alignment: Rule = {
  id: 'alignment',
  criterion: 'layout',
  weight: 0,
  *judge({ capture }) {
    for (const { elements, width } of capture.views) {
      for (const parent of elements.filter(hasUnevenMargins)) {
        const blocks = boxesIn(parent).filter(
          (child) => child.textWithin > 0 && !child.style.display.startsWith('inline') && !isOutOfFlow(child),
        );
        const aligned = minBy(groupBy(blocks, ({ box }) => Math.round(box.left)).values(), (group) => -group.length);
        if (!aligned || aligned.length < 2) continue;

        for (const element of blocks) {
          const slip = element.box.left - aligned[0].box.left;
          const extraMargin = pixelsOf(element, 'margin-left') - pixelsOf(aligned[0], 'margin-left');
          if (Math.abs(slip) < 1 || Math.abs(slip) > SLIP || Math.abs(slip - extraMargin) > 0.5) continue;
          const [from, to] = [element.style['margin-left'], aligned[0].style['margin-left']];
          const blames = [{ property: 'margin-left', from, to }];
          yield remark(
            { element, widths: [width] },
            { severity: 'minor', role: 'alignment', property: 'margin-left', current: from, target: to, blames },
          );
        }
      }
    }
  },
};

function hasUnevenMargins({ children }: PageElement): boolean {
  return (
    children.length >= 3 && children.some(({ style }) => style['margin-left'] !== children[0]?.style['margin-left'])
  );
}
