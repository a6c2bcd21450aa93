import { withAlpha } from '../interpret/colors.js';

export type Json = string | Json[] | { [key: string]: Json };

const FIGMA_UNITS = new Map(Object.entries({ PIXELS: 'px', PERCENT: '%', AUTO: 'normal' }));
const OWN_FUNCTION = /^(hsl|hwb|lab|lch|oklab|oklch)$/;

/** A design token's value as CSS. Empty for a composite, such as a text style, that no one CSS value holds. */
export function toCss(value: Json | undefined, type = ''): string {
  if (typeof value !== 'object') return value ?? '';
  if (Array.isArray(value)) return listToCss(value, type);

  const part = (key: string): string => toCss(value[key], key);
  const parts = (...keys: string[]): string => keys.map(part).filter(Boolean).join(' ');
  // Left out, a length that can't be read would move those after it up.
  const length = (key: string): string => (key in value ? part(key).replace(/^-?[\d.]+$/, '$&px') || '?' : '');
  if (value.$ref)
    return `{${part('$ref')
      .replace(/^#\/|\/\$value.*/g, '')
      .replaceAll('/', '.')}}`;
  if (value.colorSpace) return colorToCss(part('colorSpace'), value.components, part('alpha'), part('hex'));
  if ('r' in value && 'g' in value && 'b' in value) return channelsToCss(['r', 'g', 'b'].map(part), part('a'));
  if ('unit' in value) return part('value') + (FIGMA_UNITS.get(part('unit')) ?? part('unit'));
  if (value.effects) return part('effects');
  // One of Figma's effects, where the blur is the radius.
  if (value.offset && value.color)
    return toCss({ ...value, ...(value.offset as object), blur: value.radius ?? '0', offset: '' });
  if ('offsetX' in value || ('x' in value && 'y' in value)) {
    const inset = value.inset === 'true' || /^inner_?shadow$/i.test(part('type')) ? 'inset' : '';
    const lengths = ['offsetX', 'x', 'offsetY', 'y', 'blur', 'spread'].map(length);
    const color = (value.alpha && withAlpha(part('color'), Number(value.alpha))) || part('color');
    return [inset, ...lengths, color].filter(Boolean).join(' ');
  }
  if (value.timingFunction) return parts('duration', 'timingFunction');
  if (value.color && (value.width || value.position)) return parts('width', 'style', 'color');
  return '';
}

function listToCss(items: Json[], type: string): string {
  const texts = items.map((item) => toCss(item));
  const isCurve = texts.length === 4 && texts.every((text) => Math.abs(Number(text)) <= 2);
  if (isCurve && !/spac|radi|round|size|scale/i.test(type)) return `cubic-bezier(${texts.join(', ')})`;
  return texts.filter(Boolean).join(', ');
}

function isChannel(text: string): boolean {
  return /^(none|-?\d*\.?\d+(e[+-]?\d+)?)$/i.test(text);
}

/** Figma's channels run to 1, and those of other tools to 255. */
function channelsToCss(channels: string[], alpha: string): string {
  if (!channels.every(isChannel)) return '';
  const top = channels.some((channel) => Number(channel) > 1) ? 255 : 1;
  return colorToCss(
    'srgb',
    channels.map((channel) => String(Number(channel) / top)),
    alpha,
    '',
  );
}

function colorToCss(space: string, components: Json | undefined, alpha: string, hex: string): string {
  const opacity = alpha && Number(alpha) !== 1 ? ` / ${alpha}` : '';
  const channels = Array.isArray(components) ? components.map((channel) => toCss(channel)) : [];
  if (![...channels, alpha || '1'].every(isChannel)) return '';
  if (space === 'srgb' && hex && !opacity) return hex;
  if (channels.length !== 3) return hex || space;
  if (space === 'srgb')
    return `rgb(${channels.map((channel) => Math.round(Number(channel) * 255) || 0).join(' ')}${opacity})`;
  const percent = space === 'hsl' || space === 'hwb';
  const written = channels.map((channel, index) =>
    percent && index > 0 && channel !== 'none' ? `${channel}%` : channel,
  );
  return `${OWN_FUNCTION.test(space) ? `${space}(` : `color(${space} `}${written.join(' ')}${opacity})`;
}
