import { formatPixels, toPixels } from '../../values/length.js';
import { PALETTE, SCALES, SHADES } from '../words/tailwind-theme.js';

/** The value that the project gives to a theme variable such as `color-stone-300`. */
type Theme = (variable: string) => string | undefined;

/** A class prefix, the theme namespace that it draws on, and the property that it sets. */
const UTILITIES: [RegExp, string, string][] = [
  [/^text-/, 'text', 'font-size'],
  [/^text-/, 'color', 'text-color'],
  [/^bg-/, 'color', 'background'],
  [/^(border(-[trblxy](?=-))?|divide)-/, 'color', 'border-color'],
  [/^(ring|outline)-/, 'color', 'outline'],
  [/^(from|via|to|fill|stroke)-/, 'color', 'gradient'],
  [/^font-/, 'font-weight', 'font-weight'],
  [/^leading-/, 'leading', 'line-height'],
  [/^tracking-/, 'tracking', 'letter-spacing'],
  [/^rounded-([trbl]{1,2}-)?/, 'radius', 'radius'],
  [/^shadow-/, 'shadow', 'shadow'],
  [/^max-w-/, 'container', 'max-width'],
  [/^(p[xytrbl]?|m[xytrbl]?|gap(-[xy])?|space-[xy])-/, 'spacing', 'spacing'],
  [/^duration-/, 'duration', 'duration'],
  [/^(?=[a-z]+-\d{2,3}$)/, 'color', ''],
];

/** What a Tailwind class sets: by the project's theme, else by the default one. */
export function expandClass(name: string, theme: Theme): { property: string; value: string } | undefined {
  const lookUp = (variable: string): string | undefined => theme(variable) ?? defaultValue(variable);
  for (const [prefix, namespace, property] of UTILITIES) {
    if (!prefix.test(name)) continue;
    const key = name.replace(prefix, '');
    const value = arbitrary(key, namespace) ?? lookUp(`${namespace}-${key}`) ?? counted(key, namespace, lookUp);
    if (value) return { property, value };
  }
  return undefined;
}

export function defaultValue(variable: string): string | undefined {
  const [, family = '', shade] = /^color-([a-z]+)-(\d+)$/.exec(variable) ?? [];
  if (Object.hasOwn(SCALES, variable)) return SCALES[variable];
  const channels = Object.hasOwn(PALETTE, family) && PALETTE[family]?.split(',')[SHADES.indexOf(Number(shade))];
  return channels ? `oklch(${channels.replace(' ', '% ')})` : undefined;
}

/** `text-[15px]` */
function arbitrary(key: string, namespace: string): string | undefined {
  const value = /^\[(.+)\]$/.exec(key)?.[1]?.replaceAll('_', ' ');
  return value && /^(#|rgb|hsl|okl)/.test(value) === (namespace === 'color') ? value : undefined;
}

/** `p-4`, `duration-150` */
function counted(key: string, namespace: string, lookUp: Theme): string | undefined {
  if (!/^\d+(\.\d+)?$/.test(key)) return undefined;
  if (namespace === 'duration') return `${key}ms`;
  const unit = toPixels(lookUp('spacing') ?? '') ?? 4;
  return namespace === 'spacing' || namespace === 'leading' ? formatPixels(Number(key) * unit) : undefined;
}
