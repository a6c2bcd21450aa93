import { splitList } from '../../values/css.js';
import { isData, type Statement } from '../statement.js';
import { allMatches } from '../words/pattern.js';
import { colorOfChannels, readColor, withAlpha } from './colors.js';
import { nameOf } from './naming.js';
import { expandClass } from './tailwind.js';

export interface Mention {
  name: string;
  /** False for a word that may just be a word. */
  required: boolean;
}

export interface Substituted {
  text: string;
  /** Where the values of tokens now stand in the text. */
  names: { start: number; end: number; name: string; defined: boolean }[];
  unresolved: boolean;
}

interface Found {
  value: string;
  definition?: Statement;
  /** What a Tailwind class sets. */
  property?: string;
}

type LookUp = (mention: Mention) => Found | undefined;

const LONGEST_RESULT = 4000;
const CLASS = String.raw`(?:(?:text|bg|border|divide|ring|outline|from|via|to|font|leading|tracking|rounded|shadow|max-w|[pm][xytrbl]?|gap|space|duration)-(?:[a-z\d]+[.-]){0,3}(?:[a-z\d]+|\[[^\]\s]{1,80}\])|[a-z]{3,8}-\d{2,3})`;
const MENTION = new RegExp(
  [
    String.raw`\{(?<path>[\p{L}_][^{}\s:,"']{0,120})\}`,
    String.raw`var\(\s*(?<variable>--[\p{L}\d_-]{1,120})\s*(?:,\s*(?<fallback>(?:[^()]|\((?:[^()]|\([^()]{0,80}\)){0,120}\)){0,300}))?\)`,
    String.raw`(?<![\w-])(?<word>${CLASS}|(?:--|\$)[a-z][\w-]{0,80}|[a-z][\w.-]{1,40}(?=\/\d{1,2}\b)|(?<=\x60)[a-z][\w.-]{1,40}(?=\x60))(?:\/(?<alpha>\d{1,2})\b(?!px))?(?![\w-])`,
  ].join('|'),
  'gu',
);
const VALUE_FOLLOWS = /^[`*]*\s*(?:[(:=—–]\s*)?`?(?:#[0-9a-f]{3}|\d|(?:rgba?|hsla?|oklch)\()/i;

/** Puts values in place of the names in a statement's text. */
export function substitute(statement: Statement, theme: string | undefined, lookUp: LookUp): Substituted {
  const written = pickScheme(statement.text, theme);
  const result: Substituted = { text: '', names: [], unresolved: false };
  let from = 0;
  for (const match of allMatches(written, MENTION)) {
    const { path, variable, fallback, word, alpha } = match.groups ?? {};
    const end = match.index + match[0].length;
    // "`rounded-lg` (12px)" says for itself what the name means.
    if (word && VALUE_FOLLOWS.test(written.slice(end, end + 16))) continue;
    const found: Found | undefined = word
      ? lookUpWord(word, lookUp)
      : lookUp({
          name: path ?? variable ?? '',
          required: fallback === undefined && (!path || path.includes('.') || isData(statement)),
        });
    const value = found?.value ?? (fallback && substitute({ ...statement, text: fallback }, theme, lookUp).text);
    if (!value || result.text.length + value.length > LONGEST_RESULT) {
      result.unresolved ||= !word;
      continue;
    }
    const color = word && (readColor(value) ?? (value.includes('%') ? colorOfChannels(value) : undefined));
    result.text += written.slice(from, match.index) + (found?.property ? `${found.property} ` : '');
    const start = result.text.length;
    result.text += color && alpha ? withAlpha(color, Number(alpha) / 100) : color || value;
    const name = found?.definition && !alpha ? nameOf(found.definition) : match[0].replace(/^var\(|[,)].*/g, '');
    result.names.push({ start, end: result.text.length, name, defined: Boolean(found?.definition) && !alpha });
    from = end;
  }
  result.text += written.slice(from);
  return result;
}

function lookUpWord(word: string, lookUp: LookUp): Found | undefined {
  let definition: Statement | undefined;
  const theme = (name: string): string | undefined => {
    const found = lookUp({ name, required: false });
    definition = found?.definition;
    return found?.value;
  };
  const own = lookUp({ name: word, required: false });
  const utility = expandClass(word, theme);
  if (own) return { ...own, property: utility?.property };
  return utility && { ...utility, definition };
}

function pickScheme(text: string, theme: string | undefined): string {
  return text.replace(/light-dark\(((?:[^()]|\((?:[^()]|\([^()]{0,80}\)){0,120}\)){0,300})\)/g, (all, both: string) => {
    return splitList(both)[theme === 'dark' ? 1 : 0] ?? all;
  });
}
