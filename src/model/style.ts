export const SIDES = ['top', 'right', 'bottom', 'left'] as const;
export const PADDINGS = ['padding-top', 'padding-right', 'padding-bottom', 'padding-left'] as const;
export const MARGINS = ['margin-top', 'margin-right', 'margin-bottom', 'margin-left'] as const;
export const BORDER_WIDTHS = [
  'border-top-width',
  'border-right-width',
  'border-bottom-width',
  'border-left-width',
] as const;
export const BORDER_COLORS = [
  'border-top-color',
  'border-right-color',
  'border-bottom-color',
  'border-left-color',
] as const;
export const RADII = [
  'border-top-left-radius',
  'border-top-right-radius',
  'border-bottom-right-radius',
  'border-bottom-left-radius',
] as const;

export const LONGHANDS = [
  ...PADDINGS,
  ...MARGINS,
  ...BORDER_WIDTHS,
  ...BORDER_COLORS,
  ...RADII,
  'display',
  'position',
  'float',
  'visibility',
  'opacity',
  'overflow-x',
  'overflow-y',
  'clip',
  'clip-path',
  'transform',
  'translate',
  'rotate',
  'cursor',
  'appearance',
  'color',
  '-webkit-text-fill-color',
  '-webkit-text-stroke-width',
  '-webkit-text-stroke-color',
  'text-shadow',
  'filter',
  'mix-blend-mode',
  'object-fit',
  'background-clip',
  'background-color',
  'background-image',
  'box-shadow',
  'backdrop-filter',
  'outline-style',
  'outline-width',
  'outline-color',
  'fill',
  'stroke',
  'stop-color',
  'font-family',
  'font-size',
  'font-weight',
  'line-height',
  'letter-spacing',
  'text-decoration-line',
  'white-space',
  'text-overflow',
  '-webkit-line-clamp',
  'row-gap',
  'column-gap',
  'width',
  'height',
  'min-width',
  'max-width',
  'max-height',
  'flex-direction',
  'flex-wrap',
  'flex-basis',
  'flex-shrink',
  'grid-template-columns',
  'container-type',
  'transition-property',
  'transition-duration',
  'transition-timing-function',
  'transition-delay',
  'animation-name',
  'animation-duration',
  'animation-timing-function',
  'animation-delay',
  'animation-iteration-count',
] as const;

export type Longhand = (typeof LONGHANDS)[number];

/**
 * Computed values. Sizes, margins and paddings keep `auto` and percentages, and are empty where the
 * browser can't tell them from pixels. Elements that look alike share one object.
 */
export type ComputedStyle = Record<Longhand, string>;

/** Whether this value of `overflow` cuts content off, with no way to scroll to it. */
export const isCut = (overflow: string): boolean => overflow === 'hidden' || overflow === 'clip';
