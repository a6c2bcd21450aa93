import { memoize } from '../../model/collections.js';
import { familyKey, firstFamily } from '../../values/font.js';
import { found } from '../finding.js';
import type { Rule } from '../rule.js';

/** A web font whose file failed to load blocks. One that this machine merely lacks is unchecked. */
export const fontFiles: Rule = {
  id: 'font-file',
  criterion: 'typography',
  weight: 2,
  *judge({ capture, appearances, tokens }) {
    const firstOf = memoize((stack: string) => familyKey(firstFamily(stack)));
    for (const { family, url, position } of capture.failedFonts) {
      const user = appearances.find(
        ({ element }) => element.text > 0 && firstOf(element.style['font-family']) === familyKey(family),
      );
      if (!user) continue;
      const file = url.startsWith('data:') ? 'its data URL' : (url.split(/[?#]/)[0]?.split('/').at(-1) ?? url);
      const current = `${file} failed to load`;
      yield found({ element: user.element, widths: capture.views.map(({ width }) => width) }, family, 1, {
        credit: 0,
        fault: {
          severity: 'blocker',
          property: 'font-family',
          current,
          identity: family,
          target: family,
          blames: [],
          position,
        },
      });
    }

    const inDesign = new Set(tokens('fontFamily').map(({ value }) => firstOf(value)));
    for (const family of capture.absentFonts.filter((name) => inDesign.has(familyKey(name)))) {
      yield {
        what: `how ${family} renders`,
        why: 'the page asks for it, but no font of that name is loaded or installed',
      };
    }
  },
};
