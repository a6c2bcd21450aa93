import { groupBy } from '../../model/collections.js';
import { readFacts } from '../interpret/facts.js';
import type { Statement, Warning } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { slug, words } from '../words/pattern.js';

const LENGTH = /^-?\d*\.?\d+(px|r?em)$/;
const NUMBER = /^-?\d*\.?\d+$/;
/** These say what a length is for, and no check looks at it. */
const UNCHECKED = words(
  'thickness distance indent inset position top bottom left right start end [xyz] layers? index targets?',
);
const MOST_NAMED = 3;

/** A positive length, or a number that its file gives as a measure. */
export function isDimension({ text }: Statement, isMeasure = false): boolean {
  return (LENGTH.test(text) || (isMeasure && NUMBER.test(text))) && Number.parseFloat(text) > 0;
}

/** One warning for each file, of the dimensions that are left out because nothing says what they are for. */
export function warnOfUnplaced(dimensions: Statement[], prefix = ''): Warning[] {
  return [...groupBy(dimensions.filter(isUnplaced), ({ source }) => source.file).values()].map((all) => {
    const names = [...new Set(all.map((one) => `"${prefix}${nameOf(one)}"`))];
    const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
    const list = new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_NAMED), ...more]);
    const fault =
      names.length > 1
        ? 'are left out, because their names do not say what they are for'
        : 'is left out, because its name does not say what it is for';
    return {
      message: `${list} ${fault}. Put a word such as "spacing", "radius" or "font-size" in the name of the token or its group.`,
      source: all[0].source,
    };
  });
}

function nameOf({ path, label }: Statement): string {
  return [...path, label].join('.');
}

function isUnplaced(statement: Statement): boolean {
  const name = nameOf(statement);
  if (statement.declared || statement.mark === 'retired' || UNCHECKED.test(slug(name))) return false;
  // `size.small` might be a spacing, but `spinner.size` is the size of one thing.
  const isOnlySize = /^(sizes?|dimensions?)(-|$)/.test(slug(name)) && cuesOf(name).length === 1;
  if (cuesOf(name).length > 0 && !isOnlySize) return false;
  return readFacts({ ...statement, written: statement.text, names: [], unresolved: false }, []).length === 0;
}
