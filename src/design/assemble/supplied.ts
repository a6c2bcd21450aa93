import { groupBy } from '../../model/collections.js';
import { alphaOf, type Color, deltaE, parseColor } from '../../values/color.js';
import type { Fact } from '../interpret/fact.js';
import { nameOf } from '../interpret/naming.js';
import { hasValue } from '../read/label.js';
import { isData, type Statement, variableOf } from '../statement.js';
import { GROUPS, valueKey } from './groups.js';

/** Closer than this, a variable is a stated colour that has drifted, and no colour of its own. */
const DRIFT = 4;

/** Leaves out each variable of the page's own stylesheets that the document gives a value to. */
export function withoutRestated(statements: Statement[]): Statement[] {
  const stating = statements.filter(
    (one) =>
      !one.isSupplied &&
      (variableOf(one) || isData(one)) &&
      (hasValue(one.text) || (isData(one) && !/var\(|\{/.test(one.text))),
  );
  const stated = groupBy(stating, (one) => variableOf(one) ?? `--${nameOf(one)}`);
  const supplied = groupBy(
    statements.filter(({ isSupplied }) => isSupplied),
    ({ label }) => label,
  );
  const isRestated = ({ label, theme, isBase }: Statement): boolean =>
    (stated.get(label) ?? stated.get(label.replace('--color-', '--')) ?? []).some((own) => {
      if (own.theme || !theme) return own.theme === theme || !theme;
      // A document with one look may describe the stylesheet's other theme.
      return (
        isBase &&
        !supplied.get(label)?.some((one) => !one.isBase && own.text.toLowerCase().includes(one.text.toLowerCase()))
      );
    });
  return statements.filter((statement) => !statement.isSupplied || !isRestated(statement));
}

/** Leaves out a supplied colour that is a hair off a stated one which the stylesheet lacks, whatever the two are called. */
export function withoutDrifted(facts: Fact[]): Fact[] {
  const colors = facts.filter(({ property }) => GROUPS[property] === 'color');
  const supplied = new Set(
    colors.filter(({ statement }) => statement.isSupplied).map(({ stated }) => valueKey(stated.value)),
  );
  if (supplied.size === 0) return facts;
  const lacking = colors
    .filter(
      ({ statement, stated }) =>
        !statement.isSupplied && !variableOf(statement) && !supplied.has(valueKey(stated.value)),
    )
    .flatMap(({ stated }) => parseColor(stated.value) ?? []);
  const isNear = (color: Color | undefined): boolean =>
    color !== undefined && lacking.some((other) => alphaOf(other) === alphaOf(color) && deltaE(color, other) <= DRIFT);
  return facts.filter(({ statement, stated }) => !statement.isSupplied || !isNear(parseColor(stated.value)));
}
