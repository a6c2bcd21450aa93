import { createRequire } from 'node:module';
import { isPrimitive } from '../read/script/evaluate.js';
import type { PackageImport } from '../read/script/modules.js';
import { at, isGroup, merged, type Values } from '../read/values.js';
import { antd } from './antd.js';
import { chakra } from './chakra.js';
import type { Installed, Library } from './library.js';
import { mantine } from './mantine.js';
import { mui } from './mui.js';
import { tailwind } from './tailwind.js';

/** The first that fits reads a theme. */
export const LIBRARIES: Library[] = [mui, chakra, antd, tailwind, mantine];

/** These make a theme of their arguments. Here they only merge them, so that each value keeps its line. */
const MAKERS =
  /^(create(Mui)?Theme|(experimental_)?extend(Base)?Theme|deepmerge|merge(Mantine)?Theme(Overrides)?|createSystem|define(Config|Tokens|SemanticTokens|TextStyles|Style|StyleConfig)|mergeConfigs)$/;
/** What those take as their base. The library's defaults are filled in later. */
const BASES = /^(default(Base)?Config)$/;
/** The packages whose data a script may draw on, and the functions of theirs that it may call. */
const DATA =
  /^(@mui\/(material|system)(\/(styles|colors(\/\w+)?))?|@mantine\/core|tailwindcss\/(colors|defaultTheme)(\.js)?|@ant-design\/colors)$/;
const HELPERS = /^(alpha|darken|lighten|emphasize|colorsTuple|virtualColor|px|generate)$/;

/** Loads packages as the file at `path` would. */
export function installedAt(path: string): Installed {
  const require = createRequire(path);
  return (specifier) => {
    try {
      require.resolve(specifier);
    } catch {
      return undefined;
    }
    return require(specifier);
  };
}

/** `made` collects the themes that the script makes with its library. */
export function packageImports(installed: Installed, made: WeakSet<object>): PackageImport {
  const make = (...layers: unknown[]): Values => {
    const theme = merged(layers);
    made.add(theme);
    return theme;
  };
  return (specifier, name) => {
    const isLibrary = LIBRARIES.some(({ packages }) => packages.test(specifier)) || specifier.startsWith('@mui/utils');
    if (isLibrary && name === 'responsiveFontSizes')
      return (theme: unknown) => make(theme, { hasResponsiveFontSizes: true });
    if (isLibrary && MAKERS.test(name === 'default' ? (specifier.split('/').at(-1) ?? '') : name)) return make;
    if (isLibrary && BASES.test(name)) return {};
    if (mantine.packages.test(specifier)) {
      if (name === 'rem' || name === 'em') return (size: unknown) => inUnit(size, name);
      if (/^[A-Z][a-z]/.test(name)) return { extend: (options: unknown) => options };
    }
    if (specifier === 'antd' && name === 'theme') return algorithms(installed);
    if (!DATA.test(specifier)) return undefined;
    // The whole of MUI takes seconds to load, and these two hold all that a theme draws on.
    const part = specifier === '@mui/material' ? (name === 'colors' ? '/colors' : '/styles') : '';
    const exports = installed<Values>(specifier + part);
    const isWhole = name === '*' || part === '/colors' || (name === 'default' && exports?.default === undefined);
    const value = isWhole ? exports : exports?.[name];
    if (typeof value !== 'function') return dataOf(value);
    return HELPERS.test(name) ? (...values: unknown[]) => attempt(value, values) : undefined;
  };
}

/** Mantine's `rem(16)` and `em('16px')`. */
function inUnit(size: unknown, unit: string): string | undefined {
  if (!isPrimitive(size)) return undefined;
  return String(size).replace(/(?<![\w.(])(-?\d*\.?\d+)(px)?(?![\w.%,)])/g, (_, pixels) => `${pixels / 16}${unit}`);
}

function algorithms(installed: Installed): Values | undefined {
  const theme = installed<{ default: Values }>('antd/lib/theme')?.default;
  return theme && Object.fromEntries(Object.entries(theme).filter(([name]) => name.endsWith('Algorithm')));
}

function attempt(helper: unknown, values: unknown[]): unknown {
  const isKnown = (value: unknown): boolean =>
    isPrimitive(value) || (isGroup(value) && Object.values(value).every(isPrimitive));
  try {
    return values.every(isKnown) ? (helper as (...given: unknown[]) => unknown)(...values) : undefined;
  } catch {
    return undefined;
  }
}

/** A copy without functions, which a script could call. Tailwind's old colour names warn when they are touched. */
function dataOf(value: unknown, depth = 0): unknown {
  if (isPrimitive(value)) return value;
  if (!isGroup(value) || depth > 5) return undefined;
  if (Array.isArray(value)) return value.map((item) => dataOf(item, depth + 1));
  const names = Object.keys(value).filter(
    (name) => !/^(lightBlue|(warm|true|cool|blue)Gray)$/.test(name) || !('slate' in value),
  );
  return Object.fromEntries(names.map((name) => [name, dataOf(at(value, name), depth + 1)]));
}
