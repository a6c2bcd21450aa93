import type { Property } from '../interpret/property.js';
import { at, keysOf, leavesOf, merged, type Values } from '../read/values.js';
import { type Entry, has, type Library, nameFrom, scale, scales, textStyle } from './library.js';

/** Version 2 has `space` and `transition` where version 3 has `spacing`, `durations` and `easings`. */
const GROUPS: Record<string, Property> = {
  colors: 'palette',
  fonts: 'font-family',
  fontSizes: 'font-size',
  fontWeights: 'font-weight',
  lineHeights: 'line-height',
  letterSpacings: 'letter-spacing',
  spacing: 'spacing',
  space: 'spacing',
  radii: 'border-radius',
  shadows: 'box-shadow',
  durations: 'duration',
  easings: 'easing',
  'transition.duration': 'duration',
  'transition.easing': 'easing',
};
const SCHEMES: Record<string, string> = { _light: 'light', _dark: 'dark' };
const CONDITION = /^(value|base|default|_\w+)$/;
const FADED = /\{(?:colors\.)?([\w.-]+)\/(\d+)\}/g;

interface Package {
  defaultConfig?: Values;
  mergeConfigs?(...configs: Values[]): Values;
  extendTheme?(theme: Values): Values;
}

export const chakra: Library = {
  name: 'chakra',
  packages: /^@chakra-ui\//,
  fits: (theme) =>
    has(theme, '$$chakra', 'theme.tokens', 'theme.semanticTokens', 'semanticTokens', 'config.initialColorMode'),
  entries(theme) {
    const above = has(theme, '$$chakra') ? ['_config', 'theme'] : has(theme, 'theme') ? ['theme'] : [];
    const tokens = [above.length > 0 ? [...above, 'tokens'] : above, [...above, 'semanticTokens']];
    const styles = [...above, 'textStyles'];
    return [
      ...tokens.flatMap((keys) => Object.keys(GROUPS).flatMap((group) => tokensIn(theme, keys, group))),
      ...scale(theme, [...above, 'breakpoints'], 'breakpoint').filter(({ name }) => name !== 'base'),
      ...keysOf(at(theme, ...styles)).flatMap((name) =>
        textStyle(theme, [...styles, name, ...(above.length > 0 ? ['value'] : [])], name).map((entry) => {
          const group = Object.keys(GROUPS).find((one) => GROUPS[one] === entry.property) ?? '';
          const isToken = /^\d?[a-z]+$/.test(String(entry.value)) && !/^\d(px|r?em)$/.test(String(entry.value));
          return isToken ? { ...entry, value: `{${group}.${entry.value}}` } : entry;
        }),
      ),
    ];
  },
  complete(theme, installed) {
    if (has(theme, '$$chakra')) return theme;
    const { defaultConfig, mergeConfigs, extendTheme } = installed<Package>('@chakra-ui/react') ?? {};
    if (!defaultConfig) return extendTheme?.(theme);
    return mergeConfigs?.(defaultConfig, theme) ?? merged([defaultConfig, theme]);
  },
};

/** A token is a value, `{ value }`, or either with one for each condition, such as `{ base, _dark }`. */
function tokensIn(theme: Values, above: string[], group: string): Entry[] {
  const path = group.split('.');
  const isSemantic = above.at(-1) === 'semanticTokens';
  return scales(theme, { [group]: GROUPS[group] ?? 'palette' }, above).flatMap((entry) => {
    const own = entry.keys.slice(above.length + path.length);
    const isLast = (index: number): boolean => own.slice(index).every((key) => CONDITION.test(key));
    const start = own.includes('value')
      ? own.indexOf('value')
      : isSemantic && own.length > 1 && isLast(-1)
        ? own.length - 1
        : own.length;
    const [names, conditions] = [own.slice(0, start), own.slice(start)];
    if (own.at(-1) === 'description' || conditions.some((key) => /^\d+$/.test(key) && key !== '0')) return [];
    const token = at(theme, ...above, ...path, ...names);
    const stated = leavesOf(token, []).map(({ keys }) => keys.at(-1));
    if (own.at(-1) === 'base' && stated.includes('_light')) return [];
    const list = conditions.at(-1) === '0' ? at(theme, ...entry.keys.slice(0, -1)) : undefined;
    return {
      ...entry,
      name: nameFrom(names),
      key: [...path, ...names.filter((key) => key !== 'DEFAULT')].join('.'),
      value: list ?? withReferences(entry.value, group, isSemantic),
      theme: stated.includes('_dark') ? (SCHEMES[own.at(-1) ?? ''] ?? 'light') : undefined,
    };
  });
}

/** Version 2 refers to a token by its bare name, and version 3 may add an opacity: `{colors.black/60}`. */
function withReferences(value: unknown, group: string, isSemantic: boolean): unknown {
  if (typeof value !== 'string') return value;
  if (isSemantic && /^[a-z]\w*\.[\w.]+$/i.test(value)) return `{${group}.${value}}`;
  return value.replace(FADED, 'color-mix(in srgb, {colors.$1} $2%, transparent)');
}
