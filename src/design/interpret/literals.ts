import { toBezier } from '../../values/easing.js';
import { toWeight } from '../../values/font.js';
import { toPixels } from '../../values/length.js';
import { parseShadow } from '../../values/shadow.js';
import { allMatches } from '../words/pattern.js';
import { readColor } from './colors.js';

type Kind =
  | 'color'
  | 'length'
  | 'number'
  | 'percent'
  | 'time'
  | 'easing'
  | 'shadow'
  | 'weight'
  | 'keyword'
  | 'family'
  | 'invalid';

/** A value, recognised by its form alone, and where it stands in a text. */
export interface Literal {
  kind: Kind;
  value: string;
  start: number;
  end: number;
  range?: [string, string];
  /** A bare number that shares the unit of a later one, as in `4 / 8 / 12px`. */
  sharedUnit?: string;
}

const NESTED = String.raw`\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]{0,80}\)){0,120}\)){0,200}\)){0,300}\)`;
const LITERAL = new RegExp(
  [
    String.raw`(?<![\w-])(?<call>rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color(?:-mix|(?!\(0x))|clamp|calc|min|max|cubic-bezier|steps|linear|var|url|blur|repeat|minmax|translate[XY]?|scale|rotate)(?!\([\d.]+\w* ?[→–])${NESTED}`,
    String.raw`(?<![\w&#])(?<hex>#[0-9a-z]{3,9})(?![\w]|-[a-z])`,
    '0x(?<argb>[0-9a-f]{8})\\b',
    String.raw`(?<![\w#§$]|\d\.|[a-z]-)(?<number>(?:(?<![\w%)])-)?(?:\d{1,6}(?:\.\d{1,17})?|\.\d{1,17}))(?:\s?(?<unit>px|r?em|pt|dp|sp|ms|%)|(?<glued>s|秒))?(?![a-wyz\d]|x[a-z]|\.\d)`,
    String.raw`(?<![\w-])(?<word>ease(?:-in-out|-in|-out)?|linear|white|black|transparent|normal|none|regular|medium|(?:semi|extra)[ -]?bold|bold)(?![\w-])`,
  ].join('|'),
  'gi',
);

const RANGE = /^\s*(?:[–—~〜-]|to|through|\.{2,3}|…)\s*$/;
const ARROW = /^\s*(?:→|->)\s*$/;
const TRACKING = /^(-|0\.[01]\d*em)/;
const LIST = /^[\s,/·|、→x×]*(?:->|or|and)?\s*$/;

export function scanLiterals(text: string): Literal[] {
  const literals = allMatches(text, LITERAL).flatMap((match) => {
    const read = readMatch(match[0], match.groups ?? {});
    return read
      ? [
          {
            kind: read.kind,
            value: read.value,
            range: read.range,
            start: match.index,
            end: match.index + match[0].length,
          },
        ]
      : [];
  });
  return markScales(relateNumbers(joinShadows(literals, text), text), text);
}

function readMatch(
  text: string,
  groups: Record<string, string | undefined>,
): Pick<Literal, 'kind' | 'value' | 'range'> | undefined {
  const { call, hex, argb, number, unit = groups.glued, word } = groups;
  const lower = text.toLowerCase().replace(/\s+/g, ' ');
  if (number) return readNumber(number, unit?.toLowerCase());
  if (word) {
    if (/^(ease|linear)/.test(lower)) return { kind: 'easing', value: lower };
    if (/^(white|black|transparent|normal|none)$/.test(lower)) return { kind: 'keyword', value: lower };
    return { kind: 'weight', value: String(toWeight(lower)) };
  }
  if (call && /^(clamp|calc|min|max)$/i.test(call)) {
    if (toPixels(lower, { viewportWidth: 1280 }) !== undefined) return { kind: 'length', value: lower };
    // What follows the screen's height may be anywhere between its two ends.
    const [, low, high] = /^clamp\(\s*([\d.]+(?:px|r?em)),.*,\s*([\d.]+(?:px|r?em))\s*\)$/.exec(lower) ?? [];
    return low && high ? { kind: 'length', value: high, range: [low, high] } : undefined;
  }
  if (call && /^(cubic-bezier|steps|linear)$/i.test(call)) {
    return { kind: lower.startsWith('cubic') && !toBezier(lower) ? 'invalid' : 'easing', value: lower };
  }
  if (call && !/^(rgb|hsl|hwb|ok|lab|lch|color)/i.test(call)) return undefined;

  const color = readColor(argb ? `#${argb.slice(2)}${argb.slice(0, 2).replace(/ff/i, '')}` : lower);
  if (color) return { kind: 'color', value: color };
  const isAttempt = hex ? /^#(?=.*\d)\w{5,}$/.test(hex) : /\d/.test(lower) && !/var\(|\.\.\.|\bx\b/.test(lower);
  return isAttempt ? { kind: 'invalid', value: text } : undefined;
}

