import type { StyleLocator } from '../locators.js';
import { isInProject } from '../place.js';
import { writingOfValue } from '../writing.js';

/** A stylesheet that no tool made is its own source. */
export const locator: StyleLocator = {
  async trailOf({ from, asServed, declaration, blame }) {
    if (from?.isBuilt || from?.package) return undefined;
    return {
      use: { ...asServed, writing: isInProject(asServed) ? writingOfValue(declaration.value, blame) : undefined },
    };
  },
  ruleAt: async ({ from, asServed }) => (from?.isBuilt ? undefined : asServed),
};
