import { formatPixels, toPixels } from '../../values/length.js';
import { Formula } from '../read/script/evaluate.js';
import { at, isGroup, keysOf, Unknown, type Values } from '../read/values.js';
import { type Entry, has, type Library, overrides, scale, scales, textStyle } from './library.js';

/** `p: 0.5` and `borderRadius: 2` are ordinary in `sx`, where a number is a multiple of the theme's value. */
const HALF_STEPS = [0.5, 1.5, 2.5, 3.5];
const RADIUS_STEPS = [1.5, 2, 3, 4];
const NO_COLOR = /^(mode|type|contrastThreshold|tonalOffset)$|(Channel|Opacity)$/;

export const mui: Library = {
  name: 'mui',
  packages: /^@mui\/(material|system)(\/|$)|^@material-ui\/core/,
  fits: (theme) =>
    has(theme, 'palette.mode', 'palette.primary.main', 'palette.secondary.main', 'palette.background.paper') ||
    has(theme, 'colorSchemes', 'shape.borderRadius') ||
    keysOf(theme.components).some((name) => name.startsWith('Mui')),
  entries: (theme) => [
    ...palettes(theme),
    ...typography(theme),
    ...spacing(theme),
    ...scale(theme, ['shape'], 'border-radius').flatMap((entry) => [
      { ...entry, role: 'none' as const },
      ...(entry.name === 'border-radius' ? multiples(entry, RADIUS_STEPS, 'the base radius') : []),
    ]),
    ...scales(theme, {
      shadows: 'box-shadow',
      'breakpoints.values': 'breakpoint',
      'transitions.duration': 'duration',
      'transitions.easing': 'easing',
    }).filter(({ value }) => value !== 0),
    ...keysOf(theme.components).flatMap((name) => [
      ...overrides(theme, ['components', name, 'styleOverrides'], name),
      ...overrides(theme, ['components', name, 'variants'], name),
    ]),
  ],
  complete(theme, installed) {
    if (has(theme, 'breakpoints.up')) return theme;
    const styles =
      installed<Record<'createTheme' | 'responsiveFontSizes', (theme: Values) => Values>>('@mui/material/styles');
    const made = styles?.createTheme(theme);
    return made && theme.hasResponsiveFontSizes ? styles?.responsiveFontSizes(made) : made;
  },
  schemeOf: (theme) => (at(theme, 'palette', 'mode') === 'dark' ? 'dark' : undefined),
};

function palettes(theme: Values): Entry[] {
  const palette = (above: string[], scheme?: string): Entry[] =>
    scale(theme, [...above, 'palette'], 'palette')
      .filter(({ keys }) => !keys.some((key) => NO_COLOR.test(key)))
      .map((entry) => ({ ...entry, key: entry.keys.slice(above.length).join('.'), theme: scheme }));
  const schemes = keysOf(theme.colorSchemes).filter((scheme) => at(theme, 'colorSchemes', scheme));
  const first = theme.defaultColorScheme ?? 'light';
  schemes.sort((a, b) => Number(b === first) - Number(a === first));
  const main = schemes.length > 0 ? (mui.schemeOf?.(theme) ?? 'light') : undefined;
  return [
    ...(has(theme, `colorSchemes.${main}.palette`) ? [] : palette([], main)),
    ...schemes.flatMap((scheme) => palette(['colorSchemes', scheme], scheme)),
  ];
}

function typography(theme: Values): Entry[] {
  if (theme.typography instanceof Unknown) return scale(theme, ['typography'], 'font-size');
  return keysOf(theme.typography).flatMap((name) => {
    const keys = ['typography', name];
    if (name.startsWith('fontFamily')) return scale(theme, keys, 'font-family');
    if (name.startsWith('fontWeight'))
      return scale(theme, keys, 'font-weight').map((entry) => ({
        ...entry,
        name: entry.name.replace('font-weight-', ''),
      }));
    // The base size only scales the variants.
    if (/^(fontSize|htmlFontSize|inherit)$/.test(name)) return [];
    const variant = at(theme, ...keys);
    const queries = keysOf(variant).filter((key) => isGroup(at(variant, key)));
    return [keys, ...queries.map((query) => [...keys, query])].flatMap((path) => textStyle(theme, path, name));
  });
}

/** A number or a length is the unit, a list is the scale, and a function gives the length of so many units. */
function spacing(theme: Values): Entry[] {
  const given = theme.spacing;
  if (Array.isArray(given)) return scale(theme, ['spacing'], 'spacing');
  const times = (count: number): unknown => {
    const length =
      given instanceof Formula
        ? given.apply([count])
        : typeof given === 'function'
          ? quietly(() => given(count))
          : given;
    // With `cssVariables`, one unit is `var(--mui-spacing, 8px)`.
    return typeof length === 'string' ? length.replace(/var\([\w-]+, ([^()]+)\)/, '$1') : (length ?? given);
  };
  if (given === undefined) return [];
  const unit: Entry = { keys: ['spacing'], value: times(1), property: 'unit', name: 'unit' };
  const isListed = typeof given === 'function' && pixelsOf(times(3)) !== 3 * (pixelsOf(unit.value) ?? 0);
  if (!isListed) return [unit, ...multiples({ ...unit, property: 'spacing' }, HALF_STEPS, 'the spacing unit')];
  const steps = Array.from({ length: 12 }, (_, index) => ({ ...unit, value: times(index + 1), name: `${index + 1}` }));
  return steps.filter(({ value }) => pixelsOf(value)).map((step) => ({ ...step, property: 'spacing' }));
}

/** A list can only be read by asking for each step, and MUI logs an error for every one past its end. */
function quietly(ask: () => unknown): unknown {
  const { error } = console;
  console.error = () => undefined;
  try {
    return ask();
  } finally {
    console.error = error;
  }
}

function multiples(entry: Entry, counts: number[], base: string): Entry[] {
  const pixels = pixelsOf(entry.value);
  if (!pixels) return [];
  return counts.map((count) => ({
    ...entry,
    value: formatPixels(pixels * count),
    name: `${entry.name}-x${count}`,
    key: '',
    derivation: `${count} times ${base} of ${formatPixels(pixels)}`,
  }));
}

function pixelsOf(value: unknown): number | undefined {
  return typeof value === 'string' ? toPixels(value) : typeof value === 'number' ? value : undefined;
}
