import type { State, Stated } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import { isData, unmarked, type Warning } from '../statement.js';
import { type Cue, isWeak } from '../words/cues.js';
import { stateOf, subjectOf, themeOf } from '../words/names.js';
import { type Context, contextOf } from './context.js';
import type { Literal } from './literals.js';
import { type Neighbours, neighboursOf } from './neighbours.js';
import { asCss, type Property, propertyBy } from './property.js';
import type { Resolved } from './references.js';
import { type Stance, stancesOf } from './stance.js';
import { valuesIn } from './values.js';

/** One value, with what it is for and what the design thinks of it. */
export interface Fact {
  property: Property;
  stated: Stated;
  stance: Stance;
  state?: State;
  /** The property is named beside the value, not inferred from its section. */
  explicit: boolean;
  /** It is the value that the statement's label names: the first one, or that one's twin in another theme. */
  leads: boolean;
  /** It stands for a token that is defined elsewhere. */
  isReference: boolean;
  /** The text since the value before it. */
  before: string;
  statement: Resolved;
}

export function readFacts(statement: Resolved, warnings: Warning[]): Fact[] {
  if (isData(statement) && statement.unresolved && !statement.text.includes(',')) return [];
  const context = contextOf(statement);
  const plain = unmarked(statement.text);
  const literals = valuesIn(statement, context).map((literal) => withUnit(literal, statement, context));
  const neighbours = literals.length > 0 ? neighboursOf(literals, plain) : [];
  const stances = literals.length > 0 ? stancesOf(literals, plain, statement) : [];
  const facts: Fact[] = [];

  literals.forEach((literal, index) => {
    const before = plain.slice(literals[index - 1]?.end ?? 0, literal.start);
    const after = plain.slice(literal.end, literals[index + 1]?.start);
    const previous = facts.at(-1);
    const stance = stances[index] as Stance;
    const use =
      useOf(literal, neighbours[index] as Neighbours, context, before, previous) ??
      pureBlackOrWhite(literal, before, stance);
    if (!use || repeats(literal, before, previous)) return;

    const reference = statement.names.find(({ start, end }) => start <= literal.start && end >= literal.end);
    const css = (value: string): string => asCss({ kind: literal.kind, value }, use.property);
    const theme = statement.theme ?? (context.outer.includes('components') ? undefined : inlineTheme(before, after));
    const line = statement.source.line + (isData(statement) ? 0 : plain.slice(0, literal.start).split('\n').length - 1);
    const isDescription =
      /[.。]\s/.test(plain.slice(facts.length > 0 ? 0 : literal.start, literal.start)) && !use.explicit;
    facts.push({
      ...use,
      stated: {
        value: css(literal.value),
        ...(reference && { name: reference.name }),
        ...(literal.range && { range: [css(literal.range[0]), css(literal.range[1])] }),
        ...(theme && { theme }),
        certain: statement.origin !== 'prose' && statement.mark !== 'guessed' && !isDescription,
        source: { ...statement.source, line },
      },
      // "Never pure black" names no exact colour.
      stance: stance.is === 'banned' && literal.kind === 'keyword' ? { ...stance, firm: false } : stance,
      state:
        inlineState(before, after) ?? (/^[\s,]*$/.test(before) || !/[;.)]/.test(before) ? previous?.state : undefined),
      leads: !facts.some((fact) => fact.stated.theme === theme && fact.stance.is === 'allowed'),
      isReference: reference?.defined ?? false,
      before,
      statement,
    });
  });
  warnings.push(...complaints(statement, literals, facts, context));
  return facts;
}

type Use = Pick<Fact, 'property' | 'explicit'>;

