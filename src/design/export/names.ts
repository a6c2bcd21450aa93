import type { Token } from '../../model/design.js';
import { PREFIXES } from '../interpret/naming.js';

const GROUP_ORDER = Object.keys(PREFIXES);

/** The tokens by group, with a number after any name that its group and theme already hold. */
export function uniquelyNamed(tokens: Token[]): Token[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return tokens
    .toSorted((a, b) => GROUP_ORDER.indexOf(a.group) - GROUP_ORDER.indexOf(b.group))
    .map((token) => {
      const { group, theme } = token;
      const isTaken = (name: string): boolean =>
        taken.has(`${group} ${name} ${theme}`) || taken.has(`${group} ${name} ${theme ? undefined : 'any'}`);
      const key = `${group} ${token.name} ${theme}`;
      let name = token.name;
      while (isTaken(name)) {
        counts.set(key, (counts.get(key) ?? 1) + 1);
        name = `${token.name}-${counts.get(key)}`;
      }
      taken.add(`${group} ${name} ${theme}`).add(`${group} ${name} any`);
      return { ...token, name };
    });
}
