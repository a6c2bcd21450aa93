import { type ComputedStyle, LONGHANDS, type Longhand, MARGINS, PADDINGS } from '../../model/style.js';
import { Interner } from './interner.js';

/** Read from every element, to tell whether its style is a new one. Shorthands make that fewer reads. */
const TELLING = [
  'position',
  'float',
  'visibility',
  'opacity',
  'overflow',
  'clip-path',
  'transform',
  'translate',
  'rotate',
  'cursor',
  'color',
  '-webkit-text-fill-color',
  'background-color',
  'background-image',
  'box-shadow',
  'border-width',
  'border-radius',
  'outline-style',
  'padding',
  'margin',
  'font-family',
  'font-size',
  'font-weight',
  'line-height',
  'letter-spacing',
  'text-decoration-line',
  'white-space',
  'min-width',
  'max-width',
  'container-type',
  'transition-duration',
  'animation-name',
];

/** `getComputedStyle` turns these into the pixels that layout used, so they come from the typed object model. */
const AS_SPECIFIED: Longhand[] = [...MARGINS, ...PADDINGS, 'width', 'height', 'grid-template-columns'];
const SURELY_AS_SPECIFIED = new Set<Longhand>([...PADDINGS, 'margin-top', 'margin-bottom']);

export class Styles extends Interner<ComputedStyle> {
  read(element: Element, computed: CSSStyleDeclaration, isPseudo: boolean): number {
    const { display } = computed;
    const typed = isPseudo ? undefined : element.computedStyleMap?.();
    let key = display;
    for (const property of TELLING) key += `|${computed.getPropertyValue(property)}`;
    for (const property of alsoTelling(element, computed)) key += `|${computed.getPropertyValue(property)}`;
    if (typed && (display !== 'inline' || element.childNodes.length === 0))
      key += `|${typed.get('width')}|${typed.get('height')}`;
    if (typed && display.includes('grid')) key += `|${typed.get('grid-template-columns')}`;
    return this.indexOf(key, () => readInFull(computed, typed));
  }
}

/** Properties that matter only to some elements. */
function alsoTelling(element: Element, computed: CSSStyleDeclaration): string[] {
  const properties: string[] = [];
  if (computed.borderWidth !== '0px') properties.push('border-color');
  if (computed.outlineStyle !== 'none') properties.push('outline-color', 'outline-width');
  if (computed.overflow !== 'visible') properties.push('text-overflow', '-webkit-line-clamp', 'max-height');
  if (computed.position !== 'static') properties.push('clip');
  if (/flex|grid/.test(computed.display)) properties.push('gap', 'flex-flow');
  if (computed.flexShrink === '0') properties.push('flex-shrink', 'flex-basis');
  if (computed.transitionDuration !== '0s')
    properties.push('transition-property', 'transition-timing-function', 'transition-delay');
  if (computed.animationName !== 'none') {
    properties.push('animation-duration', 'animation-timing-function', 'animation-delay', 'animation-iteration-count');
  }
  if (element instanceof SVGElement) properties.push('fill', 'stroke', 'stop-color');
  if (element instanceof HTMLInputElement) properties.push('appearance');
  return properties;
}

function readInFull(computed: CSSStyleDeclaration, typed?: StylePropertyMapReadOnly): ComputedStyle {
  const read = (property: Longhand): string => {
    if (!AS_SPECIFIED.includes(property)) return computed.getPropertyValue(property);
    if (typed) return String(typed.get(property));
    return SURELY_AS_SPECIFIED.has(property) ? computed.getPropertyValue(property) : '';
  };
  return Object.fromEntries(LONGHANDS.map((property) => [property, read(property)])) as ComputedStyle;
}
