import { formatPixels, toPixels } from '../../values/length.js';

interface Measure {
  width: number;
  size: number;
}

/** Below this width text may shrink without the design's saying so. */
const DESKTOP = 1280;

/** The `clamp()` that gives these sizes, or else their range on desktop screens. Undefined for a size that is fixed there. */
export function fluidSize(measures: Measure[]): string | undefined {
  const sizes = measures.map(({ size }) => size);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const between = measures.filter(({ size }) => size > least && size < most);
  const [first, last = { width: 0, size: 0 }] = between.length > 1 ? [between[0], between.at(-1)] : between;
  if (first && first.size !== last.size) {
    const slope = (first.size - last.size) / (first.width - last.width);
    const start = first.size - slope * first.width;
    const preferred = `${Math.abs(start) < 0.1 ? '' : `${formatPixels(start)} + `}${Number((slope * 100).toFixed(2))}vw`;
    const clamp = `clamp(${formatPixels(least)}, ${preferred}, ${formatPixels(most)})`;
    const fits = ({ width, size }: Measure): boolean =>
      Math.abs((toPixels(clamp, { viewportWidth: width }) ?? 0) - size) < 0.3;
    if (measures.every(fits) && (between.length > 1 || !Number.isInteger(first.size))) return clamp;
  }
  const onDesktop = measures.filter(({ width }) => width >= DESKTOP).map(({ size }) => size);
  const [low, high] = [Math.min(...onDesktop), Math.max(...onDesktop)];
  return high - low > 0.5 ? `${formatPixels(low)}–${formatPixels(high)}` : undefined;
}
