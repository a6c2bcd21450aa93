import { isData, unmarked } from '../statement.js';
import type { Literal } from './literals.js';
import type { Resolved } from './references.js';

const CLAUSE_END = /[,;、。·|]|\.\s|\s[—–]\s/g;
const SENTENCE_END = /(?<=[^\s.]{2}(?<!e\.g|i\.e|\bvs)[.!?]\s)|(?<=。)/;
const LONGEST_QUOTE = 200;

/** Each value becomes a run of one mark, so that its own commas and dots end no clause. */
export function masked(plain: string, literals: Literal[]): string {
  return literals.reduce(
    (text, { start, end }) => text.slice(0, start) + '¤'.repeat(end - start) + text.slice(end),
    plain.replace(/\b(e\.g|i\.e)\./gi, 'eg  '),
  );
}

/** The words that speak of one value, with `¤` in its place. In `56px (32px on phones)` the brackets speak of the second. */
export function clauseAround({ start, end }: Literal, text: string): string {
  const ownBrackets = /\(([^()]*)$/.exec(text.slice(Math.max(0, start - 120), start));
  const isOneOfSeveral = ownBrackets && /¤\s*$/.test(text.slice(0, start - ownBrackets[0].length));
  const lead = isOneOfSeveral ? (ownBrackets[1] ?? '') : text.slice(Math.max(0, start - 120), start);
  const tail =
    text
      .slice(end, end + 80)
      .replace(/^\s*\(¤+\)/, '')
      .split(isOneOfSeveral ? ')' : /\([^()]*¤/)[0] ?? '';
  const withoutRemarks = lead.replace(/\([^()]*\)/g, ' ');
  const [before = '', after = ''] = [withoutRemarks.split(CLAUSE_END).at(-1), tail.split(CLAUSE_END)[0]];
  // A slash or an arrow between words starts the next value's own: "56px desktop / 32px mobile".
  const own = `${before.replace(/^.*¤[^¤]*\p{L}[^¤]*[/→]/su, '')}¤${after.replace(/(?<=\p{L}.*)[/→].*/su, '')}`;
  return own.replace(/¤+/g, '¤').replace(/\s+/g, ' ');
}

/** What the design says, for a person to read: a table's row, a key with its value, or the sentence that holds `offset`. */
export function quoteOf(statement: Resolved, offset = 0): string {
  const { path, label, text, written, quote } = statement;
  const sentences = written.split(SENTENCE_END);
  const index = Math.min(text.slice(0, offset).split(SENTENCE_END).length, sentences.length) - 1;
  const keys = statement.origin === 'code' ? path.slice(-1).filter((key) => /^[.#a-z]/.test(key)) : path;
  const name = isData(statement) && !label.startsWith('--') ? [...keys, label].join('.') : label;
  const said = unmarked(quote ?? `${name && `${name}: `}${sentences[index] ?? written}`)
    .replace(/\s+/g, ' ')
    .replace(/(?<=\() | (?=[).,;](\s|$))/g, '')
    .trim();
  return said.length > LONGEST_QUOTE ? `${said.slice(0, LONGEST_QUOTE - 1)}…` : said;
}
