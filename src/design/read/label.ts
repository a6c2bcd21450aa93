import { unmarked } from '../statement.js';
import { NEGATION } from '../words/negation.js';
import { countWords, words } from '../words/pattern.js';

interface Labelled {
  label: string;
  text: string;
}

const VALUE =
  /#[0-9a-f]{3,8}\b|\b(?:rgba?|hsla?|oklch|oklab|clamp|cubic-bezier)\(|(?<![\w.-])-?[\d.]{1,8}\s?(?:px|r?em|pt|m?s)\b/i;
const SENTENCE_WORD = words(
  'use[sd]? keep apply prefer is are was has have with to from at for on in the always and or replaces は を',
);
const BOLD_START = /^[^\p{L}\p{N}*`]{0,6}\*\*([^*\n]{1,80})\*\*/u;
/** "`.btn-ghost` is transparent" */
const SELECTOR_START = /^\s*`(\.[a-z][\w-]*)`\s+(?:is|has|uses|gets)\s/i;
const SEPARATOR = /:(?!\/\/|(?<=\d:)1\b|(?<=\w:)(?:hover|focus|active))|=|\s(?:[—–→]|--?|->)\s|\t/;
const PAIR =
  /(?<=[\s,;])(?=[\p{L}-][\p{L}\d-]{0,30}(?::[^\s/*]|=\s?\S))|(?<=;)\s*(?=--[\w-]+:)|(?=`--[\w-]+(?::| #| rgb| hsl| okl))|\s[·|]\s(?=[^:·|]{1,30}:)|(?<=,\s)(?=\*\*[^*]{1,30}\*\* \()/u;

export function hasValue(text: string): boolean {
  return VALUE.test(text);
}

export function cleanName(text: string): string {
  return unmarked(text)
    .replace(/\s+/g, ' ')
    .replace(/^[\s"'([]+|[\s"':.(=—–]+$/g, '')
    .slice(0, 120);
}

/** Several pairs on one line, as in `primary:#0A0F1C bg:#111827`, are taken apart. */
export function splitPairs(line: string): string[] {
  const pieces = line.split(PAIR).filter((piece) => piece.trim());
  return pieces.length > 1 && !/(hover|focus|dark|sm|md|lg):[a-z]+-/.test(line) ? pieces : [line];
}

/** The name that a line gives to its value, and the rest of the line. */
export function splitLabel(line: string): Labelled | undefined {
  const plain = unmarked(line);
  const value = plain.search(VALUE);
  const cut = (at: number, skip = 0): Labelled => ({
    label: cleanName(line.slice(0, at)),
    text: line.slice(at + skip).replace(/^(\*\*|`(?=\s))?[\s:=—–]*(\*\*(?=\s))?/, ''),
  });
  const beforeValue = (): Labelled => cut(line.slice(0, value).replace(/[\s(`~<>≤≥]+$/, '').length);

  const selector = SELECTOR_START.exec(line);
  if (selector) return { label: selector[1] ?? '', text: line.slice(selector[0].length) };
  const separator = SEPARATOR.exec(plain);
  const boldEnd = BOLD_START.exec(line)?.[0].length ?? 0;
  if (separator && separator.index > 0 && (value < 0 || separator.index < value)) {
    const head = plain.slice(0, separator.index);
    if (isName(head.replace(/\(.*\)/, ''), 6)) return cut(separator.index, separator[0].length);
  }
  if (boldEnd > 0 && (value < 0 || value >= boldEnd)) return cut(boldEnd);
  if (value < 0) return undefined;

  const head = plain.slice(0, value);
  if (countWords(head) === 0) return nameAfter(line, plain);
  const endsSoon = /^[^\s(]*(\([^)]*\))?[\s)]*($|[:—–(/,]|-\s)/.test(plain.slice(value));
  return isName(head, 3) && head.search(NEGATION) < 0 && !SENTENCE_WORD.test(head) && (endsSoon || boldEnd > 0)
    ? beforeValue()
    : undefined;
}

function isName(text: string, mostWords: number): boolean {
  return (
    /[\p{L}\d]/u.test(text) &&
    countWords(text) <= mostWords &&
    !/[はを]\s/.test(text) &&
    !/[.。;]\s*\S+\s/.test(text.replace(/\S\.\S/g, ''))
  );
}

/** `#ffffff — Page background` */
function nameAfter(line: string, plain: string): Labelled | undefined {
  const name = /^\s*(?:#\w+|\w+\([^)]*\))\s*(?:[:—–(-]\s*)?([^,.;:()—–#]{1,40})(?:$|[,.;:()—–])/.exec(plain)?.[1];
  return name && isName(name, 4) && !hasValue(name) ? { label: cleanName(name), text: line } : undefined;
}
