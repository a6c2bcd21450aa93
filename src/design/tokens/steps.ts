import { groupBy } from '../../model/collections.js';
import { at, keysOf, type Values } from '../read/values.js';
import { slug } from '../words/pattern.js';
import { flatten, mapTokens } from './token.js';

/**
 * Each tool's files come down to a list of steps, as a DTCG resolver has them. A step adds the trees of one of its
 * contexts, of which the first is the default. A later token replaces an earlier one.
 */
export type Step = Map<string, Values[]>;

/** A file, or a set of Tokens Studio. */
export interface TokenSet {
  name: string;
  tree: Values;
  /** It is one of several modes, which the sets with the same tokens are the others of. */
  isMode?: boolean;
}

export const always = (...trees: Values[]): Step => new Map([['', trees]]);

export function schemeIn(name: string): 'light' | 'dark' | undefined {
  const words = slug(name).split('-');
  return (['dark', 'light'] as const).find((scheme) => words.includes(scheme));
}

/** Where no manifest says which sets are themes, their names and their tokens do. */
export function stepsOfSets(sets: TokenSet[]): Step[] {
  const ids = new Map(
    sets.map((set) => [set, new Set(flatten(set.tree, { file: '', line: 1 }).tokens.map(({ id }) => id))]),
  );
  const shared = (a: TokenSet, b: TokenSet): number =>
    [...(ids.get(a) ?? [])].filter((id) => ids.get(b)?.has(id)).length;
  const areTwins = (a: TokenSet, b: TokenSet): boolean =>
    Boolean(a.isMode && b.isMode) && shared(a, b) * 2 > Math.max(ids.get(a)?.size ?? 0, ids.get(b)?.size ?? 0);
  const schemed = sets.filter(
    (set) => schemeIn(set.name) && sets.some((other) => other !== set && shared(set, other) > 0),
  );
  const firstTwin = (set: TokenSet): TokenSet => sets.find((other) => areTwins(set, other)) ?? set;

  const groups = [...groupBy(sets, firstTwin).values()];
  const loose = groups.flatMap(([set, twin]) => (!twin && schemed.includes(set) ? [set] : []));
  const steps = groups.flatMap((group): Step[] => {
    if (group.length > 1) return [new Map(lightFirst(group).map(({ name, tree }) => [name, [tree]]))];
    return loose.includes(group[0]) ? [] : [always(group[0].tree), ...modesWithin(group[0].tree)];
  });
  const of = (scheme: string): Values[] =>
    loose.filter(({ name }) => schemeIn(name) === scheme).map(({ tree }) => tree);
  return loose.length > 0 ? [...steps, new Map(['light', 'dark'].map((scheme) => [scheme, of(scheme)]))] : steps;
}

function lightFirst(sets: TokenSet[]): TokenSet[] {
  const rank = ({ name }: TokenSet): number => (schemeIn(name) === 'dark' ? 2 : /light|default/i.test(name) ? 0 : 1);
  return sets.toSorted((a, b) => rank(a) - rank(b));
}

/** A token may hold its own value for each mode: in `$extensions.mode`, as `darkValue`, or under `light` and `dark`. */
function modesWithin(tree: Values): Step[] {
  const modesOf = (token: Values): Values => ({
    light: token.light,
    dark: token.dark ?? token.darkValue,
    ...((at(token, '$extensions', 'mode') ?? at(token, '$extensions', 'modes')) as Values | undefined),
  });
  const names = new Set<string>();
  mapTokens(tree, (token) => {
    for (const [name, value] of Object.entries(modesOf(token))) if (value && !at(value, '$value')) names.add(name);
    return undefined;
  });
  if (names.size === 0) return [];
  const inMode = (name: string): Values =>
    mapTokens(tree, (token) => {
      const value = modesOf(token)[name];
      return value ? { ...token, $value: keysOf(value).join() === 'value' ? at(value, 'value') : value } : undefined;
    });
  const first =
    [...names].find((name) => schemeIn(name) === 'light') ?? ([...names].some(schemeIn) ? 'light' : 'default');
  return [new Map([first, ...names].map((name) => [name, [inMode(name)]]))];
}
