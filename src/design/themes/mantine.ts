import { at, keysOf, type Values } from '../read/values.js';
import { type Entry, has, type Library, overrides, scale, scales, textStyle } from './library.js';

const SCALED = /calc\((-?[\d.]+)(r?em) \* var\(--mantine-scale\)\)/g;
const SHADES = 10;

export const mantine: Library = {
  name: 'mantine',
  packages: /^@mantine\//,
  fits: (theme) =>
    has(theme, 'defaultRadius', 'primaryShade', 'fontFamilyMonospace', 'headings.sizes') ||
    /^[a-z][\w-]*$/i.test(typeof theme.primaryColor === 'string' ? theme.primaryColor : '') ||
    Object.values(theme.colors ?? {}).some((shades) => Array.isArray(shades) && shades.length === SHADES),
  entries(theme) {
    const factor = typeof theme.scale === 'number' ? theme.scale : 1;
    return [
      ...colors(theme),
      ...scales(theme, {
        fontFamily: 'font-family',
        fontFamilyMonospace: 'font-family',
        fontSizes: 'font-size',
        fontWeights: 'font-weight',
        lineHeights: 'line-height',
        spacing: 'spacing',
        radius: 'border-radius',
        shadows: 'box-shadow',
        breakpoints: 'breakpoint',
      }),
      ...scale(theme, ['defaultRadius'], 'border-radius').filter(({ value }) => !/^[a-z]+$/.test(String(value))),
      ...textStyle(theme, ['headings'], 'headings'),
      ...keysOf(at(theme, 'headings', 'sizes')).flatMap((level) =>
        textStyle(theme, ['headings', 'sizes', level], level),
      ),
      ...keysOf(theme.components).flatMap((name) => overrides(theme, ['components', name, 'styles'], name)),
    ].map(({ value, ...entry }) => ({
      ...entry,
      value: typeof value === 'string' ? value.replace(SCALED, (_, size, unit) => size * factor + unit) : value,
    }));
  },
  complete(theme, installed) {
    const core = installed<{ DEFAULT_THEME: Values; mergeMantineTheme?(base: Values, own: Values): Values }>(
      '@mantine/core',
    );
    return core?.mergeMantineTheme?.(core.DEFAULT_THEME, theme);
  },
};

function colors(theme: Values): Entry[] {
  const shade = at(theme, 'primaryShade', 'light') ?? theme.primaryShade ?? 6;
  const primary = `colors.${theme.primaryColor}.${shade}`;
  const isColor = ({ value }: Entry): boolean => /^(#|rgb|hsl|okl)/.test(String(value));
  return [
    // A virtual colour only points to two of the others.
    ...scale(theme, ['colors'], 'palette').filter(({ value }) => !String(value).startsWith('var(--mantine-')),
    ...scales(theme, { white: 'palette', black: 'palette' }),
    ...scale(theme, ['other'], 'palette').filter(isColor),
  ].map((entry) => ({ ...entry, role: entry.keys.join('.') === primary ? 'primary' : 'none' }));
}
