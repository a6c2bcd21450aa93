import { toPixels } from '../../../values/length.js';
import { inUnitOf } from './kinds.js';
import type { Aim } from './site.js';

const CLAMP = /^clamp\(\s*([^,()]+),\s*(.+),\s*([^,()]+?)\s*\)$/s;
/** From this width up, a heading is held to its stated size. */
const DESKTOP = 1280;

/** A fluid size with the limit that is at fault changed. A fixed size in its place would be too large on a phone. */
export function keepingFluid(written: string | undefined, aim: Aim): string | undefined {
  const [, least = '', preferred, most = ''] = (aim.property === 'font-size' && written?.match(CLAMP)) || [];
  const [min, max, from, to] = [least, most, aim.from, aim.to].map((css) =>
    css.includes('(') ? undefined : toPixels(css),
  );
  if (!min || !max || !from || !to) return undefined;
  const limit = (old: string, pixels: number): string => inUnitOf(old, { ...aim, from: `${pixels}px` });
  if (from <= min) return to < max ? `clamp(${limit(least, min)}, ${preferred}, ${most})` : undefined;
  if (to <= min) return undefined;
  const slope = to > from ? `${Math.ceil((to / DESKTOP) * 10_000) / 100}vw` : preferred;
  return `clamp(${least}, ${slope}, ${limit(most, max)})`;
}
