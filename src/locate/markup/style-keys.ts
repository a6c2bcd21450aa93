const COLORS = ['color', 'background-color', 'border-color', 'outline-color', 'fill', 'stroke'];
const SIDES = {
  '': [''],
  t: ['-top'],
  r: ['-right'],
  b: ['-bottom'],
  l: ['-left'],
  s: ['-left'],
  e: ['-right'],
  x: ['-left', '-right'],
  y: ['-top', '-bottom'],
};

const bySide = (property: string): [string, string[]][] =>
  Object.entries(SIDES).flatMap(([letter, sides]) => {
    const keys = [property.charAt(0) + letter, ...(/[xy]/.test(letter) ? [property + letter.toUpperCase()] : [])];
    return keys.map((key): [string, string[]] => [key, sides.map((side) => property + side)]);
  });

/** The short names that MUI's `sx` and the style props of Mantine, Chakra and Ant Design have for properties. */
const SHORT_NAMES = new Map<string, string[]>([
  ...bySide('padding'),
  ...bySide('margin'),
  ...Object.entries({
    bg: ['background'],
    bgcolor: ['background-color'],
    bgColor: ['background-color'],
    c: ['color'],
    bd: ['border'],
    bdrs: ['border-radius'],
    radius: ['border-radius'],
    rounded: ['border-radius'],
    shadow: ['box-shadow'],
    ff: ['font-family'],
    fz: ['font-size'],
    fw: ['font-weight'],
    lh: ['line-height'],
    lts: ['letter-spacing'],
    size: ['font-size', 'gap'],
    spacing: ['gap', 'margin'],
    gutter: ['gap', 'margin', 'padding'],
    w: ['width'],
    h: ['height'],
    miw: ['min-width'],
    minW: ['min-width'],
    maw: ['max-width'],
    maxW: ['max-width'],
    strokeColor: COLORS,
  }),
]);

const UNITLESS = /^(--|line-height|font-weight)/;

export function kebabCase(key: string): string {
  return key.startsWith('--') ? key : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The CSS properties that a key may set. A component's `color` may paint any part of it. */
export function propertiesOfKey(key: string, isProp = false): string[] {
  return isProp && /^color(Palette|Scheme)?$/.test(key) ? COLORS : (SHORT_NAMES.get(key) ?? [kebabCase(key)]);
}

/** Every way to write a key that sets a property which passes the test, given its long name. */
export function keysFor(name: string, setsIt: (property: string) => boolean): string[] {
  const short = [...SHORT_NAMES].flatMap(([key, properties]) => (properties.some(setsIt) ? key : []));
  return [...short, ...name.split('-').filter(Boolean)];
}

/** React adds `px` to most numbers. */
export const cssOfNumber = (property: string, number: string | number): string =>
  UNITLESS.test(property) ? String(number) : `${number}px`;
