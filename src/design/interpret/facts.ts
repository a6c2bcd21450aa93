import type { State } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import { isData, unmarked, type Warning } from '../statement.js';
import { stateOf, themeOf } from '../words/names.js';
import { complaintAbout } from './complaints.js';
import { type Context, contextOf } from './context.js';
import type { Fact, Use } from './fact.js';
import type { Literal } from './literals.js';
import { type Neighbours, neighboursOf } from './neighbours.js';
import { asCss } from './property.js';
import type { Resolved } from './references.js';
import { type Stance, stancesOf } from './stance.js';
import { useOf } from './use.js';
import { valuesIn } from './values.js';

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
      useOf(
        literal,
        neighbours[index] as Neighbours,
        context,
        { before, after: plain.slice(literal.end, literal.end + 8) },
        previous,
      ) ?? pureBlackOrWhite(literal, before, stance);
    if (!use || repeats(literal, before, previous)) return;

    const reference = statement.names.find(({ start, end }) => start <= literal.start && end >= literal.end);
    const css = (value: string): string => asCss({ kind: literal.kind, value }, use.property);
    const theme = statement.theme ?? (context.outer.includes('components') ? undefined : inlineTheme(before, after));
    const line = statement.source.line + (isData(statement) ? 0 : plain.slice(0, literal.start).split('\n').length - 1);
    const isDescription =
      /[.。]\s/.test(plain.slice(facts.length > 0 ? 0 : literal.start, literal.start)) && !use.explicit;
    facts.push({
      property: use.property,
      explicit: use.explicit,
      stated: {
        value: css(literal.value),
        ...(reference && { name: reference.name }),
        ...(literal.range && { range: [css(literal.range[0]), css(literal.range[1])] }),
        ...(theme && { theme }),
        certain: statement.origin !== 'prose' && statement.mark !== 'guessed' && !isDescription,
        source: { file: statement.source.file, line },
      },
      // "Never pure black" names no exact colour.
      stance: stance.is === 'banned' && literal.kind === 'keyword' ? { ...stance, firm: false } : stance,
      state: inlineState(before, after) ?? (/[;.)]/.test(before) ? undefined : previous?.state),
      leads: !facts.some((fact) => fact.stated.theme === theme && fact.stance.is === 'allowed'),
      isReference: reference?.defined ?? false,
      before,
      statement,
    });
  });
  const complaint = complaintAbout(statement, context, literals, facts.length > 0);
  if (complaint) warnings.push(complaint);
  return facts;
}

/** A bare number takes the unit of its list or of its column, unless it looks like a weight or a line height. */
function withUnit(literal: Literal, { column, label }: Resolved, { setting }: Context): Literal {
  if (literal.kind !== 'number') return literal;
  const unit = literal.sharedUnit ?? /(?:^|[\s(])(px|r?em|ms)\)?$/i.exec(column || label)?.[1]?.toLowerCase();
  const number = Number(literal.value);
  const isWeight = number >= 100 && number % 50 === 0;
  const isLineHeight = literal.sharedUnit === 'px' && number > 0 && number < 3;
  if (!unit || (setting.isType && (isWeight || isLineHeight))) return literal;
  const range = literal.range?.map((end) => end + unit) as Literal['range'];
  return { ...literal, kind: unit.endsWith('s') ? 'time' : 'length', value: literal.value + unit, range };
}

/** `56px (3.5rem)` states one size. */
function repeats({ kind, value }: Literal, before: string, previous: Fact | undefined): boolean {
  if (kind !== 'length' || !previous || previous.property === 'letter-spacing') return false;
  const isConverted = /^\s*[(/=]\s*$/.test(before) && value.slice(-2) !== previous.stated.value.slice(-2);
  return isConverted && Math.abs((toPixels(value) ?? 0) - (toPixels(previous.stated.value) ?? -1)) < 0.2;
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
