import { z } from 'zod';

const NAME = /^[a-z_][\w:.-]*$/i;
const AN_ATTRIBUTE = 'expected an attribute such as "data-theme" or "data-theme=dark"';
const attributeName = z.string().regex(NAME, 'expected the name of an attribute');

const theme = z
  .strictObject({
    class: z.string().trim().min(1).optional(),
    attribute: z
      .union(
        [
          z.string().regex(/^[a-z_][\w:.-]*(=.*)?$/i, AN_ATTRIBUTE),
          z.tuple([attributeName, z.string()]),
          z.record(attributeName, z.string()),
        ],
        AN_ATTRIBUTE,
      )
      .optional(),
    colorScheme: z.enum(['light', 'dark']).optional(),
  })
  .refine((given) => Object.values(given).some(Boolean), 'a theme needs a class, an attribute or a colorScheme');

export const themesSchema = z.union(
  [z.literal(false), z.record(z.string().min(1), theme)],
  "expected false, or how to switch to each theme, such as { dark: { class: 'dark' } }, { dark: { attribute: 'data-theme' } } or { dark: { colorScheme: 'dark' } }",
);

export type ThemeOption = z.infer<typeof theme>;

/** How a page is put into a theme. */
export interface ThemeSwitch {
  classes?: string[];
  attributes?: Record<string, string>;
  colorScheme?: 'light' | 'dark';
  /** Whether the theme's name says that it is light or dark. */
  tone?: 'light' | 'dark';
}

/** What a theme's name says of it. "Twilight" and "holiday" don't say that it is light. */
export function toneOf(name: string): ThemeSwitch['tone'] {
  if (/dark|night/i.test(name)) return 'dark';
  return /(?<![a-z])(light|day)/i.test(name) || /Light|Day/.test(name) ? 'light' : undefined;
}

/** An attribute that is given without a value gets the theme's name. */
export function toSwitch(name: string, { class: classes, attribute, colorScheme }: ThemeOption): ThemeSwitch {
  const fromText = (text: string): Record<string, string> => {
    const [, key = '', value = name] = /^([^=]+)(?:=["']?(.*?)["']?)?$/s.exec(text) ?? [];
    return { [key]: value };
  };
  const attributes =
    typeof attribute === 'string'
      ? fromText(attribute)
      : Array.isArray(attribute)
        ? Object.fromEntries([attribute])
        : attribute;
  return {
    classes: classes?.split(/\s+/).map((one) => one.replace(/^\./, '')),
    attributes,
    colorScheme,
    tone: colorScheme ?? toneOf(name),
  };
}

/** The flag's `dark=.dark`, `dark=[data-theme=dark]` or `dark=dark`, which is a colour scheme. */
export function themeFromText(text: string): unknown {
  if (text.startsWith('.')) return { class: text };
  return text.startsWith('[') ? { attribute: text.replace(/^\[|\]$/g, '') } : { colorScheme: text };
}
