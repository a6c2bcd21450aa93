import type { BoxProperty, TextProperty } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import type { Cue } from '../words/cues.js';
import type { Literal } from './literals.js';

/** What a value is for. `palette` is a colour with no stated use, and `ignored` a length that no check looks at. */
export type Property =
  | TextProperty
  | Exclude<BoxProperty, `padding-${string}`>
  | 'palette'
  | 'spacing'
  | 'unit'
  | 'container'
  | 'target'
  | 'breakpoint'
  | 'duration'
  | 'easing'
  | 'stagger'
  | 'ignored';

const COLOR: Partial<Record<Cue, Property>> = {
  background: 'background-color',
  text: 'color',
  font: 'color',
  border: 'border-color',
  line: 'border-color',
  outline: 'outline-color',
  shadow: 'palette',
  other: 'palette',
};

const LENGTH: Partial<Record<Cue, Property>> = {
  lineHeight: 'line-height',
  tracking: 'letter-spacing',
  fontSize: 'font-size',
  radius: 'border-radius',
  shape: 'border-radius',
  padding: 'padding',
  spacing: 'spacing',
  unit: 'unit',
  target: 'target',
  breakpoint: 'breakpoint',
  border: 'border-width',
  line: 'border-width',
  height: 'height',
  outline: 'ignored',
  shadow: 'ignored',
  other: 'ignored',
  motion: 'ignored',
  components: 'ignored',
  accessibility: 'ignored',
};

const TYPE_CUES = new Set<Cue>(['typography', 'font', 'family', 'text', 'heading', 'body', 'weight']);
const NUMBERS_ARE_PIXELS = new Set<Cue>([
  'fontSize',
  'radius',
  'shape',
  'padding',
  'spacing',
  'unit',
  'target',
  'breakpoint',
  'container',
  'height',
  'size',
  'responsive',
  'width',
]);

/** What the whole statement is about, which settles what a vague word such as "size" means. */
export interface Topic {
  isType: boolean;
  isMotion: boolean;
  isResponsive: boolean;
  isData: boolean;
  /** The text holds values and little else, so a bare number is one too. */
  isBare: boolean;
}

export function isTypeCue(cue: Cue): boolean {
  return TYPE_CUES.has(cue) || cue === 'fontSize' || cue === 'lineHeight' || cue === 'tracking';
}

/** What a value is for if this cue speaks of it. Undefined where the cue says nothing of such a value. */
export function propertyBy(cue: Cue, literal: Literal, topic: Topic): Property | undefined {
  const { kind, value } = literal;
  switch (kind) {
    case 'color':
      return COLOR[cue];
    case 'length':
      return lengthBy(cue, value, topic);
    case 'number':
      return numberBy(cue, literal, topic);
    case 'percent':
      return /^(lineHeight|tracking|radius)$/.test(cue) ? LENGTH[cue] : cue === 'other' ? 'ignored' : undefined;
    case 'time':
      if (cue === 'stagger') return 'stagger';
      return cue === 'other' ? 'ignored' : /^(duration|motion|easing)$/.test(cue) ? 'duration' : undefined;
    case 'weight':
      return cue === 'weight' || cue === 'font' ? 'font-weight' : undefined;
    case 'keyword':
      if (value === 'normal')
        return cue === 'weight' ? 'font-weight' : /^(lineHeight|tracking)$/.test(cue) ? LENGTH[cue] : undefined;
      if (value === 'none') return cue === 'shadow' ? 'box-shadow' : undefined;
      return cue === 'color' ? 'palette' : /^(shadow|other|font)$/.test(cue) ? undefined : COLOR[cue];
    default:
      return undefined;
  }
}

function lengthBy(cue: Cue, value: string, { isType, isResponsive, isData }: Topic): Property | undefined {
  const pixels = toPixels(value, { viewportWidth: 1280 }) ?? 0;
  const isScreen = pixels >= 300 && pixels <= 3840;
  if (TYPE_CUES.has(cue) || (cue === 'size' && isType)) {
    if (pixels < 6) return /^-|\dem$/.test(value) ? 'letter-spacing' : 'ignored';
    return pixels <= 300 ? 'font-size' : undefined;
  }
  if (cue === 'tracking' && Math.abs(pixels) > 12) return undefined;
  if (cue === 'container') return pixels >= 480 ? 'container' : undefined;
  if (cue === 'responsive') return isScreen ? 'breakpoint' : 'ignored';
  if (cue === 'breakpoint' && !isScreen) return pixels > 200 ? 'breakpoint' : undefined;
  if (cue === 'width') return isResponsive && isScreen ? 'breakpoint' : 'ignored';
  if (cue === 'layout') return pixels <= 200 ? 'spacing' : 'ignored';
  if (cue === 'spacing' && isType && pixels < 2) return 'letter-spacing';
  if (cue === 'spacing' && pixels >= 320 && !isData) return undefined;
  return LENGTH[cue];
}

function numberBy(cue: Cue, { value }: Literal, topic: Topic): Property | undefined {
  const number = Number(value);
  const isWeight = number >= 100 && number <= 950 && number % 10 === 0;
  if (cue === 'weight' && number >= 100 && number <= 1000) return 'font-weight';
  // In text, a small number near a line height is more likely the letter spacing.
  const isLeading = topic.isData ? number > 0 : number >= 0.5;
  if (cue === 'lineHeight') return isLeading && !(isWeight && number >= 300) ? 'line-height' : undefined;
  if (cue === 'tracking') return Math.abs(number) < (topic.isBare ? 10 : 1) ? 'letter-spacing' : undefined;
  if (cue === 'duration' || cue === 'stagger') return number >= 20 ? cue : undefined;
  if (TYPE_CUES.has(cue) || (topic.isType && (cue === 'size' || cue === 'fontSize'))) {
    if (isWeight && (number >= 200 || TYPE_CUES.has(cue))) return 'font-weight';
    if (!topic.isBare) return undefined;
    if (number >= 0.8 && number <= 2.5) return 'line-height';
    return number >= 8 && number <= 200 ? 'font-size' : undefined;
  }
  return topic.isBare && NUMBERS_ARE_PIXELS.has(cue) ? lengthBy(cue, `${value}px`, topic) : undefined;
}

/** The value as CSS for this property: `8` is `8px`, and a line height of `150%` is `1.5`. */
export function asCss({ kind, value }: Pick<Literal, 'kind' | 'value'>, property: Property): string {
  const number = Number.parseFloat(value);
  if (property === 'font-weight') return value === 'normal' ? '400' : value;
  if (kind === 'percent' && property === 'line-height') return String(number / 100);
  if (kind === 'percent' && property === 'letter-spacing') return `${Number((number / 100).toFixed(5))}em`;
  // Outside type, a point is the designer's word for a pixel, as in an "8pt grid".
  if (kind === 'length' && !/^(font-size|line-height)$/.test(property)) return value.replace(/(?<=\d)pt\b/g, 'px');
  if (kind === 'keyword') return { white: '#ffffff', black: '#000000' }[value] ?? value;
  if (kind !== 'number' || (property === 'line-height' && number < 5)) return value;
  if (property === 'letter-spacing' && number !== 0 && Math.abs(number) < 0.1) return `${value}em`;
  return property === 'duration' || property === 'stagger' ? `${value}ms` : `${value}px`;
}
