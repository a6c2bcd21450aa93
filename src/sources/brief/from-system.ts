import { inTheme } from '../../criteria/scene/theme.js';
import { slug } from '../../design/words/pattern.js';
import type { Component, Design, Style, TextStyle, TokenGroup } from '../../model/design.js';
import { alphaOf, formatColor, parseColor } from '../../values/color.js';
import { wcagContrast } from '../../values/culori.js';
import { toWeight } from '../../values/font.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { changesTo, type Draft, type Look, SECTIONS, type TypeStyle, type Variant } from '../draft/draft.js';
import { nameRadii, nameSpacing } from '../draft/names.js';
import { READABLE } from './shades.js';

const OWN_COLORS = /^(primary-(hover|active)|on-primary|surface|tint|ink-muted|hairline|focus|danger)$/;
const WIDEST = { viewportWidth: 1920 };

/** The core of any design system, in the names that the templates use. */
export function draftOfSystem(full: Design): Draft {
  const design = inTheme(full, full.themes[0]);
  const { roles, layout, motion, accessibility } = design;
  const tokens = (group: TokenGroup): [string, string][] =>
    design.tokens
      .filter((token) => token.group === group && token.certain)
      .map(({ name, value }) => [slug(name), value]);
  const lengths = (group: TokenGroup): string[] => [
    ...new Set(
      tokens(group)
        .flatMap(([, value]) => toPixels(value) ?? [])
        .map(formatPixels),
    ),
  ];
  const [duration, easing] = [motion.transition?.duration?.[0]?.value, motion.transition?.easing?.[0]?.value];
  const { control, panel } = Object.fromEntries(tokens('radius'));
  const column = design.responsive.columns.find(({ columns }) => columns === 1);

  const canvas = solid(roles.canvas?.[0]?.value) ?? '#ffffff';
  const onCanvas = (allowed = roles.text): string | undefined =>
    allowed?.map(({ value }) => solid(value)).find((css) => css && wcagContrast(css, canvas) >= READABLE);
  const primary = solid(roles.primary?.[0]?.value);
  const named = tokens('color')
    .filter(([name]) => OWN_COLORS.test(name))
    .map(([name, css]) => [name, solid(css)]);
  const colors = defined<string>({
    primary,
    canvas,
    ink: onCanvas(),
    link: onCanvas(roles.link ?? []),
    ...Object.fromEntries(named),
  });
  return {
    name: design.name,
    description: '',
    colors,
    typography: typographyOf(design.textStyles),
    rounded: control && panel ? { control, panel } : nameRadii(lengths('radius')),
    spacing: nameSpacing(lengths('spacing').filter((step) => Number.parseFloat(step) > 2)),
    shadows: Object.fromEntries(tokens('shadow').slice(0, 4)),
    components: componentsOf(design.components, colors),
    containerWidths: layout.containerWidth?.slice(0, 1).map(({ value }) => value),
    transitions: duration ? [{ duration, easing: easing ?? 'ease' }] : undefined,
    oneColumnBelow: column && formatPixels(column.below),
    touchTarget: accessibility.targetSize?.value,
    contrast: Number(accessibility.contrast?.value) || undefined,
  };
}

/** The paragraphs under each of the nine titles. Their lists are rules, which the draft has already. */
export function proseOf(text: string): Draft['prose'] {
  const sections = text.split(/^## /m).map((section) => section.trim().split(/\n{2,}/));
  return defined(
    Object.fromEntries(
      SECTIONS.map((title) => {
        const paragraphs = sections.find(([first]) => first === title)?.slice(1) ?? [];
        // Not every colour of the system is carried over, so a reference to one becomes its plain name.
        const prose = paragraphs.filter((one) => !one.startsWith('- ')).join('\n\n');
        return [title, prose.replace(/`\{\w+\.([\w-]+)\}`/g, '`$1`') || undefined];
      }),
    ),
  );
}

function solid(css: string | undefined): string | undefined {
  const color = parseColor(css ?? '');
  return color && alphaOf(color) === 1 ? formatColor(color) : undefined;
}

function defined<Value>(record: Record<string, Value | undefined>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter((entry): entry is [string, Value] => entry[1] !== undefined));
}

