import { minBy } from '../../model/collections.js';
import { parseShadow } from '../../values/shadow.js';
import { ascending } from './tally.js';

/** From here on a radius is a way to write "fully round". */
const PILL = 100;

/** The first of `wanted` that is free, or else the last with a number after it. */
export function freeName(taken: object, ...wanted: string[]): string {
  let name = wanted.find((one) => !Object.hasOwn(taken, one));
  for (let count = 2; name === undefined; count++) {
    if (!Object.hasOwn(taken, `${wanted.at(-1)}-${count}`)) name = `${wanted.at(-1)}-${count}`;
  }
  return name;
}

/** `xs`, `sm`, `md`, `lg`, `xl`, `2xl` and so on, for items in rising order. */
function sized(values: string[], middle: number): Record<string, string> {
  const nameOf = (step: number): string => {
    const [near, far] = step < 0 ? ['sm', 'xs'] : ['lg', 'xl'];
    return ['md', near, far][Math.abs(step)] ?? `${Math.abs(step) - 1}${far}`;
  };
  return Object.fromEntries(values.map((value, index) => [nameOf(index - middle), value]));
}

function sizedAround(pixels: number, values: string[]): Record<string, string> {
  const steps = ascending(values);
  return sized(steps, steps.indexOf(minBy(steps, (step) => Math.abs(Number.parseFloat(step) - pixels)) ?? ''));
}

export function nameSpacing(values: string[]): Record<string, string> {
  return sizedAround(16, values);
}

export function isPill(radius: string): boolean {
  return Number.parseFloat(radius) >= PILL;
}

export function nameRadii(values: string[]): Record<string, string> {
  const corners = values.filter((value) => !isPill(value));
  return { ...sizedAround(8, corners), ...(values.some(isPill) && { full: '9999px' }) };
}

export function nameShadows(values: string[]): Record<string, string> {
  const reach = (css: string): number =>
    Math.max(0, ...(parseShadow(css) ?? []).map(({ lengths: [, y = 0, blur = 0] }) => Math.abs(y) + blur));
  return sized(
    values.toSorted((a, b) => reach(a) - reach(b)),
    Math.floor((values.length - 1) / 2),
  );
}
