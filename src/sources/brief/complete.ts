import { minBy } from '../../model/collections.js';
import { wcagContrast } from '../../values/culori.js';
import { formatPixels, toPixels } from '../../values/length.js';
import type { Draft, TypeStyle, Variant } from '../draft/draft.js';
import { nameSpacing } from '../draft/names.js';
import { inkOn, mix, primaryFamily, READABLE, readable } from './shades.js';

type With<Key extends string, Value> = Record<Key, Value> & Record<string, Value>;
type ColorName = 'primary' | 'canvas' | 'surface' | 'tint' | 'ink' | 'ink-muted' | 'hairline' | 'link' | 'focus';

/** A draft with all that a template page needs. */
export interface Kit extends Draft {
  colors: With<ColorName, string>;
  typography: With<'h1' | 'h2' | 'h3' | 'body' | 'button' | 'label', TypeStyle>;
  components: With<'button-primary' | 'button-secondary' | 'input' | 'card' | 'badge', Variant>;
}

const USUAL_SPACING = ['4px', '8px', '12px', '16px', '24px', '32px', '48px', '80px'];

/** The step of the spacing scale that is nearest to a length. */
export function stepNear(pixels: number, { spacing }: Pick<Draft, 'spacing'>): string {
  return minBy(Object.values(spacing), (step) => Math.abs((toPixels(step) ?? 0) - pixels)) ?? formatPixels(pixels);
}

/** Fills in what `given` leaves open with values that follow from the rest. */
export function complete(given: Draft): Kit {
  const colors = completeColors(given.colors);
  const draft = {
    ...given,
    colors,
    typography: completeType(given.typography),
    spacing: Object.keys(given.spacing).length >= 4 ? given.spacing : nameSpacing(USUAL_SPACING),
    rounded: Object.keys(given.rounded).length > 0 ? given.rounded : { control: '6px', panel: '12px' },
    containerWidths: given.containerWidths ?? ['1140px'],
    transitions: given.transitions ?? [{ duration: '150ms', easing: 'ease-out' }],
    oneColumnBelow: given.oneColumnBelow ?? '768px',
    touchTarget: given.touchTarget ?? '44px',
    reducedMotion: true,
    focusRing: true,
  };
  const kit = {
    ...draft,
    breakpoints: [...new Set([...(given.breakpoints ?? []), draft.oneColumnBelow])],
    components: { ...usualComponents(draft), ...given.components },
  };
  // A promise that the design's own colours break could never be kept by a page.
  return { ...kit, contrast: [given.contrast ?? READABLE, READABLE].find((ratio) => leastContrast(kit) >= ratio) };
}

function completeColors(given: Draft['colors']): Kit['colors'] {
  const { canvas = '#ffffff', ink = mix(inkOn(canvas), canvas, 0.15), primary = ink } = given;
  const { surface = mix(canvas, ink, 0.03), link = readable(primary, [canvas, surface]) } = given;
  return {
    ...primaryFamily(primary, given['on-primary']),
    primary,
    canvas,
    surface,
    tint: mix(canvas, primary, 0.12),
    ink,
    'ink-muted': readable(mix(ink, canvas, 0.35), [canvas, surface]),
    hairline: mix(canvas, ink, 0.16),
    link,
    focus: link,
    ...given,
  };
}

function completeType(given: Draft['typography']): Kit['typography'] {
  const { body = { fontFamily: 'system-ui, sans-serif', fontSize: '16px', fontWeight: 400, lineHeight: 1.5 } } = given;
  const sized = (from: TypeStyle, pixels: number, lineHeight: number): TypeStyle => ({
    fontFamily: from.fontFamily,
    fontSize: formatPixels(pixels),
    fontWeight: from === body ? 600 : from.fontWeight,
    lineHeight,
  });
  const { h1 = sized(body, 48, 1.1) } = given;
  return {
    h1,
    h2: sized(h1, 30, 1.2),
    h3: sized(h1, 20, 1.3),
    body,
    button: sized(body, 16, 1.25),
    label: sized(body, 14, 1.4),
    ...given,
  };
}

function usualComponents(draft: Omit<Kit, 'components'>): Kit['components'] {
  const { colors, rounded } = draft;
  const radii = { spacing: rounded };
  const { control = stepNear(6, radii), panel = stepNear(12, radii) } = rounded;
  const padding = (down: number, across: number): string => `${stepNear(down, draft)} ${stepNear(across, draft)}`;
  const button = { typography: 'button', rounded: control, padding: padding(12, 24) };
  const outlined = { backgroundColor: colors.surface, borderColor: colors['ink-muted'], borderWidth: '1px' };
  const focus = { outlineColor: colors.focus };
  return {
    'button-primary': {
      resting: { backgroundColor: colors.primary, textColor: colors['on-primary'], ...button },
      hover: { backgroundColor: colors['primary-hover'] },
      focus,
      active: { backgroundColor: colors['primary-active'] },
    },
    'button-secondary': {
      resting: { ...outlined, textColor: colors.ink, ...button },
      hover: { backgroundColor: colors.tint },
      focus,
    },
    input: {
      resting: { ...outlined, textColor: colors.ink, rounded: control, padding: padding(12, 16) },
      hover: { borderColor: colors.ink },
      focus,
    },
    card: {
      resting: {
        ...outlined,
        borderColor: colors.hairline,
        rounded: panel,
        padding: stepNear(24, draft),
        boxShadow: draft.shadows.card,
      },
    },
    badge: {
      resting: {
        backgroundColor: colors.tint,
        textColor: colors.ink,
        typography: 'label',
        rounded: control,
        padding: padding(4, 8),
      },
    },
  };
}

function leastContrast({ colors, components }: Kit): number {
  const solid = (css: string | undefined): string => (css?.startsWith('#') ? css : colors.canvas);
  const grounds = [colors.canvas, solid(components.card.resting.backgroundColor)];
  return Math.min(
    ...grounds.flatMap((ground) =>
      [colors.ink, colors['ink-muted'], colors.link].map((text) => wcagContrast(text, ground)),
    ),
    ...Object.values(components).map(({ resting }) =>
      wcagContrast(resting.textColor ?? colors.ink, solid(resting.backgroundColor)),
    ),
  );
}