function typographyOf(styles: TextStyle[]): Draft['typography'] {
  const sizeOf = ({ style }: TextStyle): number => toPixels(style['font-size']?.[0]?.value ?? '', WIDEST) ?? 0;
  const sized = styles.filter(sizeOf);
  const near = (pixels: number, fits: (style: TextStyle) => boolean): TextStyle | undefined =>
    sized.filter(fits).sort((a, b) => Math.abs(sizeOf(a) - pixels) - Math.abs(sizeOf(b) - pixels))[0];
  const heading = (level: string, pixels: number): TextStyle | undefined =>
    near(pixels, ({ role }) => role === level) ?? near(pixels, ({ role }) => role === 'heading');
  const body = near(16, ({ role }) => role === 'body');
  const chosen = defined({
    h1: heading('h1', 56),
    h2: heading('h2', 32),
    h3: heading('h3', 20),
    body,
    button: near(16, ({ role }) => role === 'button'),
    label: near(13, ({ name }) => /label|caption/.test(name)),
  });
  const family = body?.style['font-family']?.[0]?.value ?? 'system-ui, sans-serif';
  return Object.fromEntries(
    Object.entries(chosen).map(([name, one]) => [name, typeStyleOf(one.style, sizeOf(one), family)]),
  );
}

function typeStyleOf(style: Style, size: number, family: string): TypeStyle {
  const first = (property: keyof Style): string => style[property]?.[0]?.value ?? '';
  const leading = Number(first('line-height')) || (toPixels(first('line-height'), { fontSize: size }) ?? 0) / size;
  const tracking = (toPixels(first('letter-spacing'), { fontSize: size }) ?? 0) / size;
  return {
    fontFamily: first('font-family') || family,
    fontSize: formatPixels(size),
    fluidSize: toPixels(first('font-size')) === undefined ? first('font-size') : undefined,
    fontWeight: toWeight(first('font-weight')) ?? 400,
    lineHeight: Number(leading.toFixed(2)) || undefined,
    letterSpacing: tracking ? `${Number(tracking.toFixed(3))}em` : undefined,
  };
}

/** Only those that are described in full, and whose text can be read. The others follow from the palette. */
function componentsOf(components: Component[], colors: Draft['colors']): Draft['components'] {
  const variantOf = (name: string, typography?: string): Variant | undefined => {
    const component = components.find((one) => one.name === name);
    const resting = lookOf(component?.resting ?? {});
    const ground = solid(resting.backgroundColor);
    const text = (name !== 'card' && resting.textColor) || colors.ink;
    if (!component || !ground || !resting.padding || !text || wcagContrast(text, ground) < 2) return undefined;
    const states = Object.entries(component.states).map(([state, style]) => [state, changesTo(resting, lookOf(style))]);
    return {
      resting: { ...resting, textColor: name === 'card' ? undefined : text, typography },
      ...Object.fromEntries(states),
    };
  };
  return defined({
    'button-primary': variantOf('button-primary', 'button'),
    'button-secondary': variantOf('button-secondary', 'button'),
    input: variantOf('input'),
    card: variantOf('card'),
    badge: variantOf('badge', 'label'),
  });
}

function lookOf(style: Style): Look {
  const first = (property: keyof Style): string | undefined => style[property]?.[0]?.value;
  const color = (property: keyof Style): string | undefined => solid(first(property)) ?? first(property);
  return {
    backgroundColor: color('background-color'),
    textColor: color('color'),
    borderColor: color('border-color'),
    borderWidth: first('border-width'),
    outlineColor: color('outline-color'),
    rounded: first('border-radius'),
    padding: first('padding'),
    boxShadow: first('box-shadow'),
  };
}
