import type { PageElement } from '../../model/capture.js';
import { pixelsOf } from '../scene/appearances.js';

/** From the rendering section of the HTML standard: margins above and below, in ems. */
const BLOCK_MARGINS: Record<string, number> = {
  p: 1,
  ul: 1,
  ol: 1,
  dl: 1,
  menu: 1,
  pre: 1,
  blockquote: 1,
  figure: 1,
  hr: 0.5,
  h1: 0.67,
  h2: 0.83,
  h3: 1,
  h4: 1.33,
  h5: 1.67,
  h6: 2.33,
};

/** The other margins and paddings that browsers give, in pixels. */
const FIXED: Record<string, number[]> = {
  body: [8],
  ul: [40],
  ol: [40],
  menu: [40],
  dd: [40],
  blockquote: [40],
  figure: [40],
  td: [1],
  th: [1],
  button: [1, 6],
  input: [1, 2, 3, 4, 5, 6],
  textarea: [2],
  legend: [2],
  fieldset: [2],
};

const PADDINGS_IN_EMS: Record<string, number[]> = { fieldset: [0.35, 0.625, 0.75], dialog: [1] };

export function isBrowserDefault(element: PageElement, property: string, pixels: number): boolean {
  const { tag, pseudo } = element;
  if (pseudo) return false;
  const isBlockMargin = property === 'margin-top' || property === 'margin-bottom';
  const ems = isBlockMargin ? [BLOCK_MARGINS[tag] ?? 0] : (PADDINGS_IN_EMS[tag] ?? []);
  const defaults = [...ems.map((em) => em * pixelsOf(element, 'font-size')), ...(FIXED[tag] ?? [])];
  return defaults.some((value) => Math.abs(value - pixels) < 0.05);
}
