import type { Stated } from '../../model/design.js';
import { quoteOf } from '../interpret/clauses.js';
import { mediumOf } from '../interpret/conditions.js';
import type { Resolved } from '../interpret/references.js';
import { isRuledOut } from '../interpret/ruled-out.js';
import { isData, unmarked } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { slug } from '../words/pattern.js';

/** A statement as one line of plain words, for rules that are phrases more than values. */
export interface Sentence {
  text: string;
  /** The cues of its titles and label, separated by spaces. */
  topics: string;
  statement: Resolved;
}

export function toSentences(statements: Resolved[]): Sentence[] {
  return statements
    .filter((statement) => !isRuledOut(statement) && !mediumOf(statement, ''))
    .map((statement) => {
      const { path, label, text } = statement;
      const name = isData(statement) ? slug(label).replaceAll('-', ' ') : label;
      return {
        text: `${name && `${name}: `}${unmarked(text)}`.replace(/\s+/g, ' '),
        topics: [...path, label].flatMap(cuesOf).join(' '),
        statement,
      };
    });
}

/** The first sentence with the phrase, a labelled one if there is any. `read` turns what it captures into a value. */
export function findPhrase(
  sentences: Sentence[],
  phrase: RegExp,
  read: (captured: string) => string | undefined,
): Stated | undefined {
  const found = sentences.flatMap(({ text, statement }): Stated[] => {
    const match = phrase.exec(text);
    const value = match && read(match.slice(1).find(Boolean) ?? match[0]);
    return value
      ? [{ value, certain: statement.origin !== 'prose', source: statement.source, quote: quoteOf(statement) }]
      : [];
  });
  return found.find(({ certain }) => certain) ?? found[0];
}
