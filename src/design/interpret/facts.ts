import type { State } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import { isData, unmarked, type Warning } from '../statement.js';
import { stateOf, themeOf } from '../words/names.js';
import { slug } from '../words/pattern.js';
import { clauseAround, masked, quoteOf } from './clauses.js';
import { complaintAbout } from './complaints.js';
import { mediumOf, widthsOf } from './conditions.js';
import { type Context, contextOf } from './context.js';
import { declaredValues } from './declared.js';
import type { Fact, Use } from './fact.js';
import type { Literal } from './literals.js';
import { type Neighbours, neighboursOf } from './neighbours.js';
import { asCss } from './property.js';
import type { Resolved } from './references.js';
import { type Stance, stancesOf } from './stance.js';
import { MEANINGS } from './tailwind.js';
import { useOf } from './use.js';
import { valuesIn } from './values.js';

const HEDGE = /(?:[~≈]|\b(?:about|around|approx\w*|roughly|typically|usually|often))\W*¤/i;
/** The state of `hover:bg-muted` is that class's alone. */
const VARIANT = /[a-z]:[a-z-]+ $/;
const COUNTED = /(?<![a-z])(columns?|cols?|rows?|count|ratio|z-index)$/;

export function readFacts(statement: Resolved, warnings: Warning[]): Fact[] {
  if (isData(statement) && statement.unresolved && !statement.text.includes(',')) return [];
  const context = contextOf(statement);
  const plain = unmarked(statement.text);
  const { declared } = statement;
  const literals = declared
    ? declaredValues(statement.text, declared.property)
    : valuesIn(statement, context).map((literal) => withUnit(literal, statement, context));
  const neighbours = literals.length > 0 ? neighboursOf(literals, plain) : [];
  const withMarks = literals.length > 0 ? masked(plain, literals) : '';
  const stances = literals.length > 0 ? stancesOf(literals, plain, withMarks, statement) : [];
  const facts: Fact[] = [];

  literals.forEach((literal, index) => {
    const before = plain.slice(literals[index - 1]?.end ?? 0, literal.start);
    const after = plain.slice(literal.end, literals[index + 1]?.start);
    const previous = facts.at(-1);
    const stance = stances[index] as Stance;
    const inferred =
      useOf(
        literal,
        neighbours[index] as Neighbours,
        context,
        { before, after: plain.slice(literal.end, literal.end + 24) },
        previous,
      ) ?? pureBlackOrWhite(literal, before, stance);
    const reference = statement.names.find(({ start, end }) => start <= literal.start && end >= literal.end);
    const [, ofClass] = (literal.kind === 'length' && MEANINGS.get(reference?.sets ?? '')) || [];
    const known = declared?.property ?? ofClass;
    const use = known ? { property: known, explicit: true } : inferred;
    const clause = isData(statement) ? '' : clauseAround(literal, withMarks);
    if (
      !use ||
      repeats(literal, before, previous) ||
      isCount(literal, statement) ||
      isScreenWidth(literal, before, use)
    )
      return;

    const css = (value: string): string => asCss({ kind: literal.kind, value }, use.property);
    const range = literal.range ?? boundOf(literal, before, use);
    const widths =
      use.property === 'breakpoint' || literal.kind === 'color'
        ? undefined
        : widthsOf(statement, besideOf(literal, plain, clause));
    // Points are 4/3 of a pixel in CSS, and one pixel in Apple's and Figma's terms.
    const isVague = css(literal.value).endsWith('pt') || (literal.kind !== 'color' && HEDGE.test(clause));
    const theme = statement.theme ?? (context.outer.includes('components') ? undefined : inlineTheme(before, after));
    const line = statement.source.line + (isData(statement) ? 0 : plain.slice(0, literal.start).split('\n').length - 1);
    const isDescription =
      /[.。]\s/.test(plain.slice(facts.length > 0 ? 0 : literal.start, literal.start)) && !use.explicit;
    facts.push({
      property: use.property,
      explicit: use.explicit,
      sets: reference?.sets,
      stated: {
        value: css(literal.value),
        ...(reference && { name: reference.name }),
        ...(range && { range: [css(range[0]), css(range[1])] }),
        ...(widths && { widths }),
        ...(theme && { theme }),
        certain: statement.origin !== 'prose' && statement.mark !== 'guessed' && !isDescription && !isVague,
        source: { file: statement.source.file, line },
        quote: quoteOf(statement, literal.start),
      },
      // "Never pure black" names no exact colour.
      stance: stance.is === 'banned' && literal.kind === 'keyword' ? { ...stance, firm: false } : stance,
      state:
        inlineState(before, after) ??
        sentenceState(withMarks, literal) ??
        (/[;.)]/.test(before) || VARIANT.test(previous?.before ?? '') ? undefined : previous?.state),
      leads: !facts.some((fact) => fact.stated.theme === theme && fact.stance.is === 'allowed'),
      isReference: reference?.defined ?? false,
      before,
      clause,
      medium: mediumOf(statement, clause),
      statement,
    });
  });
  const complaint = complaintAbout(statement, context, literals, facts.length > 0);
  if (complaint) warnings.push(complaint);
  return facts;
}

