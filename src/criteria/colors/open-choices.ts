import { groupBy, memoize, memoizeWeakly } from '../../model/collections.js';
import { heightOf, widthOf } from '../../values/box.js';
import { type Color, parseColor } from '../../values/color.js';
import { oklab } from '../../values/culori.js';
import { sortOf } from '../identity/twins.js';
import { closest } from '../scene/elements.js';
import { displayColor, isInPalette, LEAST_PALETTE } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { type ColorUse, colorUses } from './uses.js';

const LARGEST_ICON = 48;
const LONGEST_MONOGRAM = 3;
const LOWEST_SCRIM = 400;
/** A sort of element with this many stray colours takes them from its data, as a row of brands' logos does. */
const FROM_DATA = 4;
/** How far from the line between two tokens a mix of them may lie, in OKLab. */
const OFF_THE_LINE = 0.02;
/** A link to Facebook, LinkedIn, WhatsApp, Twitter, Telegram or Discord has that brand's colour. */
const OF_OTHER_BRANDS = [
  '#1877f2',
  '#0866ff',
  '#0a66c2',
  '#0077b5',
  '#25d366',
  '#128c7e',
  '#1da1f2',
  '#229ed9',
  '#5865f2',
];

/** Tells which colours a palette leaves to the page: those of pictures and data, mixes of tokens, and unstated states. */
export function openChoices(scene: Scene): (use: ColorUse) => boolean {
  const inStates = paintedInStates(scene);
  const tokens = scene.tokens('color').flatMap(({ value }) => parseColor(value) ?? []);
  const isMix = memoize((css: string) => /^(color\(srgb|oklab\()/.test(css) && liesBetweenTwo(css, tokens));
  const ofPage = variablesAsGoodAsTokens(scene);
  return (use) =>
    !scene.isWhole('color') ||
    (use.state !== undefined && !inStates.has(use.as)) ||
    scene.design.mentions.includes(displayColor(use.css)) ||
    ofPage.has(displayColor(use.css)) ||
    (OF_OTHER_BRANDS.includes(displayColor(use.css)) &&
      closest(use.element, ({ link }) => link === true) !== undefined) ||
    isPicture(use) ||
    isMix(use.css) ||
    colouredByData(scene).has(keyOf(use));
}

/** Where one stylesheet lends the palette that the document lacks, the variables of the page's others are no worse. */
function variablesAsGoodAsTokens({ tokens, capture }: Scene): Set<string> {
  const stated = tokens('color').filter(({ supplied }) => !supplied).length;
  const isLent = stated < LEAST_PALETTE && stated < tokens('color').length;
  return new Set(isLent ? Object.values(capture.variables).map(displayColor) : []);
}

function isPicture({ as, property, element, css }: ColorUse): boolean {
  const drawing = element.svg && closest(element, ({ tag }) => tag === 'svg');
  if (drawing) return Math.min(widthOf(drawing.box), heightOf(drawing.box)) > LARGEST_ICON;
  const isBacking = as === 'surface' && [element, ...element.children].some(({ tag }) => tag === 'video');
  const isBare =
    element.textWithin <= LONGEST_MONOGRAM && !closest(element, ({ focusable }) => focusable === true)?.textWithin;
  const isShape =
    as === 'surface' && !element.pseudo && element.textWithin === 0 && element.style.position === 'absolute';
  const isScrim =
    as === 'surface' &&
    element.style.position === 'fixed' &&
    /^rgba\(0, 0, 0,/.test(css) &&
    heightOf(element.box) > LOWEST_SCRIM;
  const isGradient = property === 'background-image' && (element.textWithin === 0 || isBare);
  return as === 'shade' || isBacking || isShape || isScrim || isGradient;
}

const keyOf = ({ element, property }: ColorUse): string => `${element.classes && sortOf(element)} ${property}`;

const colouredByData = memoizeWeakly((scene: Scene) => {
  const strays = [...colorUses(scene)].filter(
    ({ element, css, state }) => element.classes && !state && !isInPalette(scene.palette, css),
  );
  const varied = [...groupBy(strays, keyOf)].filter(
    ([, uses]) => uses[0].property !== 'background-image' && new Set(uses.map(({ css }) => css)).size >= FROM_DATA,
  );
  return new Set(varied.map(([key]) => key));
});

/** Browsers give the result of `color-mix()` in the space that it was mixed in, so only such colours are tried. */
function liesBetweenTwo(css: string, tokens: Color[]): boolean {
  const pointOf = (color: Color): number[] => [oklab(color).l, oklab(color).a, oklab(color).b];
  const color = parseColor(css);
  if (!color) return false;
  const [point, ends] = [pointOf(color), tokens.map(pointOf)];
  const apart = (a: number[], b: number[]): number => Math.hypot(...a.map((value, axis) => value - (b[axis] ?? 0)));
  return ends.some((from) =>
    ends.some((to) => {
      const share = apart(from, point) / (apart(from, point) + apart(point, to));
      return (
        apart(
          point,
          from.map((value, axis) => value + ((to[axis] ?? 0) - value) * share),
        ) <= OFF_THE_LINE
      );
    }),
  );
}

/** What the design gives colours to in a state. For the rest, it leaves the page to make up its own. */
function paintedInStates({ design, tokens }: Scene): Set<ColorUse['as']> {
  const stated = design.components.flatMap(({ states }) => Object.values(states).flatMap(Object.keys));
  const hasTokens = tokens('color').some(({ state }) => state);
  const painted: [ColorUse['as'], boolean][] = [
    ['surface', hasTokens || stated.includes('background-color')],
    ['text', hasTokens || stated.includes('color')],
    ['line', stated.some((property) => /^(border|outline)-color/.test(property))],
  ];
  return new Set(painted.filter(([, isStated]) => isStated).map(([as]) => as));
}
