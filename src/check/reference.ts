import type { Target } from '../capture/target.js';
import { type Design, emptyDesign } from '../model/design.js';
import type { Settings } from '../model/options.js';
import type { Reference } from '../reference/reference.js';

/** Stands for the design where a reference takes its place. */
export const NO_DESIGN: Design = emptyDesign('the reference');

/** The code that compares is loaded only for a check that has a reference. */
export async function referenceOf(target: Target, settings: Settings, root: string): Promise<Reference | undefined> {
  if (settings.reference === undefined) return undefined;
  const { openReference } = await import('../reference/open.js');
  return openReference(settings.reference, target, settings, root);
}
