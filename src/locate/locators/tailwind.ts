import { mappedOf, originsIn, questionOf } from '../built-sheets.js';
import type { StyleLocator } from '../locators.js';
import { isTailwindOutput } from '../project-files.js';
import { classesIn } from '../styles/selectors.js';
import { writingOfClass } from '../writing.js';

/** What Tailwind generated leads to a class, in an `@apply` or in the markup. */
export const locator: StyleLocator = {
  async trailOf(query) {
    const { from, declaration, blame, files } = query;
    const { layer, depth } = declaration;
    const question = from && isTailwindOutput(from.sheet.text) && questionOf(query);
    if (!question) return undefined;
    const classes = classesIn(question.built.selectors[0] ?? '');
    const name = classes.find((one) => one.includes(':')) ?? classes[0];
    const applied = name && originsIn(files).appliedWithVariant(name, question.property);
    if (applied) return { use: applied };
    const mapped = await mappedOf(query);
    const isOfOtherPackage = mapped && 'library' in mapped && !mapped.library.startsWith('tailwindcss/');
    if (name && !isOfOtherPackage && !/components|base|theme/.test(layer))
      return { use: { kind: 'class', name, depth, writing: writingOfClass(name, blame) } };
    return /base/.test(layer) && depth === 0 ? { use: { kind: 'missing class', property: blame.property } } : undefined;
  },
};
