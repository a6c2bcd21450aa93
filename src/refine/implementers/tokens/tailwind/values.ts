import { alphaOf, formatColor, parseColor } from '../../../../values/color.js';
import { toPixels } from '../../../../values/length.js';
import { toMilliseconds } from '../../../../values/time.js';
import { kindOf } from '../kinds.js';
import type { Aim } from '../site.js';
import type { Theme } from './theme.js';

const NAMESPACES: [RegExp, string][] = [
  [/radius$/, 'radius'],
  [/^font-size$/, 'text'],
  [/^font-weight$/, 'font-weight'],
  [/^font-family$/, 'font'],
  [/^line-height$/, 'leading'],
  [/^letter-spacing$/, 'tracking'],
  [/^box-shadow$/, 'shadow'],
  [/timing-function$/, 'ease'],
  [/^max-width$/, 'container'],
];
const IN_STEPS = /^(padding|margin|(max-|min-)?width|flex-basis|line-height)|gap$/;

/** What follows the prefix in a class that gives the aim's target: a name from the theme, else `[value]`. */
export function utilityValue(aim: Aim, theme: Theme): string | undefined {
  const { property, to } = aim;
  const color = kindOf(aim) === 'color' ? parseColor(to) : undefined;
  if (color) {
    if (alphaOf(color) === 0) return 'transparent';
    const name = theme.nameFor('color', { ...aim, to: formatColor({ ...color, alpha: 1 }) });
    const opacity = Math.round(alphaOf(color) * 100);
    if (name) return name + (opacity < 100 ? `/${opacity}` : '');
    const seeThrough = opacity < 100 ? theme.nameFor('color', aim) : undefined;
    return seeThrough ?? (aim.themes ? undefined : arbitrary(to));
  }
  if (property === 'white-space') return to;
  if (/shadow$/.test(property) && to === 'none') return to;
  if (/^border.*width$/.test(property) && /^[01248]px$/.test(to)) return to === '1px' ? '' : to.slice(0, 1);

  const milliseconds = kindOf(aim) === 'time' ? toMilliseconds(to) : undefined;
  if (milliseconds !== undefined && theme.get('spacing') && Number.isInteger(milliseconds)) return String(milliseconds);
  if (property.endsWith('radius') && (toPixels(to) ?? 0) >= 999) return 'full';
  const namespace = NAMESPACES.find(([pattern]) => pattern.test(property))?.[1];
  const named = namespace && theme.nameFor(namespace, aim);
  const inSteps = IN_STEPS.test(property) ? (theme.stepsFor(to) ?? theme.nameFor('spacing', aim)) : undefined;
  return named || inSteps || arbitrary(property === 'font-family' ? to.replace(/["']/g, '') : to);
}

/** Undefined for a value that would end the string that the class stands in. */
export function arbitrary(css: string): string | undefined {
  return /["'`\\$[\]]/.test(css) ? undefined : `[${css.trim().replace(/,\s+/g, ',').replace(/\s+/g, '_')}]`;
}

/** As a multiple of the font size. */
export function leadingRatio(lineHeight: string | undefined, fontSize: string | undefined): number {
  const [, above, below] = lineHeight?.match(/^calc\(([\d.]+)\s*\/\s*([\d.]+)\)$/) ?? [];
  if (above) return Number(above) / Number(below);
  return Number(lineHeight) || (toPixels(lineHeight ?? '') ?? Number.NaN) / (toPixels(fontSize ?? '') ?? Number.NaN);
}
