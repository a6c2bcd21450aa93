import { groupBy, memoizeWeakly } from '../../model/collections.js';
import type { Token, TokenGroup } from '../../model/design.js';
import { alphaOf, type Color, deltaE, parseColor } from '../../values/color.js';
import { rgb } from '../../values/culori.js';
import { toPixels } from '../../values/length.js';
import { toMilliseconds } from '../../values/time.js';
import { OTHER_COLOR } from './palette.js';
import type { Scene } from './scene.js';

/** A custom property of the page that holds a token, but not with the token's value. */
export interface Drift {
  variable: string;
  value: string;
  token: Token;
  /** The design itself names the variable. Otherwise its name or its value is only like the token's. */
  isNamed: boolean;
}

const PREFIXES: Partial<Record<TokenGroup, string[]>> = {
  color: ['', 'color-'],
  spacing: ['space-', 'spacing-'],
  radius: ['radius-', 'rounded-'],
  fontSize: ['text-', 'font-size-'],
  fontWeight: ['font-weight-'],
  duration: ['duration-'],
};

export const driftsIn = memoizeWeakly((scene: Scene): Drift[] => {
  const { variables } = scene.capture;
  const drifts = Object.entries(PREFIXES).flatMap(([group, prefixes]) => {
    const tokens = scene.tokens(group as TokenGroup).filter(({ certain, supplied }) => certain && !supplied);
    const holders = tokens.flatMap((token) => {
      const names = token.variable ? [token.variable] : prefixes.map((prefix) => `--${prefix}${token.name}`);
      return names.filter((name) => name in variables).map((variable) => ({ variable, token }));
    });
    return [...groupBy(holders, ({ variable }) => variable)].flatMap(([variable, stated]): Drift[] => {
      const [{ token }] = stated;
      const value = variables[variable] as string;
      const hasDrifted = stated.every((one) => differs(value, one.token, scene));
      return hasDrifted ? [{ variable, value, token, isNamed: token.variable !== undefined }] : [];
    });
  });
  return [...drifts, ...unnamedDrifts(scene)];
});

/** A variable that is a hair off a colour which no variable has. */
function unnamedDrifts(scene: Scene): Drift[] {
  const held = Object.entries(scene.capture.variables).filter(([, value]) => alphaOf(parseColor(value) ?? CLEAR) === 1);
  return held.flatMap(([variable, value]): Drift[] => {
    const match = scene.palette(value);
    const token = match?.stated as Token | undefined;
    if (!match || !token || token.subject || token.supplied || match.distance > OTHER_COLOR) return [];
    const isLacking = held.every(([, other]) => differs(other, token, scene));
    return isLacking ? [{ variable, value, token, isNamed: false }] : [];
  });
}

const CLEAR: Color = { mode: 'rgb', r: 0, g: 0, b: 0, alpha: 0 };

/** One step of 255 is rounding, as between two notations of a colour. */
export function isSameColor(a: Color, b: Color): boolean {
  const [first, second] = [rgb(a), rgb(b)];
  return (
    (['r', 'g', 'b'] as const).every((channel) => Math.abs(first[channel] - second[channel]) < 1.5 / 255) ||
    deltaE(a, b) < 0.2
  );
}

/** False where the two can't be compared, as with a fluid length or a range. */
function differs(value: string, { group, value: stated, range }: Token, { rootFontSize }: Scene): boolean {
  if (range) return false;
  if (group === 'color') {
    const [own, wanted] = [
      parseColor(value) ?? parseColor(`hsl(${value.includes('%') ? value : ''})`),
      parseColor(stated),
    ];
    return (
      own !== undefined &&
      wanted !== undefined &&
      (!isSameColor(own, wanted) || Math.abs(alphaOf(own) - alphaOf(wanted)) > 0.01)
    );
  }
  const measure = (css: string): number =>
    (group === 'duration'
      ? toMilliseconds(css)
      : group === 'fontWeight'
        ? Number(css)
        : toPixels(css, { rootFontSize })) ?? Number.NaN;
  const arePills = group === 'radius' && Math.min(measure(value), measure(stated)) >= 100;
  return !arePills && Math.abs(measure(value) - measure(stated)) > 0.1;
}