/** A bare number takes the unit of its list or of its column, unless it looks like a weight or a line height. */
function withUnit(literal: Literal, { column, label }: Resolved, { topic }: Context): Literal {
  if (literal.kind !== 'number') return literal;
  const unit = literal.sharedUnit ?? /(?:^|[\s(])(px|r?em|ms)\)?$/i.exec(column || label)?.[1]?.toLowerCase();
  const number = Number(literal.value);
  const isWeight = number >= 100 && number % 50 === 0;
  const isLineHeight = literal.sharedUnit === 'px' && number > 0 && number < 3;
  if (!unit || (topic.isType && (isWeight || isLineHeight))) return literal;
  const range = literal.range?.map((end) => end + unit) as Literal['range'];
  return { ...literal, kind: unit.endsWith('s') ? 'time' : 'length', value: literal.value + unit, range };
}

/** `grid-columns: 12` is no length. */
function isCount({ kind }: Literal, { label }: Resolved): boolean {
  return kind === 'number' && COUNTED.test(slug(label));
}

/** The second length of "32px below 768px" is a condition. */
function isScreenWidth({ value }: Literal, before: string, { property }: Use): boolean {
  return (
    !/^(breakpoint|container|ignored)$/.test(property) &&
    (toPixels(value) ?? 0) >= 320 &&
    /(below|under|above|[<≤>≥]=?)\s*$/i.test(before)
  );
}

/** `≤ 1.05` and "at least 16px" allow all on one side. */
function boundOf({ kind, value }: Literal, before: string, { property }: Use): Literal['range'] {
  if (!/^(length|number)$/.test(kind) || !/^(font-|line-|letter-|border-radius|padding|height)/.test(property))
    return undefined;
  const unit = /[a-z]*$/.exec(value)?.[0];
  if (/(?:[≤<]=?|\b(?:max(?:imum)?|at most|up to))[\s.:]*$/i.test(before)) return [`0${unit}`, value];
  return /(?:≥|(?<![-=])>=?|\b(?:min(?:imum)?|at least))[\s.:]*$/i.test(before) ? [value, `999${unit}`] : undefined;
}

/** The clause, with the width that follows the value put back in: "32px below 768px". */
function besideOf({ end }: Literal, plain: string, clause: string): string {
  return (
    /^[\s(]*(?:at |on |when )?(?:below|under|above|[<≤>≥]=?)\s*\d+\w*/.exec(plain.slice(end, end + 24))?.[0] ?? clause
  );
}

/** `56px (3.5rem)` states one size, and so does `3rem / 51px` on a root of 17px. */
function repeats({ kind, value }: Literal, before: string, previous: Fact | undefined): boolean {
  if (kind !== 'length' || !previous || previous.property === 'letter-spacing') return false;
  const isConverted = /^\s*[(/=]\s*$/.test(before) && value.slice(-2) !== previous.stated.value.slice(-2);
  const isOfRems = previous.stated.value.endsWith('rem') && value.endsWith('px');
  const roots = isOfRems ? [16, 15, 17, 18] : [16];
  const isSame = (rootFontSize: number): boolean =>
    Math.abs((toPixels(value) ?? 0) - (toPixels(previous.stated.value, { rootFontSize }) ?? -1)) < 0.2;
  return isConverted && roots.some(isSame);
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

/** "On hover: the border turns #445522, and a shadow appears" */
function sentenceState(text: string, { start }: Literal): State | undefined {
  const sentence =
    text
      .slice(Math.max(0, start - 300), start)
      .split(/[.。]\s/)
      .at(-1) ?? '';
  const opening = [...sentence.matchAll(/(?:^|;)\W*((?:on|when|al|ao) [\w-]+|[\w-]+:(?![a-z]))/gi)].at(-1)?.[1];
  return opening ? stateOf(opening) : undefined;
}

/** `dark: #111`, `#111 (dark mode)` */
function inlineTheme(before: string, after: string): string | undefined {
  const leading = /(?:^|[,;(/.。·|])\s*([^,;(/.。·|:]{1,16})(?::|(?<=mode|theme))\s*$/.exec(before)?.[1];
  const trailing = /^\s*(?:\(([^()]{1,16})\)|in ((?:dark|light) (?:mode|theme)))/.exec(after);
  const name = leading ?? trailing?.[1] ?? trailing?.[2];
  return name && themeOf(name);
}
