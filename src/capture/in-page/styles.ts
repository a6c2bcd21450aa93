import { type ComputedStyle, LONGHANDS, type Longhand, MARGINS, PADDINGS } from '../../model/style.js';
import { type PackedStyle, packStyles } from '../wire.js';
import { Interner } from './interner.js';

/** Read from every element, to tell whether its style is a new one. Shorthands make that fewer reads. */
const TELLING = [
  'cssFloat',
  'visibility',
  'opacity',
  'clipPath',
  'transform',
  'translate',
  'rotate',
  'cursor',
  'color',
  'webkitTextFillColor',
  'backgroundColor',
  'backgroundImage',
  'boxShadow',
  'backdropFilter',
  'backgroundClip',
  'filter',
  'mixBlendMode',
  'textShadow',
  'webkitTextStroke',
  'borderRadius',
  'padding',
  'margin',
  'fontFamily',
  'fontSize',
  'fontWeight',
  'lineHeight',
  'letterSpacing',
  'textDecorationLine',
  'whiteSpace',
  'minWidth',
  'maxWidth',
  'maxHeight',
  'containerType',
] as const;

/** `getComputedStyle` turns these into the pixels that layout used, so they come from the typed object model. */
const AS_SPECIFIED: Longhand[] = [...MARGINS, ...PADDINGS, 'width', 'height', 'grid-template-columns'];
const SURELY_AS_SPECIFIED = new Set<Longhand>([...PADDINGS, 'margin-top', 'margin-bottom']);

export class Styles extends Interner<ComputedStyle> {
  hasSeenFloat = false;

  packUnsent(): PackedStyle[] {
    return packStyles(this.takeUnsent(), this.values[0]);
  }

  read(element: Element, computed: CSSStyleDeclaration, isPseudo: boolean): number {
    const { display } = computed;
    const typed = isPseudo ? undefined : element.computedStyleMap?.();
    const key = tellingValues(element, computed, display);
    if (typed && (display !== 'inline' || element.childNodes.length === 0))
      key.push(String(typed.get('width')), String(typed.get('height')));
    if (typed && display.includes('grid')) key.push(String(typed.get('grid-template-columns')));
    return this.indexOf(key.join('|'), () => {
      this.hasSeenFloat ||= computed.cssFloat !== 'none';
      return readInFull(computed, typed);
    });
  }
}

/** Many properties matter only beside another, and are read only then. */
function tellingValues(element: Element, style: CSSStyleDeclaration, display: string): string[] {
  const { borderWidth, outlineStyle, overflow, position, transitionDuration, animationName } = style;
  const values = [display, borderWidth, outlineStyle, overflow, position, transitionDuration, animationName];
  for (const property of TELLING) values.push(style[property]);
  if (borderWidth !== '0px') values.push(style.borderColor);
  if (outlineStyle !== 'none') values.push(style.outlineColor, style.outlineWidth);
  if (overflow !== 'visible') values.push(style.textOverflow, style.webkitLineClamp);
  if (position !== 'static') values.push(style.clip);
  if (/flex|grid/.test(display)) values.push(style.gap, style.flexFlow);
  if (style.flexShrink === '0') values.push('rigid', style.flexBasis);
  if (transitionDuration !== '0s')
    values.push(style.transitionProperty, style.transitionTimingFunction, style.transitionDelay);
  if (animationName !== 'none') {
    values.push(
      style.animationDuration,
      style.animationTimingFunction,
      style.animationDelay,
      style.animationIterationCount,
    );
  }
  if (element instanceof SVGElement) values.push(style.fill, style.stroke, style.stopColor);
  if (element instanceof HTMLImageElement) values.push(style.objectFit);
  if (element instanceof HTMLInputElement) values.push(style.appearance);
  return values;
}

function readInFull(computed: CSSStyleDeclaration, typed?: StylePropertyMapReadOnly): ComputedStyle {
  const read = (property: Longhand): string => {
    if (!AS_SPECIFIED.includes(property)) return computed.getPropertyValue(property);
    if (typed) return String(typed.get(property));
    return SURELY_AS_SPECIFIED.has(property) ? computed.getPropertyValue(property) : '';
  };
  return Object.fromEntries(LONGHANDS.map((property) => [property, read(property)])) as ComputedStyle;
}
