import { parseColor } from '../../../values/color.js';
import { parseValue, splitLayers, splitList } from '../../../values/css.js';
import { toBezier } from '../../../values/easing.js';
import { toMilliseconds } from '../../../values/time.js';
import { asChannels } from './channels.js';
import { keepingFluid } from './fluid.js';
import { spliceFont } from './font.js';
import { inUnitOf, kindOf, sameValue } from './kinds.js';
import { fittingTracks, yielding } from './overflow.js';
import { sidesOf, spliceSides } from './sides.js';
import type { Aim, Vocabulary } from './site.js';
import { after, applySplices, holdsSeveral, layersOf, over, type Splice, type Word } from './words.js';

type Write = (old?: Word) => string;

const COLOR_FUNCTION =
  /^(currentcolor$|(?!.*(gradient|url)\().*\$|(darken|lighten|mix|(de)?saturate|color\.[\w-]+|theme)\(|(var|color-mix|light-dark|rgba?|hsla?|hwb|(ok)?(lab|lch)|color)\()/i;
const LINE = /^(border|outline)(-(top|right|bottom|left|inline|block)(-start|-end)?)?$/;

/** A declaration's value with the parts at fault replaced. Parts that can't be found for certain are left. */
export function rewriteValue(name: string, value: string, aims: Aim[], variables: Vocabulary): string {
  if (aims[0]?.property === 'grid-template-columns') return name === aims[0].property ? fittingTracks(value) : value;
  const layers = layersOf(value, (css) => variables.resolve(css));
  const write = (aim: Aim, old?: Word): string => {
    const inOwnTerms = yielding(old?.text, aim) ?? keepingFluid(old?.text, aim) ?? variables.referenceTo(aim);
    if (inOwnTerms) return inOwnTerms;
    return aim.property === 'font-family' ? withFallback(aim.to, value) : inUnitOf(old?.text ?? '', aim);
  };

  const property = name.startsWith('--') ? standsFor(layers, aims) : name.toLowerCase();
  const sides = sidesOf(property);
  if (!sides) {
    const splices = aims.flatMap((aim) => spliceOne(property, layers, aim, (old) => write(aim, old)));
    return applySplices(value, splices);
  }
  // In `border-radius: 8px / 4px`, the sides are the words before the slash.
  const [words = []] = layers;
  const slash = words.findIndex(({ text }) => text.trim() === '/');
  const own = slash < 0 ? words : words.slice(0, slash);
  if (own.some(holdsSeveral)) return value;
  const splices = spliceSides(own, sides, aims, (word, aim) => (isStale(word, aim) ? undefined : write(aim, word)));
  return applySplices(value, splices);
}

/** A design may name a family alone. The page keeps its generic fallback for machines that lack the font. */
function withFallback(stack: string, written: string): string {
  const generic = written.match(/,\s*(sans-serif|serif|monospace|system-ui)\s*$/)?.[1];
  return generic && !/,|^(sans-serif|serif|monospace|system-ui)$/.test(stack) ? `${stack}, ${generic}` : stack;
}

/** A design is text from outside. What it puts into a stylesheet must be one value and nothing more. */
export function isPlainValue(css: string): boolean {
  return css.trim() !== '' && !/[;{}<>!\n]|\/[*/]|url\(/i.test(css) && parseValue(css) !== undefined;
}

/** The property whose grammar a custom property's value follows, or `--` for a single value. */
function standsFor(layers: Word[][], [aim]: Aim[]): string {
  if (!aim || layers.flat().length < 2) return '--';
  if (/^(transition|animation)-/.test(aim.property)) return aim.property.replace(/-.*/, '');
  if (kindOf(aim) === 'color') return '--';
  if (/^(font-|line-height)/.test(aim.property)) {
    return spliceFont(layers, 'font-size', () => '').length > 0 ? 'font' : '--';
  }
  if (/^border-.*width$/.test(aim.property)) return 'border';
  const shorthand = aim.property.replace(/-(top|right|bottom|left)|^(row|column)-/g, '');
  return sidesOf(shorthand) ? shorthand : '--';
}

/** The file has changed since the check, or the value is not what the page computed. */
function isStale(word: Word, aim: Aim): boolean {
  const comparable = [word.text, aim.from].every((css) => /^-?[\d.]+px$/.test(css));
  return comparable && Math.abs(Number.parseFloat(word.text) - Number.parseFloat(aim.from)) > 0.5;
}

function spliceOne(property: string, layers: Word[][], aim: Aim, write: Write): Splice[] {
  const words = layers.flat();
  const kind = kindOf(aim);
  if (property === 'font') return spliceFont(layers, aim.property, write);
  if (kind === 'color') return spliceColor(property, words, aim, write);
  if (kind === 'time' || kind === 'easing') return spliceMotion(property, layers, aim, write);
  if (LINE.test(property)) {
    return words
      .filter((word) => sameValue(kind, word.resolved, aim.from))
      .flatMap((word) => over([word], write(word)));
  }

  const isLonghand =
    [aim.property, '--'].includes(property) || /-(inline|block)-|^(max-|min-)?\w+-size$/.test(property);
  if (!isLonghand) return [];
  if (kind === 'shadow' || aim.property === 'transition-property') {
    const matching = layers.filter((layer) => sameValue(kind, layer.map((word) => word.resolved).join(' '), aim.from));
    if (matching.length > 0) return matching.flatMap((layer) => over(layer, write()));
  }
  const only = words.length === 1 ? words[0] : undefined;
  return only && isStale(only, aim) ? [] : over(words, write(only));
}

function spliceColor(property: string, words: Word[], aim: Aim, write: Write): Splice[] {
  const channels = property === '--' && asChannels(words.map(({ text }) => text).join(' '), aim);
  if (channels) return over(words, channels);

  const inGradient = aim.property === 'background-image';
  const parts = inGradient ? words.flatMap((word) => (word.inner.length > 0 ? word.inner : word)) : words;
  const matching = parts.filter(({ resolved }) => sameValue('color', resolved, aim.from));
  if (matching.length > 0) return matching.flatMap((word) => over([word], write(word)));

  // A colour that only the browser can work out is the one at fault if there is no other it could be.
  const opaque = parts.filter(({ text, resolved }) => {
    const isColor = COLOR_FUNCTION.test(resolved) || parseColor(resolved);
    return isColor && COLOR_FUNCTION.test(text) && !parseColor(text);
  });
  if (opaque.length === 1 && (!inGradient || words.some(({ inner }) => inner.length > 0))) return over(opaque, write());
  const namesNoColor = !parts.some(({ resolved }) => parseColor(resolved) || COLOR_FUNCTION.test(resolved));
  if (!namesNoColor) return [];
  if (words.length === 1 && (property.endsWith('color') || /^(none|0)$/.test(words[0]?.text ?? ''))) {
    return LINE.test(property) ? [] : over(words, write());
  }
  return LINE.test(property) && words.length > 1 ? after(words.at(-1), ` ${write()}`) : [];
}

function spliceMotion(property: string, layers: Word[][], aim: Aim, write: Write): Splice[] {
  const kind = kindOf(aim);
  const isShorthand = property === 'transition' || property === 'animation';
  const isFrom = (css: string): boolean => splitList(aim.from).some((item) => sameValue(kind, css, item));
  return layers.flatMap((words) => {
    const times = words.filter(({ resolved }) => toMilliseconds(resolved) !== undefined);
    const easing = words.find(({ resolved }) => toBezier(resolved) || /^(steps\(|step-|linear\()/i.test(resolved));
    const time = times[isShorthand && aim.property.endsWith('delay') ? 1 : 0];
    const word = kind === 'easing' ? easing : time;
    if (word) return isFrom(word.resolved) ? over([word], write(word)) : [];

    const [first] = words;
    if (first && words.length === 1 && first.text.startsWith('var(')) {
      const holdsOneValue = splitLayers(first.resolved).flat().length === 1;
      return holdsOneValue && !isShorthand && layers.length === 1 ? over(words, write()) : [];
    }
    const isImplied = isShorthand && isFrom(kind === 'easing' ? 'ease' : '0s');
    const isKnown = words.every(({ resolved }) => !resolved.includes('var(') && splitLayers(resolved)[0]?.length === 1);
    return isImplied && isKnown ? after(times[0], ` ${write()}`) : [];
  });
}
