import { loadDesign } from '../../../src/design/load.js';
import type { Allowed, Design, TokenGroup } from '../../../src/model/design.js';

export function read(text: string): Promise<Design> {
  return loadDesign(`${text}\n`);
}

export function frontMatter(yaml: string, body = ''): Promise<Design> {
  return read(`---\n${yaml}\n---\n${body}`);
}

/** Values as short text: `#fff@dark` has a theme, and `#fff?` is a guess. */
export function shown(allowed: Allowed | undefined = []): string[] {
  return allowed.map(({ value, theme, certain }) => `${value}${theme ? `@${theme}` : ''}${certain ? '' : '?'}`);
}

/** The distinct values of a group, with their themes. */
export function values({ tokens }: Design, group: TokenGroup): string[] {
  const own = tokens.filter((token) => token.group === group);
  return [...new Set(own.map(({ value, theme }) => (theme ? `${value}@${theme}` : value)))];
}

export function bans({ forbidden }: Design): string[] {
  return forbidden.map(({ value, only, certain }) => `${value}${only ? ` as ${only}` : ''}${certain ? '' : '?'}`);
}

/** Every part of the canonical spelling that docs/reference/designs.md describes. */
export const COMPLETE = `---
name: Orchard
colors:
  primary: "#2f6b2f"
  primary-hover: "#245224"
  canvas: { light: "#fbfaf4", dark: "#12160f" }
  ink: { light: "#20261c", dark: "#e9eddf" }
typography:
  h1: { fontFamily: "Gambetta, serif", fontSize: "clamp(2rem, 6vw, 4rem)", fontWeight: 600, lineHeight: 1.1, letterSpacing: -0.02em }
  body: { fontFamily: Supreme, fontSize: 17px, fontWeight: 400, lineHeight: 26px }
rounded:
  sm: 4px
spacing:
  sm: 8px
  lg: 2rem
components:
  button-primary:
    backgroundColor: "{colors.primary}"
    textColor: "{colors.canvas}"
    typography: "{typography.body}"
    rounded: "{rounded.sm}"
    padding: "{spacing.sm} 20px"
    border: 1px solid {colors.ink}
  button-primary-hover:
    backgroundColor: "{colors.primary-hover}"
---

## Colors

Links use \`{colors.primary}\`. Never use #000000.

## Typography

- Scale ratio: 1.25

## Layout

- Base unit: 4px
- Max content width: 1140px
- Grid columns: 12

## Motion

- Hover and focus transitions: 140ms cubic-bezier(0.2, 0, 0, 1)
- Animate only: opacity, transform, background-color
- Stagger: 40ms
- Reduced motion: respected

## Depth

- Card shadow: 0 2px 6px rgba(32, 38, 28, 0.2)

## Brand

- Never use stock photographs of fruit.

## Responsive

- Breakpoints: 600px, 960px
- Below 600px: 1 column

## Accessibility

- Contrast: AA
- Focus ring: 2px solid \`{colors.primary}\`
- Touch target: 44px
`;

/** Each token's value, by its group and name. */
export function named({ tokens }: Design): Record<string, string> {
  return Object.fromEntries(tokens.map(({ group, name, value }) => [`${group} ${name}`, value]));
}

export function warned({ warnings }: Design): string[] {
  return warnings.map(({ message, source }) => `${source?.file}:${source?.line} ${message}`);
}
