import type { PageElement } from '../../model/capture.js';
import { minBy } from '../../model/collections.js';
import { heightOf, widthOf } from '../../values/box.js';
import { citing, type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { boxesIn, isOutOfFlow } from '../scene/elements.js';

/** Lower or emptier than this, items side by side are a toolbar or a row of figures, not columns. */
const LEAST_HEIGHT = 80;
const LEAST_TEXT = 40;

/** Are there no more columns than the design allows at each width? */
export const columns: Rule = {
  id: 'columns',
  criterion: 'responsive',
  weight: 1,
  *judge({ design, capture }) {
    for (const { elements, width } of capture.views) {
      const limit = minBy(
        design.responsive.columns.filter(({ below }) => width < below),
        (rule) => rule.columns,
      );
      for (const element of limit ? elements : []) {
        const count = columnsOf(element);
        if (!limit || count === 0) continue;
        const property = element.style.display.includes('grid') ? 'grid-template-columns' : 'display';
        const fault: Fault = {
          severity: limit.certain ? 'major' : 'minor',
          property: property === 'display' ? 'flex-direction' : property,
          current: `${count} columns`,
          target: `${limit.columns} below ${limit.below}px`,
          stated: citing(limit),
          blames: [{ property, from: element.style[property] }],
        };
        yield found(
          { element, widths: [width] },
          String(element.siblingGroup),
          1,
          count <= limit.columns ? MET : { credit: 0, fault },
        );
      }
    }
  },
};

function columnsOf(element: PageElement): number {
  const { display, 'overflow-x': overflow } = element.style;
  if (!element.painted || !/flex|grid/.test(display) || overflow !== 'visible') return 0;
  const items = boxesIn(element).filter(
    (item) =>
      !isOutOfFlow(item) &&
      item.textWithin >= LEAST_TEXT &&
      heightOf(item.box) >= LEAST_HEIGHT &&
      widthOf(item.box) > 0,
  );
  const [first] = items;
  if (!first || items.length < 2) return 0;
  return items.filter(({ box }) => box.top < first.box.bottom - 1 && box.bottom > first.box.top + 1).length;
}
