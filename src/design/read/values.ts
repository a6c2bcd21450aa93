import type { Location } from '../../model/location.js';
import type { Warning } from '../statement.js';

export type Values = Record<string, unknown>;

/** Stands for a value that only running the script would give. */
export class Unknown {
  constructor(
    readonly code: string,
    readonly source: Location,
  ) {}
}

/** A value, and the keys that lead to it. */
export interface Leaf {
  keys: string[];
  value: unknown;
}

/** The key of an `Unknown` that was spread into an object starts with this. */
export const SPREAD = '...';
const DEEPEST = 24;
const places = new WeakMap<object, Map<string, Location>>();

export function isGroup(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !(value instanceof Unknown);
}

/** Sets a key, and notes where that is written. */
export function put(group: object, key: string, value: unknown, place: Location | undefined): void {
  Object.defineProperty(group, key, { value, enumerable: true, writable: true, configurable: true });
  if (place) places.set(group, (places.get(group) ?? new Map()).set(key, place));
}

/** Where the value at `keys` is written, or else the nearest group around it. */
export function placeOf(root: unknown, [key, ...rest]: string[]): Location | undefined {
  if (key === undefined || !isGroup(root)) return undefined;
  return placeOf(root[key], rest) ?? places.get(root)?.get(key);
}

/** All that is inside an `Unknown` is unknown too. */
export function at(root: unknown, ...keys: string[]): unknown {
  const step = (value: unknown, key: string): unknown =>
    value instanceof Unknown ? value : isGroup(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return keys.reduce(step, root);
}

export function keysOf(value: unknown): string[] {
  return isGroup(value) ? Object.keys(value) : [];
}

/** The values at and under `keys`. A group that `isWhole` accepts counts as one value. */
export function leavesOf(root: unknown, keys: string[], isWhole = (_group: Values): boolean => false): Leaf[] {
  const value = at(root, ...keys);
  if (value === undefined || value === null || keys.length > DEEPEST) return [];
  if (!isGroup(value) || isWhole(value)) return [{ keys, value }];
  return Object.keys(value).flatMap((key) => leavesOf(root, [...keys, key], isWhole));
}

/** Later values replace earlier ones, and groups are merged key by key, unless `isWhole` accepts one of them. */
export function merged(layers: unknown[], isWhole = (_group: Values): boolean => false): Values {
  const result: Values = {};
  const isOpen = (value: unknown): boolean => isGroup(value) && !Array.isArray(value) && !isWhole(value);
  for (const layer of layers) {
    if (layer instanceof Unknown) put(result, SPREAD + layer.code, layer, layer.source);
    for (const [key, value] of isGroup(layer) ? Object.entries(layer) : []) {
      const before = at(result, key);
      put(
        result,
        key,
        isOpen(before) && isOpen(value) ? merged([before, value], isWhole) : value,
        placeOf(layer, [key]),
      );
    }
  }
  return result;
}

/** A copy that a library can take: without what is unknown, and without the groups that held nothing else. */
export function withoutUnknown(value: unknown, depth = 0): unknown {
  if (value instanceof Unknown) return undefined;
  if (!isGroup(value) || depth > DEEPEST) return value;
  const all = Object.entries(value).map(([key, inner]) => [key, withoutUnknown(inner, depth + 1)] as const);
  if (all.every(([key, inner]) => inner === value[key])) return value;
  const known = all.filter(([, inner]) => inner !== undefined);
  if (known.length === 0) return undefined;
  return Array.isArray(value) ? known.map(([, inner]) => inner) : Object.fromEntries(known);
}

export function warningOf({ code, source }: Unknown): Warning {
  const message = `\`${code}\` can't be worked out without running the file. Write the value itself, or import the theme in design-gate.config.ts.`;
  return { message, source };
}
