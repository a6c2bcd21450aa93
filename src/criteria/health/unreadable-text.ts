import type { PageElement } from '../../model/capture.js';
import { minBy } from '../../model/collections.js';
import type { State } from '../../model/design.js';
import type { ComputedStyle } from '../../model/style.js';
import { alphaOf, type Color, formatColor, paintOver, parseColor } from '../../values/color.js';
import { rgb, wcagContrast } from '../../values/culori.js';
import { departingGround } from '../colors/contrast.js';
import { isOpaque, liesOnAnother, outlineContrast, UNREADABLE } from '../colors/legibility.js';
import { type Blame, broken, type Finding } from '../finding.js';
import type { Rule } from '../rule.js';
import { type Appearance, pixelsOf } from '../scene/appearances.js';
import { ancestorsOf, closest, hasWords, headingLevelOf, isOutOfFlow, viewAt } from '../scene/elements.js';
import { isInPalette, paletteOf } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { isFilled, paintOf } from '../scene/surfaces.js';

const STATES = ['hover', 'focus'] as const;
const FILL = '-webkit-text-fill-color';
const WATERMARK = { size: 40, characters: 24 };
const LONGEST_MARK = 3;
/** A layer that is this faint is a texture, whatever is written on it. */
const TEXTURE_OPACITY = 0.2;

/** An element and its ancestors, innermost first, in the styles of one state. */
type Stack = { element: PageElement; style: ComputedStyle }[];

interface Reading {
  ink: Color;
  backdrop: Color;
  ratio: number;
}

/** Text under 2:1, at rest, under the pointer or in focus. The design need not state a contrast. */
export const unreadableText: Rule = {
  id: 'unreadable-text',
  criterion: 'colors',
  weight: 1,
  *judge(scene) {
    const { appearances, design } = scene;
    const accepted = paletteOf(design.accessibility.contrastExceptions ?? []);
    for (const appearance of appearances) {
      const { element } = appearance;
      if (!hasWords(element) || element.svg || (element.pseudo && element.pseudo !== '::placeholder')) continue;
      const faults = faultsOf(appearance, scene);
      if (faults.length > 0 && !isInPalette(accepted, element.style.color)) yield* faults;
    }
  },
};

function faultsOf(appearance: Appearance, scene: Scene): Finding[] {
  const { element } = appearance;
  const resting = [element, ...ancestorsOf(element)].map((step) => ({ element: step, style: step.style }));
  const atRest = read(resting, scene.blank);
  if (!atRest) return [];
  const isFault = (): boolean => !isExempt(element) && !liesOnAnother(element, viewAt(scene.capture, appearance.width));
  if (atRest.ratio < UNREADABLE) return isFault() ? faultAtRest(appearance, resting, atRest, scene) : [];

  return STATES.flatMap((state) => {
    const stack = inState(resting, state, scene);
    const reading = stack && read(stack, scene.blank);
    if (!stack || !reading || reading.ratio >= UNREADABLE || !isFault()) return [];
    const changed = (property: 'color' | 'background-color'): Stack =>
      stack.filter(({ element: step, style }) => style[property] !== step.style[property]);
    const [property, culprit] = changed('color').includes(stack[0] as Stack[number])
      ? (['color', stack[0]] as const)
      : (['background-color', changed('background-color')[0]] as const);
    if (!culprit) return [];
    return findingOn(culprit.element, appearance, reading, { property, from: culprit.style[property] }, state);
  }).slice(0, 1);
}

function faultAtRest(appearance: Appearance, stack: Stack, reading: Reading, scene: Scene): Finding[] {
  const { element } = appearance;
  const unfaded = read(
    stack.map((step) => ({ ...step, style: { ...step.style, opacity: '1' } })),
    scene.blank,
  );
  const faded = minBy(stack, (step) => pixelsOf(step.element, 'opacity'))?.element;
  if (faded && unfaded && unfaded.ratio >= UNREADABLE) {
    const blame = { property: 'opacity', from: faded.style.opacity };
    return isDimmedOnPurpose(faded) ? [] : [findingOn(faded, appearance, reading, blame)];
  }
  // The rule `contrast` has that one.
  const isPlain = !element.pseudo && alphaOf(parseColor(element.style[FILL]) ?? reading.ink) > 0;
  if (isPlain && scene.design.accessibility.contrast?.certain) return [];
  const ground = departingGround(element, scene);
  const property = ground ? 'background-color' : element.style[FILL] === element.style.color ? 'color' : FILL;
  const blamed = ground ?? element;
  return [findingOn(blamed, appearance, reading, { property, from: blamed.style[property] })];
}

function findingOn(
  element: PageElement,
  { widths }: Appearance,
  { ink, backdrop, ratio }: Reading,
  blame: Blame,
  state?: State,
): Finding {
  const pair = `${formatColor(ink)} on ${formatColor(backdrop)} (${Math.floor(ratio * 10) / 10}:1)`;
  const isFaded = blame.property === 'opacity';
  const written = parseColor(blame.from);
  return broken(
    { element, widths },
    {
      role: 'contrast',
      property: isFaded ? 'opacity' : 'color',
      state,
      current: isFaded ? blame.from : pair,
      // A blend can round either way, so the id has the value as it is written.
      identity: written ? formatColor(written) : blame.from,
      target: isFaded ? 'enough for its text to be read' : `at least ${UNREADABLE}:1, and better 4.5:1`,
      blames: [blame],
      isWrongToken: blame.property !== 'background-color',
    },
  );
}

