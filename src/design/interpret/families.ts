import { parseFamilies } from '../../values/font.js';
import { unmarked } from '../statement.js';
import { withoutProperties } from '../words/cues.js';
import {
  CJK_FAMILY,
  FALLBACK,
  FAMILY_CLASS,
  GENERIC_FAMILY,
  isKnownFamily,
  LIKELY_FAMILY,
  NOT_A_FAMILY,
  OPENTYPE_FEATURE,
  SYSTEM_STACK,
} from '../words/fonts.js';
import { textRoleOf } from '../words/names.js';
import { allMatches } from '../words/pattern.js';
import type { Literal } from './literals.js';

/** How sure the names around a text are that it holds a family: a "Font" column, a typography section, or neither. */
export type Expectation = 'named' | 'likely' | 'none';

const NAME = String.raw`"[^"\n]{2,40}"|'[^'\n]{2,40}'|-?[A-Za-z][\w-]{0,30}(?: [A-Z\d][\w-]{0,20}){0,4}|[\u3040-\u9fff\uac00-\ud7af]{2,12}(?: [A-Z]\w{0,8}){0,2}`;
const STACK = new RegExp(String.raw`(?<![\w-])(?:${NAME})(?:\s{0,3},\s{0,8}(?:${NAME})){1,24}`, 'g');
const CANDIDATE =
  /(?<=`|\*\*|"|(?<!\w)')(?<marked>\p{L}[\p{L}\d +-]{1,38})(?=`|\*\*|"|')|(?<![\p{Script=Latin}\d#-])(?:system-ui|\p{Lu}[\p{Script=Latin}\d+]{0,30}(?:-\p{Lu}\w{0,20}){0,2}(?: (?:\p{Lu}[\p{Script=Latin}\d+]{0,20}|1[cp]\b|2P\b|\d(?![\da-z%]|\.\d|\s(?:px|r?em|pt)\b))){0,4})/gu;

const INTRODUCES = /\b(in|uses?|utili[sz]es|runs|is|with|and)\s+$/i;
const CALLS_FONT = /\b(font|typeface|face|family) is\s+$/i;
const WEIGHTS = /^\s+\(?[1-9]00\s?[/,–-]\s?[1-9]00/;

function formatStack(families: string[]): string {
  return families
    .map((name) => (/^-?\p{L}[\p{L}\d-]*( \p{L}[\p{L}\d-]*)*$/u.test(name) ? name : JSON.stringify(name)))
    .join(', ');
}

/** The value of a key that is known to hold a font stack. */
export function readStack(text: string): string | undefined {
  const stack = text.replace(/var\([^)]*\),?|\s\(.*/g, '').trim();
  const families = parseFamilies(stack).flatMap((family) =>
    family.split(',').map((name) => name.replace(/["']/g, '').trim()),
  );
  return /^["']?[\p{L}_-]/u.test(stack) && !/[(){}]/.test(stack) ? formatStack(families.filter(Boolean)) : undefined;
}

/** The font families that a sentence or a cell names. */
export function scanFamilies(text: string, expectation: Expectation): Literal[] {
  const plain = unmarked(text);
  const stacks = plain.includes(',') ? allMatches(plain, STACK).flatMap(toStack) : [];
  const names = allMatches(text, CANDIDATE)
    .filter(({ index }) => !stacks.some(({ start, end }) => index >= start && index < end))
    .flatMap((match) => toName(match, plain, expectation));

  const native = allMatches(plain, CJK_FAMILY)
    .map(({ 0: value, index }): Literal => ({ kind: 'family', value, start: index, end: index + value.length }))
    .filter((name) => !stacks.some(({ start, end }) => name.start >= start && name.start < end));

  const system = allMatches(expectation === 'none' || stacks.length > 0 ? '' : plain, SYSTEM_STACK).map(
    ({ 0: words, index }): Literal => ({
      kind: 'family',
      value: /mono|等[宽幅]/i.test(words) ? 'ui-monospace' : 'system-ui',
      start: index,
      end: index + words.length,
    }),
  );

  const families: Literal[] = [];
  for (const family of [...stacks, ...names, ...native, ...system].sort((a, b) => a.start - b.start)) {
    const last = families.at(-1);
    const between = plain.slice(last?.end, family.start);
    const isFallback =
      last &&
      ((FALLBACK.test(between) && between.length < 30) || (last.value.includes(',') && /^\s*,\s*$/.test(between)));
    if (isFallback) Object.assign(last, { value: `${last.value}, ${family.value}`, end: family.end });
    else families.push(family);
  }
  return families;
}

function toStack({ 0: text, index }: RegExpExecArray): Literal[] {
  const written = text.split(',').map((name) => name.trim());
  const names = written.map((name) => name.replace(/["']/g, ''));
  const isSure = (name: string): boolean => GENERIC_FAMILY.test(name) || isKnownFamily(name);
  const first = written.findIndex(
    (name) => isSure(name) || /^["']/.test(name) || (trimmed(name) === name && /^[A-Z]|-/.test(name)),
  );
  const last = names.findLastIndex((name, at) => isSure(name) || /^["']/.test(written[at] ?? ''));
  const isStack = names.some((name) => GENERIC_FAMILY.test(name)) || (/["']/.test(text) && names.some(isSure));
  if (!isStack || first < 0 || last <= first) return [];
  const start = index + text.indexOf(written[first] ?? '');
  return [{ kind: 'family', value: formatStack(names.slice(first, last + 1)), start, end: index + text.length }];
}

function toName(match: RegExpExecArray, plain: string, expectation: Expectation): Literal[] {
  const isQuoted = expectation === 'named' && match.groups?.marked !== undefined && /^The \p{Lu}/u.test(match[0]);
  const name = isQuoted ? match[0] : trimmed(match[0]);
  if (name.length < 3 || OPENTYPE_FEATURE.test(name) || FAMILY_CLASS.test(name) || !withoutProperties(name)) return [];
  if (/^\s\d\d\s?\/\s?\d\d\b/.test(plain.slice(match.index + match[0].length)) && !isKnownFamily(name)) return [];
  const start = match.index + match[0].indexOf(name);
  const [before, after] = [
    plain.slice(Math.max(0, start - 40), start),
    plain.slice(start + name.length, start + name.length + 40),
  ];
  const isMarked = match.groups?.marked !== undefined && name === match[0].trim();

  const isKnown = isKnownFamily(name) || name === 'system-ui' || (expectation !== 'none' && LIKELY_FAMILY.test(name));
  const isCalledFont =
    /^["'\s]*(variable |custom )?(font|typeface|family)\b/.test(after) && (isMarked || /\w\s+$/.test(before));
  // In `gives a "Nordic" calm`, the quoted word describes the one after it.
  const isEpithet = /\b(an?|this|that)\s+["']$/i.test(before) && /^["']\s+\p{Ll}/u.test(after);
  if (isEpithet && !isKnown && !isCalledFont) return [];
  const startsValue = /(^[\s"'([]*|(fallbacks?:?|=)[\s"']*|^[^,]*\s(or|\/|\+)[\s"']+)$/i.test(before);
  const endsValue =
    /^["'\s]*($|[,;.(/+—–→、。·-]|\d|(or|for|para|pour|für|для|with|variable|regular|medium|semi|bold|light|weight)\b)/i.test(
      after,
    ) && !/^-\w/.test(after);
  const isProper = /^\p{Lu}/u.test(name) && /\p{Ll}/u.test(name);
  const isIntroduced =
    (isProper && (isMarked ? INTRODUCES : CALLS_FONT).test(before)) ||
    (isProper && startsValue && WEIGHTS.test(after) && !textRoleOf(name)) ||
    (isMarked && startsValue && FALLBACK.test(after));
  const isSetIn = isProper && (/\bset in\s+$/.test(before) || (/\bin\s+$/.test(before) && /^\s+at \d+px/.test(after)));
  const isFamily = {
    none: isSetIn || (isKnown && (name.includes(' ') || isMarked || /font|typeface|\dpx|weight/i.test(before + after))),
    likely:
      isSetIn ||
      isKnown ||
      isIntroduced ||
      (isCalledFont && (isProper || isMarked)) ||
      (startsValue && endsValue && isProper && (isMarked || /^\W*$/.test(after))),
    named: isKnown || (startsValue && (isMarked || endsValue)) || (isMarked && isProper),
  }[expectation];
  return isFamily ? [{ kind: 'family', value: formatStack([name]), start, end: start + name.length }] : [];
}

/** `Use Inter Bold` gives `Inter`. */
function trimmed(words: string): string {
  const name = words.split(NOT_A_FAMILY).find((part) => /\p{L}/u.test(part)) ?? '';
  return name.replace(/\s[1-9]00\b.*/, '').trim();
}
