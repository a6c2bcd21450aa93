import { formatPixels, toPixels } from '../../values/length.js';
import { PALETTE, SCALES, SHADES } from '../words/tailwind-theme.js';
import type { Property } from './property.js';

/** The value that the project gives to a theme variable such as `color-stone-300`. */
type Theme = (variable: string) => string | undefined;

/** One declaration of a class. */
export interface Setting {
  /** The CSS property. Empty for a colour that is only named, such as `stone-300`. */
  sets: string;
  value: string;
}

/** The key under which the project's own Tailwind defines classes. */
export const CLASS_GROUP = 'tailwind class';

/** For each CSS property, the word that says it in a document and, for a length, what the value is for. */
export const MEANINGS = new Map<string, [word: string, property?: Property]>([
  ['color', ['text-color']],
  ['background-color', ['background']],
  ['background-image', ['gradient']],
  ['border-color', ['border-color']],
  ['outline-color', ['outline']],
  ['font-size', ['font-size', 'font-size']],
  ['font-weight', ['font-weight']],
  ['line-height', ['line-height', 'line-height']],
  ['letter-spacing', ['letter-spacing', 'letter-spacing']],
  ['border-radius', ['radius', 'border-radius']],
  ['border-width', ['border-width', 'border-width']],
  ['box-shadow', ['shadow']],
  ['max-width', ['max-width']],
  ['height', ['height', 'height']],
  ['padding', ['padding', 'padding']],
  ['padding-inline', ['spacing', 'spacing']],
  ['padding-block', ['spacing', 'spacing']],
  ['gap', ['spacing', 'spacing']],
  ['transition-duration', ['duration']],
]);

export const NAMESPACES: Partial<Record<Property, string>> = {
  palette: 'color',
  'font-size': 'text',
  'font-weight': 'font-weight',
  'line-height': 'leading',
  'letter-spacing': 'tracking',
  'border-radius': 'radius',
  'box-shadow': 'shadow',
  spacing: 'spacing',
};

/** A class prefix, the theme namespace that it draws on, and the property that it sets. `gap` is any other spacing. */
const UTILITIES: [RegExp, string, string][] = [
  [/^text-/, 'text', 'font-size'],
  [/^text-/, 'color', 'color'],
  [/^bg-/, 'color', 'background-color'],
  [/^(border(-[trblxy](?=-))?|divide)-/, 'color', 'border-color'],
  [/^(ring|outline)-/, 'color', 'outline-color'],
  [/^(from|via|to|fill|stroke)-/, 'color', 'background-image'],
  [/^font-/, 'font-weight', 'font-weight'],
  [/^leading-/, 'leading', 'line-height'],
  [/^tracking-/, 'tracking', 'letter-spacing'],
  [/^rounded-([trbl]{1,2}-)?/, 'radius', 'border-radius'],
  [/^shadow-/, 'shadow', 'box-shadow'],
  [/^max-w-/, 'container', 'max-width'],
  [/^h-/, 'spacing', 'height'],
  [/^p-/, 'spacing', 'padding'],
  [/^px-/, 'spacing', 'padding-inline'],
  [/^py-/, 'spacing', 'padding-block'],
  [/^(p[trbl]|m[xytrbl]?|gap(-[xy])?|space-[xy])-/, 'spacing', 'gap'],
  [/^duration-/, 'duration', 'transition-duration'],
  [/^(?=[a-z]+-\d{2,3}$)/, 'color', ''],
];

/** What a class sets where Tailwind can't be asked: by the project's theme, else by the default one. */
export function expandClass(name: string, theme: Theme): Setting | undefined {
  const lookUp = (variable: string): string | undefined => theme(variable) ?? defaultValue(variable);
  for (const [prefix, namespace, sets] of UTILITIES) {
    if (!prefix.test(name)) continue;
    const key = name.replace(prefix, '');
    const value = arbitrary(key, namespace) ?? lookUp(`${namespace}-${key}`) ?? counted(key, namespace, lookUp);
    if (value) return { sets, value };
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
