import { alphaOf, type Color, formatColor, parseColor } from './color.js';
import { splitLayers } from './css.js';
import { formatPixels, toPixels } from './length.js';
import { remember } from './remember.js';

export interface ShadowLayer {
  inset: boolean;
  /** Horizontal and vertical offset, blur and spread, in pixels. */
  lengths: number[];
  color?: Color;
}

/** The layers of a `box-shadow` that paint something, or undefined if the text is no shadow. */
export const parseShadow = remember((css): ShadowLayer[] | undefined => {
  if (css.trim().toLowerCase() === 'none') return [];
  const layers = splitLayers(css).map(parseLayer);
  if (layers.length === 0 || !layers.every((layer) => layer !== undefined)) return undefined;
  return layers.filter(({ lengths, color }) => lengths.some(Boolean) && (!color || alphaOf(color) > 0));
});

export function formatShadow(layers: ShadowLayer[]): string {
  const formatLayer = ({ inset, lengths, color }: ShadowLayer): string => {
    const sizes = (lengths[3] ? lengths : lengths.slice(0, 3)).map((size) => (size ? formatPixels(size) : '0'));
    return [inset && 'inset', ...sizes, color && formatColor(color)].filter(Boolean).join(' ');
  };
  return layers.map(formatLayer).join(', ') || 'none';
}

function parseLayer(words: string[]): ShadowLayer | undefined {
  const layer: ShadowLayer = { inset: false, lengths: [] };
  for (const word of words) {
    const pixels = toPixels(word);
    const color = parseColor(word);
    if (pixels !== undefined) layer.lengths.push(pixels);
    else if (color) layer.color = color;
    else if (word.toLowerCase() === 'inset') layer.inset = true;
    else if (word.toLowerCase() !== 'currentcolor') return undefined;
  }
  if (layer.lengths.length < 2 || layer.lengths.length > 4) return undefined;
  return { ...layer, lengths: [...layer.lengths, 0, 0].slice(0, 4) };
}