function readNumber(digits: string, unit: string | undefined): Pick<Literal, 'kind' | 'value'> {
  const number = String(Number(digits));
  if (!unit) return { kind: 'number', value: number };
  if (unit === '%') return { kind: 'percent', value: `${number}%` };
  if (/^(m?s|秒)$/.test(unit)) return { kind: 'time', value: number + unit.replace('秒', 's') };
  // Android's units are CSS pixels.
  return { kind: 'length', value: number + unit.replace(/dp|sp/, 'px') };
}

/** Offsets next to a colour are one layer of a shadow, and layers between commas one shadow. */
function joinShadows(literals: Literal[], text: string): Literal[] {
  const joined: Literal[] = [];
  for (let index = 0; index < literals.length; index++) {
    const literal = literals[index] as Literal;
    const count = layerLength(literals.slice(index, index + 5), text);
    if (count === 0) {
      joined.push(literal);
      continue;
    }
    const parts = literals.slice(index, index + count);
    const start =
      literal.start - (/inset\s+$/.exec(text.slice(Math.max(0, literal.start - 8), literal.start))?.[0].length ?? 0);
    const partsEnd = parts.at(-1)?.end ?? 0;
    const end = partsEnd + (/^\s+inset/.exec(text.slice(partsEnd, partsEnd + 8))?.[0].length ?? 0);
    const inset = start < literal.start || end > partsEnd ? 'inset ' : '';
    const layer = inset + parts.map(({ value }) => value).join(' ');
    const last = joined.at(-1);
    if (last?.kind === 'shadow' && /^,\s*$/.test(text.slice(last.end, start))) {
      Object.assign(last, { value: `${last.value}, ${layer}`, end });
    } else if (parseShadow(layer)) joined.push({ kind: 'shadow', value: layer, start, end });
    index += count - 1;
  }
  return joined;
}

function layerLength(next: Literal[], text: string): number {
  let shape = '';
  for (const [index, { kind, value, start }] of next.entries()) {
    if (index > 0 && !/^\s{1,3}$/.test(text.slice(next[index - 1]?.end, start))) break;
    const isColor = kind === 'color' || (kind === 'keyword' && !/^no/.test(value));
    shape += isColor ? 'c' : kind === 'length' || value === '0' ? 'l' : '?';
  }
  return /^(l{2,4}c|cl{3,4})/.exec(shape)?.[0].length ?? 0;
}

/** Four or more rising numbers, such as `4, 8, 16, 24`, are pixels even where no unit is given. */
function markScales(literals: Literal[], text: string): Literal[] {
  const runs: Literal[][] = [];
  for (const literal of literals.filter(
    ({ kind, value, sharedUnit }) => kind === 'number' && !sharedUnit && !value.includes('.'),
  )) {
    const last = runs.at(-1)?.at(-1);
    if (last && Number(literal.value) > Number(last.value) && LIST.test(text.slice(last.end, literal.start)))
      runs.at(-1)?.push(literal);
    else runs.push([literal]);
  }
  for (const run of runs) {
    const isScale = run.length >= 4 && Number(run[0]?.value) <= 16 && Number(run.at(-1)?.value) >= 16;
    if (isScale) for (const literal of run) literal.sharedUnit = 'px';
  }
  return literals;
}

/** Marks ranges, and gives the unit at the end of a list to the numbers before it. */
function relateNumbers(literals: Literal[], text: string): Literal[] {
  for (let index = literals.length - 2; index >= 0; index--) {
    const [one, next] = [literals[index] as Literal, literals[index + 1] as Literal];
    const between = text.slice(one.end, next.start);
    const isPair = ARROW.test(between) && text.match(/→|->/g)?.length === 1;
    const isRange =
      (RANGE.test(between) || (isPair && next.kind === 'length')) &&
      Number.isFinite(Number.parseFloat(one.value) + Number.parseFloat(next.value));
    const unit = next.sharedUnit ?? /^-?[\d.]+([a-z]+)$/.exec(next.value)?.[1];
    if (one.kind === 'number' && unit && isRange && !next.sharedUnit)
      Object.assign(one, { kind: next.kind, value: one.value + unit });
    else if (one.kind === 'number' && unit && !TRACKING.test(next.value) && (isRange || LIST.test(between)))
      one.sharedUnit = unit;
    if (isRange && one.kind === next.kind) {
      one.range = [one.value, next.value];
      next.range ??= one.range;
    }
  }
  return literals;
}
