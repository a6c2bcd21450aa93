import type { FullConfig } from '@playwright/test/reporter';
import type { Ending } from '../refine/ending.js';
import { heldBackByCi, type LoopOptions } from '../refine/options.js';
import { isInteractive } from './undocumented.js';
import { UPDATE_FOR_LOOP, whyNoLoop } from './version.js';

const IN_UI_MODE: Ending = {
  state: 'FAILED',
  reason: "The gate failed. Nothing is edited in Playwright's UI mode or watch mode, or from an IDE.",
  next: 'Run "npx playwright test" to have the implementer edit, or close the gaps by hand.',
};

/** How a failing run ends if it has an implementer, but this Playwright or this way of running it allows no edits. */
export function heldBack(options: LoopOptions, config: FullConfig): Ending | undefined {
  if (!options.implementer) return undefined;
  const tooOld = whyNoLoop();
  if (!tooOld) return isInteractive(config) ? IN_UI_MODE : undefined;
  if (heldBackByCi(options)) return undefined;
  return { state: 'FAILED', reason: `The gate failed, and nothing was edited. ${tooOld}`, next: UPDATE_FOR_LOOP };
}