/** The colours that reach the screen in and beside a letter. Undefined where a picture, filter or blend plays a part. */
function read(stack: Stack, blank: Color): Reading | undefined {
  const own = stack[0]?.style;
  const fill = own && parseColor(own[FILL]);
  if (!own || !fill || (alphaOf(fill) === 0 && own.color === own[FILL])) return undefined;
  let [ink, backdrop]: [Color, Color] = [fill, { ...fill, alpha: 0 }];
  for (const { style } of stack) {
    const { background, hasImage } = paintOf(style);
    if (style.filter !== 'none' || style['mix-blend-mode'] !== 'normal') return undefined;
    if (alphaOf(backdrop) < 1) {
      if (hasImage || style['background-clip'].includes('text')) return undefined;
      if (background) [ink, backdrop] = [layered(ink, background), layered(backdrop, background)];
    }
    const opacity = Number(style.opacity);
    if (opacity < 1) [ink, backdrop] = [faded(ink, opacity), faded(backdrop, opacity)];
  }
  [ink, backdrop] = [paintOver(ink, blank), paintOver(backdrop, blank)];
  const plain = wcagContrast(ink, backdrop);
  return { ink, backdrop, ratio: plain >= UNREADABLE ? plain : Math.max(plain, outlineContrast(own, ink, backdrop)) };
}

const faded = (color: Color, opacity: number): Color => ({ ...color, alpha: alphaOf(color) * opacity });

/** `top` over `bottom`, either of which may be translucent. */
function layered(top: Color, bottom: Color): Color {
  const alpha = alphaOf(top) + alphaOf(bottom) * (1 - alphaOf(top));
  return {
    ...rgb(paintOver({ ...top, alpha: alphaOf(top) / alpha }, bottom)),
    alpha: alphaOf(bottom) === 1 ? 1 : alpha,
  };
}

/** Undefined where the state changes no colour, or may bring in a fill that no background shows. */
function inState(resting: Stack, state: State, { capture }: Scene): Stack | undefined {
  const sampled = ({ element }: Stack[number]): ComputedStyle | undefined => {
    const styles = capture.states?.get(element.id);
    return styles?.resting.color === element.style.color ? styles[state] : undefined;
  };
  if (!resting.some(sampled)) return undefined;
  if (state === 'focus' && !resting.some(({ element }) => element.focusable)) return undefined;
  const stack: Stack = [];
  let above: Stack[number] | undefined;
  for (const step of resting.toReversed()) {
    const { element, style } = step;
    const forced = sampled(step);
    const inherits = above && style.color === above.element.style.color && style[FILL] === style.color;
    const own =
      forced ?? (above && inherits ? { ...style, color: above.style.color, [FILL]: above.style[FILL] } : style);
    // A label that fades out makes room for another.
    above = { element, style: forced ? { ...own, opacity: style.opacity } : own };
    stack.unshift(above);
  }
  const ground = stack.findIndex(({ element, style }) => isOpaque({ ...element, style }));
  const mayBeFilled = ({ element, style }: Stack[number]): boolean =>
    capture.layered.includes(element.id) || (style !== element.style && style['box-shadow'].includes('inset'));
  return stack.slice(0, ground + 1 || undefined).some(mayBeFilled) ? undefined : stack;
}

/** What is switched off, decorative or on its way in may be faint. */
function isExempt(text: PageElement): boolean {
  const isInControl = closest(text, ({ focusable }) => focusable === true) !== undefined;
  const isWatermark =
    pixelsOf(text, 'font-size') >= WATERMARK.size &&
    text.text <= WATERMARK.characters &&
    !closest(text, (above) => headingLevelOf(above) === 1);
  const isSetAside = (step: PageElement): boolean =>
    Boolean(step.disabled || step.inactive || step.ariaHidden || step.revealed) ||
    (isOutOfFlow(step) && !isInControl && pixelsOf(step, 'opacity') <= TEXTURE_OPACITY) ||
    step.style.cursor === 'not-allowed' ||
    step.style['animation-iteration-count'] === 'infinite';
  // An editor's field is transparent over the highlighted copy of its text.
  const isOverlay = text.tag === 'textarea' && !text.pseudo && !isFilled(text);
  const isMark = text.text <= LONGEST_MARK && (text.parent?.text ?? 0) === 0;
  return ((isWatermark || isMark) && !isInControl) || isOverlay || closest(text, isSetAside) !== undefined;
}

/** As the slides beside the current one are, or a stamp across a card. */
function isDimmedOnPurpose(element: PageElement): boolean {
  const { style, parent, tag } = element;
  const fades = /opacity|all/.test(style['transition-property']) && style['transition-duration'] !== '0s';
  const isOneOfARow =
    (parent?.children.filter(
      (other) => other.tag === tag && other.classes?.split(' ')[0] === element.classes?.split(' ')[0],
    ).length ?? 0) > 1;
  return isOutOfFlow(element) || style['animation-name'] !== 'none' || (fades && isOneOfARow);
}
