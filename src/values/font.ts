import { parseValue, splitAtCommas, textOf } from './css.js';
import { remember } from './remember.js';

const WEIGHT_NAMES = new Map(
  Object.entries({
    thin: 100,
    extralight: 200,
    light: 300,
    normal: 400,
    regular: 400,
    medium: 500,
    semibold: 600,
    bold: 700,
    extrabold: 800,
    black: 900,
  }),
);

const SYSTEM_FONT = /^(system-ui|ui-sans-serif|-apple-system|blinkmacsystemfont)$/;

const PLATFORM_FACES = new Map(
  Object.entries({ sfpro: 'systemui', sanfrancisco: 'systemui', sfmono: 'uimonospace', monospace: 'uimonospace' }),
);

/** The families of a stack, without their quotes. */
export function parseFamilies(stack: string): string[] {
  const nodes = parseValue(stack);
  if (!nodes) return [stack.trim()];
  return splitAtCommas(nodes).map((words) =>
    words.map((word) => (word.type === 'String' ? word.value : textOf(word, stack))).join(' '),
  );
}

/** The family that a stack asks for. An emoji font may stand before it, and takes no letters. */
export function firstFamily(stack: string): string {
  const families = parseFamilies(stack);
  return families.find((family) => !/emoji/i.test(family)) ?? families[0] ?? '';
}

/** One key for the spellings of a family: `Source Code Pro`, `SourceCodePro`, `Source Code Pro Variable`. */
export function familyKey(family: string): string {
  const name = family.normalize('NFKC').toLowerCase();
  if (SYSTEM_FONT.test(name)) return 'systemui';
  // next/font renames Inter to __Inter_1a2b3c.
  return name
    .replace(/^__(.+)_[0-9a-f]{6}$/, '$1')
    .replace(/[\s_-]+(variable|var|vf)$|variable$/, '')
    .replace(/[\s_-]/g, '');
}

/** Whether two names are one typeface, as `SFMono-Regular` and `SF Mono` are, or `Source Sans 3` and `Source Sans`. */
export function sameTypeface(a: string, b: string): boolean {
  return typefaceKey(a) === typefaceKey(b);
}

export const typefaceKey = remember((family): string => {
  const key = familyKey(family).replace(/(?<=.{4})(regular|webfont|web|local|pro|std|text|display|sans|\d)+$/, '');
  return PLATFORM_FACES.get(key) ?? key;
});

/** A number from 1 to 1000, or a name such as `Semi Bold`. */
export function toWeight(css: string): number | undefined {
  const weight = WEIGHT_NAMES.get(css.toLowerCase().replace(/[\s-]/g, '')) ?? Number(css);
  return weight >= 1 && weight <= 1000 ? weight : undefined;
}
