import { broken } from '../finding.js';
import type { Rule } from '../rule.js';

/** A stylesheet of the page's own host that failed to load blocks. Another host may only be out of reach from here. */
export const failedStylesheets: Rule = {
  id: 'stylesheet',
  criterion: 'layout',
  weight: 2,
  *judge({ capture, widest }) {
    const sighting = { element: widest.root, widths: capture.views.map(({ width }) => width) };
    for (const { url, isForeign } of capture.failedSheets) {
      yield { what: `the stylesheet ${url}`, why: 'it failed to load' };
      if (isForeign) continue;
      const file = new URL(url).pathname.split('/').at(-1);
      yield broken(sighting, {
        property: '',
        current: `${file} failed to load`,
        identity: file,
        target: 'a stylesheet that loads',
        blames: [],
        note: `correct or remove the <link> or @import that asks for ${url}`,
      });
    }
  },
};
