import { memoize } from '../../model/collections.js';
import type { Allowed, Stated, TextProperty, TokenGroup } from '../../model/design.js';
import { firstFamily, sameTypeface, toWeight } from '../../values/font.js';
import { formatPixels, toPixels } from '../../values/length.js';
import {
  type Comparer,
  type Comparison,
  type Fit,
  fitOf,
  oncePerStyle,
  type Sample,
  type Standards,
} from './comparison.js';
import { lengthContext, nearestLength, nearestNumber } from './nearest.js';

export const TEXT_GROUPS: Record<TextProperty, TokenGroup> = {
  'font-family': 'fontFamily',
  'font-size': 'fontSize',
  'font-weight': 'fontWeight',
  'line-height': 'lineHeight',
  'letter-spacing': 'letterSpacing',
};

/** What `line-height: normal` comes to, give or take, in most fonts. */
const NORMAL_LINE_HEIGHT = 1.2;

interface Measure {
  fit: Fit;
  current: string;
  stated: Stated;
  target?: string;
}

type Measurer = (sample: Sample, allowed: Allowed, standards: Standards) => Measure | undefined;

const sizeOf = ({ style }: Sample): number => Number.parseFloat(style['font-size']);

const MEASURERS: Record<TextProperty, Measurer> = {
  'font-family': ({ style }, allowed) => {
    const current = firstFamily(style['font-family']);
    const isMono = (stack: string): boolean => /mono|code|courier|consol|menlo/i.test(stack);
    const same = allowed.find(({ value }) => sameTypeface(firstFamily(value), current));
    const alike = allowed.filter(({ value }) => isMono(value) === isMono(style['font-family']));
    const stated = same ?? alike.find(({ name = '' }) => !/head|display|title/.test(name)) ?? alike[0] ?? allowed[0];
    return stated && { fit: same ? 'exact' : 'off', current, stated, target: firstFamily(stated.value) };
  },

  'font-size': (sample, allowed, standards) => {
    const size = sizeOf(sample);
    const nearest = nearestLength(size, allowed, lengthContext({ width: sample.width }, standards));
    return (
      nearest && {
        fit: fitOf(nearest.distance, 0.5, Math.max(0.9, size * 0.02)),
        current: formatPixels(size),
        stated: nearest.stated,
      }
    );
  },

  'font-weight': ({ style }, allowed) => {
    const nearest = nearestNumber(Number(style['font-weight']), allowed, toWeight);
    return nearest && { fit: fitOf(nearest.distance, 10, 75), current: style['font-weight'], stated: nearest.stated };
  },

  'line-height': (sample, allowed, standards) => {
    const size = sizeOf(sample);
    const isNormal = sample.style['line-height'] === 'normal';
    const ratio = isNormal ? NORMAL_LINE_HEIGHT : Number.parseFloat(sample.style['line-height']) / size;
    const toRatio = (css: string): number | undefined => {
      if (css === 'normal') return NORMAL_LINE_HEIGHT;
      if (css.endsWith('%')) return Number.parseFloat(css) / 100;
      if (/^[\d.]+$/.test(css)) return Number(css);
      return (toPixels(css, lengthContext(sample, standards)) ?? 0) / size || undefined;
    };
    const nearest = nearestNumber(ratio, allowed, toRatio);
    if (!nearest) return undefined;
    const isLoose = isNormal || nearest.stated.value === 'normal';
    const current = isNormal ? 'normal' : String(Number(ratio.toFixed(2)));
    return { fit: fitOf(nearest.distance, 0.051, isLoose ? 0.25 : 0.051), current, stated: nearest.stated };
  },

  'letter-spacing': (sample, allowed, standards) => {
    const size = sizeOf(sample);
    const toTracking = (css: string): number | undefined => {
      if (css.endsWith('%')) return (Number.parseFloat(css) / 100) * size;
      return css === 'normal' ? 0 : toPixels(css, lengthContext(sample, standards));
    };
    const tracking = toTracking(sample.style['letter-spacing']) ?? 0;
    const nearest = nearestNumber(tracking, allowed, toTracking);
    const current = tracking ? formatPixels(tracking) : 'normal';
    return (
      nearest && {
        fit: fitOf(nearest.distance, Math.max(0.1, size * 0.004), size * 0.015),
        current,
        stated: nearest.stated,
      }
    );
  },
};

const comparerOf = memoize((property: TextProperty) =>
  oncePerStyle((sample, allowed, standards) => {
    const measure = MEASURERS[property](sample, allowed, standards);
    if (!measure) return undefined;
    const { fit, current, stated, target = stated.value } = measure;
    const scale = standards.tokens(TEXT_GROUPS[property]);
    return {
      element: sample.element,
      property,
      fit,
      current,
      target,
      stated,
      blames: [{ property, from: sample.style[property], to: stated.value }],
      isToken: fit !== 'exact' && allowed !== scale && MEASURERS[property](sample, scale, standards)?.fit === 'exact',
    };
  }),
);

export function compareText(property: TextProperty, ...comparing: Parameters<Comparer>): Comparison | undefined {
  return comparerOf(property)(...comparing);
}
