import { splitList } from '../../values/css.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { isData, type Statement } from '../statement.js';
import { allMatches } from '../words/pattern.js';
import { colorOfChannels, readColor, withAlpha } from './colors.js';
import { nameOf } from './naming.js';
import { CLASS_GROUP, expandClass, MEANINGS } from './tailwind.js';

export interface Mention {
  name: string;
  /** False for a word that may just be a word. */
  required: boolean;
}

export interface Substituted {
  text: string;
  /** Where the values of tokens now stand in the text. */
  names: { start: number; end: number; name: string; defined: boolean; sets?: string }[];
  unresolved: boolean;
}

interface Found {
  value: string;
  definition?: Statement;
  /** The CSS property that a Tailwind class sets. */
  sets?: string;
}

type LookUp = (mention: Mention) => Found | undefined;

const LONGEST_RESULT = 4000;
const CLASS = String.raw`(?:(?:text|bg|border|divide|ring|outline|from|via|to|font|leading|tracking|rounded|shadow|max-w|h|[pm][xytrbl]?|gap|space|duration)-(?:[a-z\d]+[.-]){0,3}(?:[a-z\d]+|\[[^\]\s]{1,80}\])|[a-z]{3,8}-\d{2,3})`;
const MENTION = new RegExp(
  [
    String.raw`\{(?<path>[\p{L}_][^{}\s:,"']{0,120})\}`,
    String.raw`var\(\s*(?<variable>--[\p{L}\d_-]{1,120})\s*(?:,\s*(?<fallback>(?:[^()]|\((?:[^()]|\([^()]{0,80}\)){0,120}\)){0,300}))?\)`,
    String.raw`(?<![\w-])(?<word>${CLASS}|(?:--|\$)[a-z][\w-]{0,80}|[a-z][\w.-]{1,40}(?=\/\d{1,2}\b)|(?<=\x60)[a-z][\w.-]{1,40}(?=\x60))(?:\/(?<alpha>\d{1,2})\b(?!px))?(?![\w-])`,
    // Any other word in a list of classes.
    String.raw`(?<=\x60(?:[\w:/.[\]-]{1,60} ){0,12})(?<listed>[a-z][\w.-]{1,40})(?=(?: [\w:/.[\]-]{1,60}){0,12}\x60)`,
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
    const { path, variable, fallback, word, listed, alpha } = match.groups ?? {};
    const end = match.index + match[0].length;
    // "`rounded-lg` (12px)" says for itself what the name means.
    if (word && VALUE_FOLLOWS.test(written.slice(end, end + 16))) continue;
    const required = fallback === undefined && (!path || path.includes('.') || isData(statement));
    const all = word
      ? lookUpWord(word, lookUp)
      : listed
        ? compiled(listed, lookUp)
        : [lookUp({ name: path ?? variable ?? '', required })];
    for (const found of all) {
      const value = found?.value ?? (fallback && substitute({ ...statement, text: fallback }, theme, lookUp).text);
      if (!value || result.text.length + value.length > LONGEST_RESULT) {
        result.unresolved ||= !word && !listed;
        continue;
      }
      const color = word && (readColor(value) ?? (value.includes('%') ? colorOfChannels(value) : undefined));
      const [said] = MEANINGS.get(found?.sets ?? '') ?? [];
      result.text += (from === end ? ' ' : written.slice(from, match.index)) + (said ? `${said} ` : '');
      const start = result.text.length;
      result.text += color && alpha ? withAlpha(color, Number(alpha) / 100) : color || value;
      const name = found?.definition && !alpha ? nameOf(found.definition) : match[0].replace(/^var\(|[,)].*/g, '');
      const defined = Boolean(found?.definition) && !alpha;
      result.names.push({ start, end: result.text.length, name, defined, sets: found?.sets });
      from = end;
    }
  }
  result.text += written.slice(from);
  return result;
}

function lookUpWord(word: string, lookUp: LookUp): Found[] {
  let definition: Statement | undefined;
  const theme = (name: string): string | undefined => {
    const found = lookUp({ name, required: false });
    definition = found?.definition;
    return found?.value;
  };
  const own = lookUp({ name: word, required: false });
  const utility = expandClass(word, theme);
  if (own && own.definition?.column !== CLASS_GROUP) return [{ ...own, sets: utility?.sets }];
  const settings = compiled(word, lookUp);
  // The project's token names the value of a class. A step of Tailwind's own is known by the class.
  const token = definition?.label === '--spacing' || definition?.column === CLASS_GROUP ? undefined : definition;
  if (settings.length > 0)
    return settings.map((one) => ({ ...one, definition: one.sets === utility?.sets ? token : undefined }));
  return utility ? [{ ...utility, definition: token }] : [];
}

/** What the project's own Tailwind makes of a class. */
function compiled(name: string, lookUp: LookUp, order = 0): Found[] {
  const found = lookUp({ name: `${CLASS_GROUP} ${name} ${order}`, required: false });
  if (!found) return [];
  const pixels = found.value.startsWith('calc(') ? toPixels(found.value) : undefined;
  const value = pixels === undefined ? found.value : formatPixels(pixels);
  return [{ value, sets: found.definition?.column }, ...compiled(name, lookUp, order + 1)];
}

function pickScheme(text: string, theme: string | undefined): string {
  return text.replace(/light-dark\(((?:[^()]|\((?:[^()]|\([^()]{0,80}\)){0,120}\)){0,300})\)/g, (all, both: string) => {
    return splitList(both)[theme === 'dark' ? 1 : 0] ?? all;
  });
}
