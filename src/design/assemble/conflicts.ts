import type { Fact } from '../interpret/fact.js';
import type { Warning } from '../statement.js';
import { roleOfName } from '../words/roles.js';
import { GROUPS, valueKey } from './groups.js';
import { ownerOf } from './owner.js';
import { tokenName } from './tokens.js';

/**
 * Warns where two parts of a design give one name different values. Front matter overrules its prose,
 * and a document overrules the stylesheets and token files that are read with it.
 */
export function settleConflicts(facts: Fact[], warnings: Warning[]): Fact[] {
  const named = facts.filter(
    ({ leads, stated, statement, property, isReference }) =>
      leads && stated.certain && !isReference && statement.label && GROUPS[property] && !ownerOf(statement),
  );
  const byName = new Map<string, Fact[]>();
  for (const fact of named) {
    const name = tokenName(fact);
    const isColor = GROUPS[fact.property] === 'color';
    const key = `${GROUPS[fact.property]} ${(isColor && /^(bg|background|fg|text|foreground)$/.test(name) && roleOfName(name)) || name} ${fact.stated.theme}`;
    if (!byName.get(key)?.push(fact)) byName.set(key, [fact]);
  }

  const normative = new Set(
    facts.filter(({ statement }) => statement.origin === 'front-matter').map(({ stated }) => valueKey(stated.value)),
  );
  const overruled = new Set<Fact>();
  for (const [first, ...others] of byName.values()) {
    if (!first) continue;
    const { file, line } = first.stated.source;
    const agreed = new Set(
      [first, ...others]
        .filter((fact) => fact.statement.origin === first.statement.origin && fact.stated.source.file === file)
        .map(({ stated }) => valueKey(stated.value)),
    );
    for (const other of others.filter(({ stated }) => !agreed.has(valueKey(stated.value)))) {
      const { value, source } = other.stated;
      const loses =
        source.file === file &&
        first.statement.origin === 'front-matter' &&
        GROUPS[other.property] === 'color' &&
        !normative.has(valueKey(value));
      if (!loses && source.file === file) continue;
      const isBesideDocument = first.statement.origin !== 'token-file' && source.file !== file;
      if (loses || isBesideDocument) overruled.add(other);
      const outcome = loses
        ? 'The front matter holds.'
        : isBesideDocument
          ? 'The document holds.'
          : 'Both are allowed.';
      warnings.push({
        message: `"${tokenName(other)}" is ${value} here, but ${first.stated.value} at ${file}:${line}. ${outcome}`,
        source,
      });
    }
  }
  return facts.filter((fact) => !overruled.has(fact));
}
