import { typefaceKey } from '../../values/font.js';
import type { Fact } from '../interpret/fact.js';
import type { Resolved } from '../interpret/references.js';
import { isRuledOut } from '../interpret/ruled-out.js';
import { cuesOf } from '../words/cues.js';
import { HISTORY, NEGATION } from '../words/negation.js';
import { GROUPS, valueKey } from './groups.js';

const NAME = /\p{Lu}[\p{L}\d]*(?:[ -]\p{Lu}[\p{L}\d]*){0,3}/gu;
const QUOTED_NAME = new RegExp(`(?<=[\`'"])${NAME.source}(?=[\`'"])`, 'gu');
const FALLBACKS = /fall\s?back|substitut|alternative|,\s*(sans-serif|serif|monospace)/i;
const MOST_MENTIONS = 500;

/**
 * Themes that have a section, colours that the text gives as examples, and all that may be a font's name where it
 * speaks of type. The reader may have missed what it says of these, so a page that uses one has no major gap for it.
 */
export function collectMentions(facts: Fact[], statements: Resolved[]): string[] {
  const isCurrent = (statement: Resolved): boolean =>
    !isRuledOut(statement) && !statement.path.some((name) => HISTORY.test(name));
  const colors = facts
    .filter(
      ({ property, stance, statement }) =>
        GROUPS[property] === 'color' && stance.is === 'mentioned' && isCurrent(statement),
    )
    .map(({ stated }) => valueKey(stated.value));
  const isAboutType = ({ path, label }: Resolved): boolean =>
    [...path, label].flatMap(cuesOf).some((cue) => /^(typography|font|family)$/.test(cue));
  const names = statements
    .filter(isCurrent)
    .flatMap((statement) =>
      `${statement.label}. ${statement.text}`
        .split(/[.;]\s/)
        .filter((sentence) => sentence.search(NEGATION) < 0 && !FALLBACKS.test(sentence))
        .flatMap((sentence) => sentence.match(isAboutType(statement) ? NAME : QUOTED_NAME) ?? []),
    )
    .map(typefaceKey);
  const themes = statements.filter(isCurrent).flatMap(({ theme }) => (theme ? `${theme} theme` : []));
  return [...new Set([...themes, ...colors, ...names])].slice(0, MOST_MENTIONS);
}
