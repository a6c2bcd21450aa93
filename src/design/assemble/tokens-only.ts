import type { Design, Stated } from '../../model/design.js';
import { quoteOf } from '../interpret/clauses.js';
import type { Resolved } from '../interpret/references.js';
import { isRuledOut } from '../interpret/ruled-out.js';
import { isData, unmarked } from '../statement.js';

type Scope = NonNullable<Design['tokensOnly']>[number]['value'];

const VALUES = String.raw`values?|colou?rs?|hex\w*|palette|numbers?|px|pixels?|spacings?|sizes?|radi(?:us|i)|shadows?|shades?`;
const LITERALS = new RegExp(
  String.raw`\b(?:hard[- ]?cod(?:e|ed|ing)|raw|magic)\b(?: [\w/'-]+,?){0,3} (?:${VALUES})\b|\bliteral (?:${VALUES})\b|\b(?:colou?r|hex|px) literals\b|\bhex (?:values|codes|colou?rs) in\b|\binline hex\b`,
  'i',
);
const ARBITRARY = /\barbitrary(?: [\w-]+)? (?:values?|class(?:es)?|utilit(?:y|ies))\b/i;
const FORBIDS_BEFORE = /\b(?:no|never|not|don['’]?t|avoid|instead of|rather than)\b[^.;:]*$/i;
const FORBIDS_AFTER = /^[^.;]*\b(?:not (?:allowed|permitted)|forbidden|banned|prohibited|off[- ]limits)\b/i;
/** "No hex outside this table" closes the palette, and says nothing of how a colour is written. */
const CLOSES_A_LIST =
  /\b(?:outside|beyond|other than|not in)(?: of)? (?:this|these|the (?:table|palette|list|scale))\b/i;
const DEMANDS =
  /\btokens only\b|\b(?:only|always) (?:use )?(?:the )?(?:design |semantic |theme )?tokens\b|\b(?:every|all)(?: [\w,-]+){1,5} (?:must )?comes? from (?:a |the )?(?:design )?(?:tokens?|theme)\b/i;

const SPEAKS_OF: [Scope, RegExp][] = [
  ['color', /colou?r|\bhex|palette|shades?\b|\brgb/i],
  ['spacing', /spacing|padding|margin|\bgaps?\b|\bpx\b|pixel/i],
  ['radius', /radi(us|i)|corner|\bpx\b|pixel/i],
  ['fontSize', /\bsizes?\b|typograph|\bpx\b|pixel/i],
  ['shadow', /shadow/i],
];

/** What the design says must be written as a token. A rule that names no kind of value holds for all. */
export function readTokensOnly(statements: Resolved[]): (Stated & { value: Scope })[] {
  return statements.flatMap((statement) => {
    if (isData(statement) || statement.isSupplied) return [];
    const said = `${statement.label}: ${unmarked(statement.written)}`.replace(/\s+/g, ' ');
    const forbids = (pattern: RegExp): boolean => {
      const match = pattern.exec(said);
      if (!match || CLOSES_A_LIST.test(said)) return false;
      return (
        FORBIDS_BEFORE.test(said.slice(0, match.index)) ||
        FORBIDS_AFTER.test(said.slice(match.index)) ||
        isRuledOut(statement)
      );
    };
    const scopes = [
      ...(forbids(ARBITRARY) ? ['arbitrary' as const] : []),
      ...(forbids(LITERALS) || DEMANDS.test(said) ? groupsIn(said, statement) : []),
    ];
    return scopes.map((value) => ({ value, certain: true, source: statement.source, quote: quoteOf(statement) }));
  });
}

function groupsIn(said: string, { path }: Resolved): Scope[] {
  const named = (text: string): Scope[] => SPEAKS_OF.flatMap(([scope, words]) => (words.test(text) ? scope : []));
  return [said, path.at(-1) ?? ''].map(named).find(({ length }) => length > 0) ?? SPEAKS_OF.map(([scope]) => scope);
}
