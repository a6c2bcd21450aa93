import type { StyleLocator } from '../locators.js';

/** A stylesheet that no tool made is its own source. */
export const locator: StyleLocator = {
  trailOf: async ({ from, asServed }) => (from?.isBuilt ? undefined : { use: asServed }),
  ruleAt: async ({ from, asServed }) => (from?.isBuilt ? undefined : asServed),
};
