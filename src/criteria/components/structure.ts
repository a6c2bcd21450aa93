import { remark } from '../finding.js';
import type { Rule } from '../rule.js';
import { closest, headingLevelOf, isFormControl } from '../scene/elements.js';

/** Does the outline skip a level on its way down? */
export const headingOrder: Rule = {
  id: 'heading-order',
  criterion: 'components',
  weight: 0,
  *judge({ capture }) {
    for (const { elements, width } of capture.views) {
      let previous: number | undefined;
      for (const element of elements) {
        const level = element.textWithin > 0 ? headingLevelOf(element) : undefined;
        if (level && previous && level > previous + 1) {
          const fault = {
            severity: 'minor',
            role: 'heading',
            property: '',
            current: `h${level} after h${previous}`,
            target: `h${previous + 1}`,
          } as const;
          yield remark({ element, widths: [width] }, { ...fault, blames: [] });
        }
        previous = level ?? previous;
      }
    }
  },
};

/** Is a control inside a link or a button, where a click could mean either? */
export const nesting: Rule = {
  id: 'nesting',
  criterion: 'components',
  weight: 0,
  *judge({ appearances }) {
    for (const appearance of appearances) {
      const { element } = appearance;
      const outer =
        (isFormControl(element) || element.link) &&
        closest(element.parent, ({ link, tag }) => link === true || tag === 'button');
      if (!outer) continue;
      yield remark(appearance, {
        severity: 'minor',
        property: '',
        current: `<${element.tag}> inside <${outer.tag}>`,
        target: 'side by side',
        blames: [],
      });
    }
  },
};