function useOf(
  literal: Literal,
  { tight, loose }: Neighbours,
  context: Context,
  before: string,
  previous?: Fact,
): Use | undefined {
  const { kind, value } = literal;
  const { own, outer, setting } = context;
  if (kind === 'family') return { property: 'font-family', explicit: true };
  if (kind === 'shadow') return { property: 'box-shadow', explicit: true };
  if (kind === 'easing') {
    const isMeant = setting.isMotion || value.includes('(') || value.includes('-') || previous?.property === 'duration';
    return isMeant ? { property: 'easing', explicit: true } : undefined;
  }
  if (isLineHeightAfterSlash(literal, before, previous)) return { property: 'line-height', explicit: true };

  const by = (cues: Cue[], isBare = setting.isBare): Property | undefined =>
    cues.map((cue) => propertyBy(cue, literal, { ...setting, isBare })).find(Boolean);
  const named =
    by(tight, setting.isBare || tight.some((cue) => !isWeak(cue))) ??
    by(own.filter((cue) => !isWeak(cue) || kind !== 'length'));
  if (named) return { property: named, explicit: true };
  if (kind === 'keyword' || (kind === 'percent' && !setting.isBare)) return undefined;
  if (kind === 'weight')
    return setting.isType && /^[\s,/(]*$/.test(before) && (previous || setting.isBare)
      ? { property: 'font-weight', explicit: true }
      : undefined;

  const near =
    by(loose, setting.isBare && loose.length === 0) ?? (kind === 'color' ? undefined : by(ownOrTitle(context)));
  const property = near ?? (kind === 'color' ? 'palette' : by(outer));
  return property && { property, explicit: kind !== 'color' && near !== undefined && loose.length === 0 };
}

/** Under "Line height", the label "Body" only says whose line height it is. */
function ownOrTitle({ own, title }: Context): Cue[] {
  const strong = title.filter((cue) => !isWeak(cue));
  return strong.length === 1 &&
    !own.includes('size') &&
    !own.includes('font') &&
    !title.includes('typography') &&
    own.length > 0
    ? [...strong, ...own]
    : own;
}

/** `18px / 1.6`, `16/24` */
function isLineHeightAfterSlash({ kind, value }: Literal, before: string, previous: Fact | undefined): boolean {
  if (
    previous?.property !== 'font-size' ||
    !/^\s*\/\s*$/.test(before) ||
    (/^\s*\/\s*$/.test(previous.before) && kind !== 'number')
  )
    return false;
  const isScale =
    /[\d.]+\w*\s*\/\s*\d\d\w*\s*\/\s*\d\d(?!\d)/.test(previous.statement.text) ||
    previous.statement.text.split('/').length > 4;
  const ratio = (toPixels(kind === 'number' ? `${value}px` : value) ?? 0) / (toPixels(previous.stated.value) ?? 1);
  if (kind === 'number' && Number(value) >= 0.7 && Number(value) <= 3) return true;
  return (
    !isScale &&
    ratio > 1 &&
    ratio <= 2 &&
    !/size|scale/i.test(`${previous.statement.label} ${previous.statement.column}`.replace(/size.*line/i, ''))
  );
}

/** A bare number takes the unit of its list or of its column, unless it looks like a weight or a line height. */
function withUnit(literal: Literal, { column = '', label }: Resolved, { setting }: Context): Literal {
  const unit = literal.sharedUnit ?? /(?:^|[\s(])(px|r?em|ms)\)?$/i.exec(column || label)?.[1]?.toLowerCase();
  const number = Number(literal.value);
  if (literal.kind !== 'number' || !unit) return literal;
  if (
    setting.isType &&
    ((number >= 100 && number % 50 === 0) || (unit === 'px' && number > 0 && number < 3 && literal.sharedUnit))
  )
    return literal;
  const range = literal.range?.map((end) => end + unit) as Literal['range'];
  return { ...literal, kind: /s$/.test(unit) ? 'time' : 'length', value: literal.value + unit, range };
}

/** `56px (3.5rem)` states one size. */
function repeats({ kind, value }: Literal, before: string, previous: Fact | undefined): boolean {
  if (
    kind !== 'length' ||
    !previous ||
    !/^\s*[(/=]\s*$/.test(before) ||
    value.slice(-2) === previous.stated.value.slice(-2)
  )
    return false;
  return (
    Math.abs((toPixels(value) ?? 0) - (toPixels(previous.stated.value) ?? -1)) < 0.2 &&
    previous.property !== 'letter-spacing'
  );
}

function pureBlackOrWhite({ value }: Literal, before: string, stance: Stance): Use | undefined {
  const isBanned = stance.is === 'banned' && /^(black|white)$/.test(value) && /\b(pure|true)\s$/i.test(before);
  return isBanned ? { property: 'palette', explicit: false } : undefined;
}

/** `#556b2f (hover #445522)`, `#445522 on hover` */
function inlineState(before: string, after: string): State | undefined {
  const leading = before.split(/[,;(.]/).at(-1) ?? '';
  const trailing = /^[\s)]*(?:\w+\s)?(?:(?:on|when)\s+\w+|\(\w+( state)?\))/.exec(after)?.[0] ?? '';
  return (leading.length <= 30 ? stateOf(leading) : undefined) ?? stateOf(trailing);
}

/** `dark: #111`, `#111 (dark mode)` */
function inlineTheme(before: string, after: string): string | undefined {
  const leading = /(?:^|[,;(/.。·|])\s*([^,;(/.。·|:]{1,16})(?::|(?<=mode|theme))\s*$/.exec(before)?.[1];
  const trailing = /^\s*(?:\(([^()]{1,16})\)|in ((?:dark|light) (?:mode|theme)))/.exec(after);
  const name = leading ?? trailing?.[1] ?? trailing?.[2];
  return name && themeOf(name);
}

function complaints(
  statement: Resolved,
  literals: Literal[],
  facts: Fact[],
  { own, outer, isColor }: Context,
): Warning[] {
  const { text, label, path, origin, source } = statement;
  const invalid = literals.find(({ kind, value }) => kind === 'invalid' && (isColor || !value.startsWith('#')));
  if (invalid && origin !== 'prose') return [{ message: `"${invalid.value}" is not a valid value.`, source }];

  const isTokenKey = /^(colors|rounded|spacing)$/i.test(path[0] ?? '') || /^--(color|radius|spacing)-/.test(label);
  const isPropertyKey =
    !subjectOf(label) &&
    own.some((cue) => /^(fontSize|family|weight|lineHeight|tracking|background|radius|padding)$/.test(cue));
  const isTyped =
    origin === 'token-file' &&
    /^(color|dimension|duration|fontWeight|shadow|cubicBezier)$/.test(statement.column ?? '');
  const isExpected =
    isData(statement) && origin !== 'code' && (isTokenKey || isTyped || (isPropertyKey && outer.length > 0));
  const isRead =
    facts.length > 0 ||
    statement.unresolved ||
    (literals.length > 0 && !isColor) ||
    /^(none|auto|inherit|currentcolor)$/i.test(text);
  if (!isExpected || isRead) return [];
  return [
    {
      message: text ? `The value of "${label}" can't be read: ${text.slice(0, 80)}` : `"${label}" has no value.`,
      source,
    },
  ];
}
