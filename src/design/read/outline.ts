import { unmarked } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { kindOf, subjectOf, themeOf } from '../words/names.js';
import { RULES_OUT } from '../words/negation.js';
import { countWords, slug } from '../words/pattern.js';
import type { TextLine } from './blocks.js';
import { cleanName, hasValue } from './label.js';

/** Ranks below Markdown's six levels of heading. */
export const RANK = { plainTitle: 7, minorTitle: 8, item: 9 };

/** The titles and parent items that are open at some point of a document. */
export class Outline {
  private open: { name: string; rank: number }[] = [];

  /** Closes all that is not above `rank`, and gives the names of the rest. */
  above(rank: number): string[] {
    this.open = this.open.filter((entry) => entry.rank < rank);
    return this.open.map(({ name }) => name);
  }

  enter(name: string, rank: number): void {
    this.above(rank);
    if (name) this.open.push({ name: cleanName(name), rank });
  }
}

/** The rank of a line that serves as a title without being marked as one: `3. Colours`, `**Primary**`, `Spacing:`. */
export function titleRank({ text, depth, opens }: TextLine, hasHeadings: boolean): number | undefined {
  const plain = unmarked(text).trim();
  if (opens === 'bullet' || depth > 1 || hasValue(plain) || /[:=]\s*\S|\t/.test(plain)) return undefined;
  const isTopic = cuesOf(plain).length > 0 && countWords(plain) <= 4 && !/[.。,]$|\d.*\d/.test(plain.slice(3));
  if (opens === 'number') return isTopic && !hasHeadings ? RANK.plainTitle : undefined;
  if (plain.endsWith(':') && countWords(plain.replace(/\(.*\)/, '')) <= 8) return RANK.minorTitle;
  if (/^\*\*[^*]+\*\*\s*(\([^)]*\))?$/.test(text.trim()) && countWords(plain) <= 10) return RANK.minorTitle;
  if (hasHeadings) return undefined;
  if (isTopic && (countWords(subjectOf(plain)) <= 2 || !/[a-z]/.test(plain))) return RANK.plainTitle;
  const isGroup = kindOf(plain) ?? themeOf(plain) ?? RULES_OUT.test(slug(plain));
  return isGroup && countWords(plain) <= 2 ? RANK.minorTitle : undefined;
}
