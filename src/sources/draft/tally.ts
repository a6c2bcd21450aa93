import { groupBy, sumBy } from '../../model/collections.js';

/** One use of a value. */
export interface Use {
  value: string;
  /** The element or layer that has it. */
  by: unknown;
  weight: number;
}

/** A value with all its uses, and those of the values that count as the same. */
export interface Tally<Kind extends Use = Use> {
  value: string;
  uses: Kind[];
  /** Repeats count less than linearly, as they do in a score. */
  weight: number;
}

interface Sieve {
  most: number;
  isSame?(kept: string, other: string): boolean;
  /** Whether a value stays however rare it is. */
  isNeeded?(value: string): boolean;
}

/** One-off values are dropped, the faintest first, until they make up this share of all that is shown. */
const ONE_OFF_SHARE = 0.08;

/** The values in use, the most prominent first. Each takes in the lesser ones that are the same. */
export function tally<Kind extends Use>(uses: Kind[], isSame?: Sieve['isSame']): Tally<Kind>[] {
  const weighed = (groups: [string, Kind[]][]): Tally<Kind>[] =>
    groups
      .map(([value, own]) => ({ value, uses: own, weight: Math.sqrt(sumBy(own, ({ weight }) => weight)) }))
      .sort((a, b) => b.weight - a.weight);
  const exact = weighed([...groupBy(uses, ({ value }) => value)]);
  if (!isSame) return exact;
  const clusters: [string, Kind[]][] = [];
  for (const { value, uses: own } of exact) {
    const cluster = clusters.find(([leader]) => isSame(leader, value));
    if (cluster) cluster[1] = cluster[1].concat(own);
    else clusters.push([value, own]);
  }
  return weighed(clusters);
}

export function isOneOff({ uses }: Tally): boolean {
  return uses.every(({ by }) => by === uses[0]?.by);
}

/** The values that make a system: no more than `most`, and without the one-offs. */
export function sift<Kind extends Use>(uses: Kind[], { most, isSame, isNeeded }: Sieve): Tally<Kind>[] {
  const all = tally(uses, isSame);
  const optional = all.filter(({ value }) => !isNeeded?.(value)).reverse();
  const dropped = new Set<Tally>();
  let allowance = sumBy(all, ({ weight }) => weight) * ONE_OFF_SHARE;
  for (const one of optional.filter(isOneOff)) {
    allowance -= one.weight;
    if (allowance >= 0) dropped.add(one);
  }
  for (const one of optional) if (all.length - dropped.size > most) dropped.add(one);
  return all.filter((one) => !dropped.has(one));
}

/** For `isSame`, of values that start with a number. */
export function within(tolerance: number): (a: string, b: string) => boolean {
  return (a, b) => Math.abs(Number.parseFloat(a) - Number.parseFloat(b)) <= tolerance;
}

export function ascending(values: string[]): string[] {
  return values.toSorted((a, b) => Number.parseFloat(a) - Number.parseFloat(b));
}

/** The values alone, of those that `sift` keeps. */
export function common(uses: Use[], sieve: Sieve): string[] {
  return sift(uses, sieve).map(({ value }) => value);
}
