import type { Location } from '../../../model/location.js';
import type { Reading } from '../../statement.js';
import { readTree } from '../tree.js';
import {
  at,
  isGroup,
  keysOf,
  leavesOf,
  merged,
  placeOf,
  put,
  Unknown,
  type Values,
  warningOf,
  withoutUnknown,
} from '../values.js';
import { Formula } from './evaluate.js';

/** The name of such an export says nothing of the values in it. */
const WRAPPER = /^(default|(default|base|app)?_?theme|(design)?_?tokens|vars|config)$/i;

/** A script's exports as one tree. */
export function unwrapped(exported: Values): Values {
  const isWrapper = (name: string): boolean => WRAPPER.test(name) && isGroup(exported[name]);
  const named: Values = {};
  for (const name of keysOf(exported).filter((one) => !isWrapper(one)))
    put(named, name, exported[name], placeOf(exported, [name]));
  const wrapped = keysOf(exported)
    .filter(isWrapper)
    .map((name) => exported[name]);
  return merged([named, ...wrapped]);
}

/** Values that belong to no library are read by their names, as a JSON file is. `scripts` may have their lines. */
export function readPlain(values: Values, fallback: Location, scripts: unknown[] = []): Reading {
  const leaves = leavesOf(values, []);
  const unknown = leaves.flatMap(({ value }) =>
    value instanceof Unknown && !(value instanceof Formula) ? [value] : [],
  );
  const { statements } = readTree(JSON.stringify(withoutUnknown(values) ?? {}), 'token-file', fallback);
  const locate = (names: string[]): Location => {
    const keys = keysFor(values, names);
    const script = scripts.find((one) => at(one, ...keys) === at(values, ...keys));
    return placeOf(values, keys) ?? placeOf(script, keys) ?? fallback;
  };
  return {
    statements: statements.map((one) => ({ ...one, source: locate([...one.path, one.label]) })),
    warnings: unknown.map(warningOf),
  };
}

/** An item of a list is known by its `name`, or by its number from 1. */
function keysFor(group: unknown, [name, ...rest]: string[]): string[] {
  if (name === undefined) return [];
  const named = Array.isArray(group) ? group.findIndex((item) => at(item, 'name') === name) : -1;
  const key = Array.isArray(group) ? String(named < 0 ? Number(name) - 1 : named) : name;
  return [key, ...keysFor(at(group, key), rest)];
}
