import { groupBy } from '../../model/collections.js';
import type { Location } from '../../model/location.js';
import { at, isGroup, keysOf, placeOf, put, type Values } from '../read/values.js';
import type { Step } from './steps.js';
import { childrenOf, holdsTokens, isToken, textAt } from './token.js';

/** One variable in one mode. */
interface Cell {
  variable: Values;
  collection: unknown;
  mode: string;
  value: unknown;
  source?: Location;
}

const TYPES: Record<string, string> = { color: 'color', float: 'number', number: 'number', boolean: 'boolean' };

/** Variables as Figma's REST API and its export plugins list them. Each collection is a choice among its modes. */
export function stepsOfVariables(values: Values): Step[] | undefined {
  const collections: Values[] = [];
  const cells: Cell[] = [];
  const visit = (node: unknown, collection: unknown, mode: unknown, source?: Location): void => {
    if (!isGroup(node)) return;
    const cell = { variable: node, collection: node.variableCollectionId ?? collection, source };
    const byMode = node.valuesByMode ?? (collection && node.name ? node.values : undefined);
    if (isGroup(byMode)) {
      for (const [id, value] of Object.entries(byMode))
        cells.push({ ...cell, mode: id, value, source: placeOf(byMode, [id]) });
    } else if (typeof mode === 'string' && 'isAlias' in node) cells.push({ ...cell, mode, value: node.value });
    else {
      if (isGroup(node.modes)) collections.push(node);
      const inner = Array.isArray(node.variables) && !node.modes ? node.name : mode;
      for (const key of keysOf(node)) visit(node[key], node.modes ? node : collection, inner, placeOf(node, [key]));
    }
  };
  visit(values, undefined, undefined);
  if (cells.length === 0) return stepsOfNestedModes(values);

  const collectionOf = (cell: Cell): unknown =>
    collections.find(({ id }) => id !== undefined && id === cell.collection) ?? cell.collection;
  const used = new Map<string, unknown>();
  /** Two collections may each have a variable of one name. */
  const keysFor = (name: string, collection: unknown): string[] => {
    if (!used.has(name)) used.set(name, collection);
    return [
      ...(used.get(name) === collection ? [] : [textAt(collection, 'name') ?? String(collection)]),
      ...name.split('/'),
    ];
  };
  const paths = new Map(
    cells.map((cell) => [cell.variable, keysFor(textAt(cell.variable, 'name') ?? '', collectionOf(cell))]),
  );
  const ids = new Map([...paths].map(([variable, keys]) => [variable.id, keys.join('.')]));

  const valueIn = ({ variable, mode, value }: Cell): unknown => {
    const isAlias = at(value, 'type') === 'VARIABLE_ALIAS' || variable.isAlias === 'true' || textAt(value, 'alias');
    if (!isAlias || !isGroup(value)) return value;
    if (value.id !== undefined && ids.has(value.id)) return `{${ids.get(value.id)}}`;
    // The variable of another library is not in the file, but some plugins give its value.
    const resolved = at(variable, 'resolvedValuesByMode', mode, 'resolvedValue');
    return resolved ?? `{${(textAt(value, 'name') ?? textAt(value, 'alias'))?.replaceAll('/', '.') ?? value.id}}`;
  };
  return [...groupBy(cells, collectionOf)].map(([collection, own]) => {
    const modes = groupBy(own, ({ mode }) => mode);
    const order = new Set([textAt(collection, 'defaultModeId') ?? [], [...modes.keys()]].flat());
    const treeOf = (mode: string): Values => {
      const tree: Values = {};
      for (const cell of modes.get(mode) ?? []) {
        const { resolvedType, type, description, scopes, codeSyntax } = cell.variable;
        const $type = TYPES[String(resolvedType ?? type).toLowerCase()];
        const token = { $value: valueIn(cell), $type, $description: description, scopes, codeSyntax };
        plant(tree, paths.get(cell.variable) ?? [], token, cell.source);
      }
      return tree;
    };
    return new Map([...order].map((mode) => [nameOfMode(collection, mode), [treeOf(mode)]]));
  });
}

/** What an export has at its top besides the variables and their bookkeeping. */
export function besideVariables(values: Values): Values {
  const rest: Values = {};
  for (const [key, child] of Array.isArray(values) ? [] : childrenOf(values)) {
    const isOwn =
      /collection|mode|variable|meta/i.test(key) || /"(valuesByMode|isAlias|modes)"/.test(JSON.stringify(child));
    if (isGroup(child) && !isOwn) put(rest, key, child, placeOf(values, [key]));
  }
  return rest;
}

/** `{ Colors: { modes: { Light: { …tokens }, Dark: { …tokens } } } }`, alone or in a list. */
function stepsOfNestedModes(values: Values): Step[] | undefined {
  const collections = (Array.isArray(values) ? values : [values])
    .flatMap(childrenOf)
    .map(([, one]) => at(one, 'modes'));
  if (
    collections.length === 0 ||
    !collections.every((modes) => isGroup(modes) && !isToken(modes)) ||
    !collections.some(holdsTokens)
  )
    return undefined;
  return collections.map((modes) => new Map(childrenOf(modes).map(([name, tree]) => [name, [tree].filter(isGroup)])));
}

function nameOfMode(collection: unknown, id: string): string {
  const modes = at(collection, 'modes');
  const listed = Array.isArray(modes) ? modes.find((one) => (at(one, 'modeId') ?? at(one, 'id')) === id) : undefined;
  return textAt(listed, 'name') ?? textAt(modes, id) ?? id;
}

/** `blue` and `blue/soft` may both be variables, so each token is the `$root` of its name. */
function plant(group: Values, [key = '$root', ...rest]: string[], token: Values, source: Location | undefined): void {
  if (key !== '$root' && !isGroup(at(group, key))) put(group, key, {}, source);
  if (key === '$root') put(group, key, token, source);
  else plant(group[key] as Values, rest, token, source);
}
