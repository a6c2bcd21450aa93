import type { CssNode } from 'css-tree';
import { walk } from 'css-tree/dist/csstree.esm';
import type { Blame } from '../criteria/finding.js';
import { deltaE, parseColor } from '../values/color.js';
import { parseValue, textOf } from '../values/css.js';
import { sameEasing, toBezier } from '../values/easing.js';
import { toPixels } from '../values/length.js';
import { toMilliseconds } from '../values/time.js';
import type { Cascade, Declaration } from './cascade.js';
import { compareValues } from './styles/agreement.js';

const LONGEST_CHAIN = 16;
const GLOBAL_SCOPE = /(^|,\s*)(:root|html|body|:host|\*)(?![\w-])|^(\.(dark|light)|\[data-[\w-]*(theme|mode)[^\]]*\])$/;

/**
 * The declaration to edit. A value that is no token is mended where its custom property is defined.
 * A wrong token is mended where it is used, since its definition is right for its other users.
 */
export function declarationAtFault(cascade: Cascade, blame: Blame, isWrongToken: boolean): Declaration | undefined {
  let declaration = cascade.winner(blame.property);
  if (takesTextColor(declaration, blame)) declaration = cascade.winner('color');

  for (let step = 0; declaration && step < LONGEST_CHAIN; step++) {
    const use: Declaration = declaration;
    const found = variablesIn(use.value).map((name) => cascade.winner(name, use.depth));
    const definitions = found.flatMap((one) => (one && one.value !== 'initial' ? one : []));
    const isOnlyVariable = /^var\(\s*--[\w-]+\s*(,.*)?\)$/s.test(use.value) && parseValue(use.value)?.length === 1;
    const holder =
      isOnlyVariable && definitions[0] === found[0]
        ? definitions[0]
        : definitions.find((definition) => holds(resolve(definition, cascade), blame, use.value));
    if (!holder || (isWrongToken && GLOBAL_SCOPE.test(holder.selector))) break;
    declaration = holder;
  }
  return declaration;
}

/** What the element would get if the declaration that wins were gone. */
export function hiddenValue(cascade: Cascade, property: string): string | undefined {
  const next = cascade.runnerUp(property);
  return next && resolve(next, cascade);
}

/** A border or outline with no colour of its own has that of the text. */
function takesTextColor(declaration: Declaration | undefined, { property }: Blame): boolean {
  if (property === 'color' || !/color$|^fill$|^stroke$/.test(property)) return false;
  if (/\bcurrentcolor\b/i.test(declaration?.value ?? '')) return true;
  if (!/^(border|outline)/.test(property)) return false;
  return !declaration || !partsOf(declaration.value).some((part) => parseColor(part) || part.includes('('));
}

function variablesIn(value: string): string[] {
  return [...value.matchAll(/var\(\s*(--[^\s,)]+)/g)].map(([, name = '']) => name);
}

function resolve({ value, depth }: Declaration, cascade: Cascade, chain = 0): string {
  return value.replace(/var\(\s*(--[^\s,)]+)[^()]*\)/g, (use, name: string) => {
    const definition = chain < LONGEST_CHAIN / 4 ? cascade.winner(name, depth) : undefined;
    return definition ? resolve(definition, cascade, chain + 1) : use;
  });
}

/** Whether the value of a variable, which the value `use` has among other things, is the part at fault. */
export function holds(value: string, { property, from }: Blame, use: string): boolean {
  if (property === 'font-family')
    return (
      /[a-z]/i.test(value) &&
      toPixels(value) === undefined &&
      (from.split(',')[0] ?? '').includes(value.split(',')[0]?.replace(/["']/g, '') ?? '')
    );
  if (property === 'box-shadow' && !parseColor(from)) return partsOf(value).some((part) => toPixels(part));
  // Bare channels, as in hsl(var(--brand)).
  const inFunction = /\b(rgb|hsl|oklch)a?\(\s*var\(/.exec(use)?.[1];
  const parts = [value, ...partsOf(value), ...(inFunction ? [`${inFunction}(${value})`] : [])];
  return parts.some((part) => isSameValue(part, from));
}

/** Whether a value has the one at fault as a literal, and not through a variable or as the fallback of one. */
export function spellsOut(value: string, { property, from }: Blame): boolean {
  const isLiteral = (node: CssNode): boolean => {
    const text = textOf(node, value);
    if (node.type === 'Function' && node.name.endsWith('gradient')) return node.children.some(isLiteral);
    // An em is a share of the font's size.
    return !/var\(|\dem$/.test(text) && isSameValue(text, from);
  };
  if (property === 'font-family' || (property === 'box-shadow' && !parseColor(from)))
    return !value.includes('var(') && compareValues(value, from, true) === 'same' && /\d|^["']|,/.test(value);
  return parseValue(value)?.some(isLiteral) ?? false;
}

function partsOf(value: string): string[] {
  const parts: string[] = [];
  for (const node of parseValue(value) ?? []) {
    // The fallback of a `var()` is left unparsed.
    walk(node, (inner) => void parts.push(...(inner.type === 'Raw' ? partsOf(inner.value) : [textOf(inner, value)])));
  }
  return parts;
}

export function isSameValue(written: string, computed: string): boolean {
  const [a, b] = [parseColor(written), parseColor(computed)];
  if (a && b) return deltaE(a, b) < 0.5;
  if (toBezier(written)) return sameEasing(written, computed);
  const numberOf = (css: string): number => toPixels(css) ?? toMilliseconds(css) ?? Number(css);
  return written === computed || Math.abs(numberOf(written) - numberOf(computed)) < 0.05;
}
