import type { Property } from '../interpret/property.js';
import { at, keysOf, leavesOf, type Values } from '../read/values.js';
import { type Entry, has, type Library, nameFrom, scales, TEXT_PROPERTIES } from './library.js';

const GROUPS: Record<string, Property> = {
  colors: 'palette',
  textColor: 'palette',
  backgroundColor: 'palette',
  borderColor: 'palette',
  fontFamily: 'font-family',
  fontWeight: 'font-weight',
  lineHeight: 'line-height',
  letterSpacing: 'letter-spacing',
  spacing: 'spacing',
  padding: 'spacing',
  margin: 'spacing',
  gap: 'spacing',
  borderRadius: 'border-radius',
  boxShadow: 'box-shadow',
  screens: 'breakpoint',
  transitionDuration: 'duration',
  transitionTimingFunction: 'easing',
};
/** Each of these has a copy of `colors` or `spacing` once the config is resolved. */
const COPIES = /^(\w+Color|padding|margin|gap)$/;

export const tailwind: Library = {
  name: 'tailwind',
  packages: /^tailwindcss(\/|$)/,
  fits: (config) =>
    has(config, 'theme.extend') ||
    (has(config, 'theme') && has(config, 'content', 'purge', 'plugins', 'presets', 'darkMode')) ||
    has(config, 'theme.screens', 'theme.fontSize', 'theme.borderRadius'),
  entries(config) {
    const presets = keysOf(config.presets).map((index) => ['presets', index]);
    const places = [[], ...presets.toReversed()].flatMap((keys) => [
      [...keys, 'theme', 'extend'],
      [...keys, 'theme'],
    ]);
    const entries = places.flatMap((above) =>
      [...scales(config, GROUPS, above), ...fontSizes(config, above)].map((entry) => ({
        ...entry,
        key: entry.keys.slice(above.length).join('.'),
      })),
    );
    const shared = new Set(
      entries.filter(({ key }) => /^(colors|spacing)\./.test(key)).map(({ name, value }) => name + value),
    );
    const isCopy = ({ key, name, value }: Entry & { key: string }): boolean =>
      COPIES.test(key.split('.')[0] ?? '') && shared.has(name + value);
    return entries.filter((entry) => !isCopy(entry) && entry.keys.at(-1) !== 'raw').map(withoutFeatures);
  },
  complete: (config, installed) => installed<(config: Values) => Values>('tailwindcss/resolveConfig')?.(config),
  extended(config) {
    const replaced = Object.keys(GROUPS).filter((group) => !COPIES.test(group) && has(config, `theme.${group}`));
    const own = [...replaced.map((group) => GROUPS[group]), has(config, 'theme.fontSize') && 'font-size'];
    return [...Object.values(GROUPS), 'font-size' as const].filter((property) => !own.includes(property));
  },
};

/** `sm: '14px'`, `sm: ['14px', '20px']` and `sm: ['14px', { lineHeight, letterSpacing, fontWeight }]` */
function fontSizes(config: Values, above: string[]): Entry[] {
  return leavesOf(config, [...above, 'fontSize']).flatMap(({ keys, value }) => {
    const [name = '', ...inner] = keys.slice(above.length + 1);
    const isPair = Array.isArray(at(config, ...above, 'fontSize', name));
    const property = !isPair || inner[0] === '0' ? 'font-size' : TEXT_PROPERTIES[inner[1] ?? 'lineHeight'];
    const subject = property === 'font-size' ? undefined : `text-${name}`;
    return property ? { keys, value, property, name: nameFrom([subject ?? name]), subject } : [];
  });
}

/** A stack may come with font features. */
function withoutFeatures(entry: Entry): Entry {
  const { value } = entry;
  if (!Array.isArray(value)) return entry;
  const features = value.length === 2 && keysOf(value[1]).some((key) => key.startsWith('font'));
  return features ? { ...entry, value: value[0] } : entry;
}
