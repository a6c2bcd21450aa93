/** Keys that a theme object has, and that neither a design nor the options of a check have. */
const THEME_KEYS = [
  'palette',
  'colorSchemes',
  'typography',
  'shape',
  'spacing',
  'breakpoints',
  'colors',
  'color',
  'primaryColor',
  'defaultRadius',
  'fontFamily',
  'fonts',
  'fontSizes',
  'headings',
  'radius',
  'radii',
  'space',
  'shadows',
  'semanticTokens',
  'token',
  'algorithm',
  'theme',
] as const;

/** The theme of MUI, Mantine, Chakra UI, Ant Design or Tailwind 3, or any object of named values such as `colors`. */
export type ThemeObject = { [Key in (typeof THEME_KEYS)[number]]?: unknown };

/** A theme that a config holds, with the config's files, in one of which it is written. */
export class ImportedTheme {
  constructor(
    readonly theme: ThemeObject,
    readonly files: string[],
  ) {}
}

/** A path, a design's text, a design system's name or a theme object. Those in a list make one design. */
export type DesignSource = string | ThemeObject | readonly (string | ThemeObject)[];

/** A source as the config gives it. */
export type ConfiguredSource = DesignSource | ImportedTheme | (string | ImportedTheme)[];

export function isTheme(value: unknown): value is ThemeObject {
  if (typeof value !== 'object' || value === null || 'roles' in value) return false;
  const theme: ThemeObject = value;
  return THEME_KEYS.some((key) => (key === 'theme' ? typeof theme[key] === 'object' : theme[key] !== undefined));
}

/** Tells a list or a theme from the options that may stand in its place. */
export function isListOrTheme(value: unknown): value is Exclude<ConfiguredSource, string> {
  return Array.isArray(value) || value instanceof ImportedTheme || isTheme(value);
}
