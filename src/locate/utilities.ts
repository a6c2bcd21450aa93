/** A Tailwind class, such as `md:hover:-mt-2!`, in its parts. */
export interface Utility {
  /** With their colons, and the `!` of Tailwind 3. */
  variants: string;
  /** `mt`, or empty for a class that isn't known here. */
  prefix: string;
  /** `2`, `[13px]` or `brand/50`. */
  value: string;
  isNegative: boolean;
  important: string;
}

const EDGES: Record<string, string[]> = {
  '': ['top', 'right', 'bottom', 'left'],
  x: ['left', 'right'],
  y: ['top', 'bottom'],
  t: ['top'],
  r: ['right'],
  b: ['bottom'],
  l: ['left'],
  s: ['left'],
  e: ['right'],
};
const CORNERS: Record<string, string[]> = {
  '': ['top-left', 'top-right', 'bottom-right', 'bottom-left'],
  t: ['top-left', 'top-right'],
  b: ['bottom-left', 'bottom-right'],
  l: ['top-left', 'bottom-left'],
  r: ['top-right', 'bottom-right'],
  tl: ['top-left'],
  tr: ['top-right'],
  br: ['bottom-right'],
  bl: ['bottom-left'],
};

const bySide = (
  table: Record<string, string[]>,
  prefixOf: (side: string) => string,
  longhandsOf: (edge: string) => string[],
): Record<string, string[]> =>
  Object.fromEntries(Object.entries(table).map(([side, edges]) => [prefixOf(side), edges.flatMap(longhandsOf)]));
const dashed = (stem: string) => (side: string) => (side ? `${stem}-${side}` : stem);
const lineOf = (edge: string): string[] => [`border-${edge}-color`, `border-${edge}-width`];

/** The longhands that a class with each prefix may set. Among the prefixes for sides, the wider come first. */
export const LONGHANDS: Record<string, string[]> = {
  ...bySide(
    EDGES,
    (side) => `p${side}`,
    (edge) => [`padding-${edge}`],
  ),
  ...bySide(
    EDGES,
    (side) => `m${side}`,
    (edge) => [`margin-${edge}`],
  ),
  ...bySide(EDGES, dashed('border'), lineOf),
  ...bySide(CORNERS, dashed('rounded'), (corner) => [`border-${corner}-radius`]),
  gap: ['row-gap', 'column-gap'],
  'gap-x': ['column-gap'],
  'gap-y': ['row-gap'],
  'space-x': ['margin-left', 'margin-right'],
  'space-y': ['margin-top', 'margin-bottom'],
  divide: ['top', 'right', 'bottom', 'left'].map((edge) => `border-${edge}-color`),
  bg: ['background-color'],
  from: ['background-image'],
  via: ['background-image'],
  to: ['background-image'],
  text: ['color', 'font-size', 'line-height', 'letter-spacing', 'font-weight'],
  font: ['font-family', 'font-weight'],
  leading: ['line-height'],
  tracking: ['letter-spacing'],
  outline: ['outline-color'],
  ring: ['box-shadow'],
  shadow: ['box-shadow'],
  fill: ['fill'],
  stroke: ['stroke'],
  transition: ['transition-duration', 'transition-timing-function'],
  duration: ['transition-duration'],
  delay: ['transition-delay'],
  ease: ['transition-timing-function'],
  w: ['width'],
  'min-w': ['min-width'],
  'max-w': ['max-width'],
  basis: ['flex-basis'],
  whitespace: ['white-space'],
};
const PREFIXES = Object.keys(LONGHANDS).sort((a, b) => b.length - a.length);
const FONT_SIZE = /^(xs|sm|base|lg|\d*xl|\[(length:|[\d.]|clamp|calc).*\])(\/.*)?$/;
const FONT_WEIGHT = /^(thin|(extra)?light|normal|medium|(semi|extra)?bold|black|\[\d+\])$/;

export function parseUtility(name: string): Utility {
  const [, variants = '', minus, base = '', important = ''] =
    name.match(/^((?:(?:[^:[(]|\[[^\]]*\]|\([^)]*\))+:)*!?)(-?)(.*?)(!?)$/s) ?? [];
  const prefix = PREFIXES.find((one) => base === one || base.startsWith(`${one}-`)) ?? '';
  return { variants, prefix, value: prefix ? base.slice(prefix.length + 1) : base, isNegative: !!minus, important };
}

/** Whether the class sets this longhand, as far as its name tells. */
export function utilitySets(name: string, property: string): boolean {
  const { prefix, value } = parseUtility(name);
  if (prefix === 'text' && /^(left|center|right|start|end|justify|balance|pretty|(no)?wrap)$/.test(value)) return false;
  if (prefix === 'text') return property === (FONT_SIZE.test(value) ? 'font-size' : 'color');
  if (prefix === 'font') return property === (FONT_WEIGHT.test(value) ? 'font-weight' : 'font-family');
  if (prefix.startsWith('border') && property.endsWith('width') !== /^(\d*|\[[\d.]+px\])$/.test(value)) return false;
  return LONGHANDS[prefix]?.includes(property) ?? false;
}
