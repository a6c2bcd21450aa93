import { distance } from 'fastest-levenshtein';
import { memoize } from '../../model/collections.js';
import { firstFamily, parseFamilies, typefaceKey } from '../../values/font.js';
import { broken } from '../finding.js';
import type { Rule } from '../rule.js';

/** Is a font asked for under another name than its `@font-face` has? Every visitor then gets the fallback. */
export const fontNames: Rule = {
  id: 'font-name',
  criterion: 'typography',
  weight: 2,
  *judge({ capture: { declaredFonts, failedSheets, absentFonts }, appearances }) {
    if (declaredFonts.length === 0) return;
    const declared = declaredFonts.map((name) => name.toLowerCase());
    const meantBy = memoize((stack: string): string | undefined => {
      const asked = firstFamily(stack);
      // A stylesheet that did not arrive may be the one that declares it.
      const mayBeDeclared = failedSheets.some(({ url }) =>
        url.toLowerCase().includes(asked.toLowerCase().replaceAll(' ', '+')),
      );
      if (mayBeDeclared || parseFamilies(stack).some((family) => declared.includes(family.toLowerCase())))
        return undefined;
      const isMisspelt = (name: string): boolean =>
        absentFonts.includes(asked) && asked.length >= 6 && distance(typefaceKey(name), typefaceKey(asked)) === 1;
      const isGeneric = /^(ui-|system-ui|monospace|sans-serif|serif|-apple)/i.test(asked);
      return isGeneric
        ? undefined
        : declaredFonts.find((name) => typefaceKey(name) === typefaceKey(asked) || isMisspelt(name));
    });
    for (const appearance of appearances) {
      const stack = appearance.element.style['font-family'];
      const meant = appearance.element.text > 0 && meantBy(stack);
      if (!meant) continue;
      yield broken(appearance, {
        role: 'font-face',
        property: 'font-family',
        current: `${firstFamily(stack)}, which no @font-face declares`,
        identity: firstFamily(stack),
        target: `${meant}, as its @font-face names it`,
        blames: [{ property: 'font-family', from: stack }],
      });
    }
  },
};
