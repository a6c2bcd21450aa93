import { plain } from '../../report/text.js';
import { formatColor, parseColor } from '../../values/color.js';
import type { ReviewFinding } from '../finding.js';
import type { Written } from './styles.js';
import { type Word, wordsOf } from './words.js';

const COLOR_FUNCTION = /^(rgba?|hsla?|hwb|(ok)?lab|(ok)?lch|color)$/;
/** Elsewhere a word such as `tan` or `navy` names a font, an animation or a grid area. */
const TAKES_COLOR = /^--|color|background|border|outline|shadow|fill|stroke|decoration|emphasis|rule|filter|caret/;

export function strayColors(styles: Written[]): ReviewFinding[] {
  const tokens = styles.filter(({ isToken, property }) => isToken && property.startsWith('--')).toReversed();
  const tokenFor = new Map(tokens.map(({ property, value }) => [keyOf(value), property]));
  // Of a mask's colours, only the opacity shows.
  const painted = styles.filter(({ isToken, property }) => !isToken && !/^(-webkit-)?mask/.test(property));
  return painted.flatMap(({ property, value, line }) =>
    wordsOf(value)
      .filter((word) => isColor(word, property))
      .map(({ start, end }): ReviewFinding => {
        const color = value.slice(start, Math.min(end, start + 200));
        const token = tokenFor.get(keyOf(color));
        const advice = token ? `Use var(${plain(token, 60)}).` : 'Use a token, or define one in :root.';
        const message = `${plain(color, 60)} in ${plain(property, 60)} is a colour outside the :root tokens. ${advice}`;
        return { id: `color/${plain(keyOf(color), 60)}`, severity: 'high', source: 'lint', message, line };
      }),
  );
}

function isColor(word: Word, property: string): boolean {
  const { type, text } = word;
  if (type === 'call') return COLOR_FUNCTION.test(text) && !isDerived(word);
  const isCandidate = type === 'hash' || (type === 'name' && TAKES_COLOR.test(property));
  return isCandidate && text.toLowerCase() !== 'transparent' && parseColor(text) !== undefined;
}

/** `rgb(var(--ink) / 50%)` and `oklch(from var(--ink) l c h)` are. A variable for the opacity alone is not enough. */
function isDerived(call: Word): boolean {
  if (call.arguments[0]?.text.toLowerCase() === 'from') return true;
  const given = call.arguments.filter(({ text }) => text !== ',').slice(call.text === 'color' ? 1 : 0);
  return given.slice(0, 3).some(usesVariable);
}

function usesVariable(word: Word): boolean {
  return word.type === 'call' && (word.text === 'var' || word.arguments.some(usesVariable));
}

function keyOf(css: string): string {
  const color = css.length <= 200 && parseColor(css);
  return color ? formatColor(color) : css;
}
