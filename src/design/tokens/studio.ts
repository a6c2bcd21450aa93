import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../model/collections.js';
import type { DesignFile } from '../file.js';
import { at, isGroup, keysOf, placeOf, type Values } from '../read/values.js';
import type { Documents } from './document.js';
import { type Step, stepsOfSets, type TokenSet } from './steps.js';
import { childrenOf, flatten, holdsTokens, isToken, textAt } from './token.js';

const MANIFESTS = ['$themes.json', '$metadata.json'];

export function isManifest({ path = '' }: DesignFile): boolean {
  return MANIFESTS.includes(basename(path));
}

/** Tokens Studio's folder: a file for each set, beside `$themes.json` and `$metadata.json`. */
export function stepsOfFolder(manifest: DesignFile, documents: Documents): Step[] {
  const open = (name: string): Values | undefined => {
    const path = join(dirname(manifest.path ?? ''), name);
    return existsSync(path) ? documents.open(path, manifest).values : undefined;
  };
  const [themes, metadata] = MANIFESTS.map(open);
  const names = setNames(themes, metadata, []);
  const sets = names.flatMap((name) => {
    const tree = open(`${name}.json`);
    const source = placeOf(metadata, ['tokenSetOrder', String(names.indexOf(name))]) ?? {
      file: manifest.name,
      line: 1,
    };
    if (!tree) documents.warnings.push({ message: `The set "${name}" has no file ${name}.json.`, source });
    return tree ? [{ name, tree }] : [];
  });
  return stepsOfThemes(sets, themes);
}

/** One file whose top keys are sets. Without a manifest, its references give that away, since they leave the set out. */
export function stepsOfSingleFile(values: Values): Step[] | undefined {
  const own = childrenOf(values).filter(([, set]) => holdsTokens(set) && !isToken(set));
  const hasManifest = isGroup(values.$themes) || isGroup(at(values, '$metadata', 'tokenSetOrder'));
  if (!hasManifest && !leavesOutTopKeys(values)) return undefined;
  const names = setNames(
    values.$themes,
    values.$metadata,
    own.map(([name]) => name),
  );
  const sets = names.flatMap((name) => (isGroup(values[name]) ? [{ name, tree: values[name] }] : []));
  // An export of one set may keep the manifest, and have its groups at the top.
  const listed = keysOf(at(values, '$metadata', 'tokenSetOrder')).map((index) =>
    textAt(values, '$metadata', 'tokenSetOrder', index),
  );
  if (listed.length > 0 && !sets.some(({ name }) => listed.includes(name))) return undefined;
  return stepsOfThemes(sets, values.$themes);
}

function leavesOutTopKeys(values: Values): boolean {
  const { tokens } = flatten(values, { file: '', line: 1 });
  const [whole, inSets] = [0, 1].map((start) => new Set(tokens.map(({ keys }) => keys.slice(start).join('.'))));
  const names = tokens.flatMap(({ value }) =>
    [...JSON.stringify(value).matchAll(/\{([^{}"]+)\}/g)].map(([, name = '']) => name),
  );
  return (
    tokens.every(({ keys }) => keys.length > 1) &&
    names.some((name) => inSets?.has(name)) &&
    !names.some((name) => whole?.has(name))
  );
}

function setNames(themes: unknown, metadata: unknown, present: string[]): string[] {
  const order = at(metadata, 'tokenSetOrder');
  const selected = (Array.isArray(themes) ? themes : []).flatMap((theme) => keysOf(at(theme, 'selectedTokenSets')));
  return [...new Set([...(Array.isArray(order) ? order.map(String) : []), ...present, ...selected])];
}

/**
 * Each group of themes is a choice, and a set that none of them uses is left out.
 * What they only use as a source comes first, so that it replaces nothing.
 */
function stepsOfThemes(sets: TokenSet[], themes: unknown): Step[] {
  if (!Array.isArray(themes) || !JSON.stringify(themes).includes('"enabled"'))
    return stepsOfSets(sets.map((set) => ({ ...set, isMode: true })));
  const setsOf = (theme: unknown, use: string): TokenSet[] =>
    sets.filter(({ name }) => at(theme, 'selectedTokenSets', name) === use);
  const treesOf = (theme: unknown, use: string): Values[] => setsOf(theme, use).map(({ tree }) => tree);
  const groups = [...groupBy(themes, (theme) => textAt(theme, 'group')).values()];
  const place = (group: unknown[]): number =>
    Math.min(...group.flatMap((theme) => setsOf(theme, 'enabled').map((set) => sets.indexOf(set))), sets.length);
  return groups
    .sort((a, b) => place(a) - place(b))
    .map((group): Step => {
      const elsewhere = groups
        .flatMap((other) => (other === group ? [] : other))
        .flatMap((theme) => treesOf(theme, 'enabled'));
      const contexts = group.map((theme, index): [string, Values[]] => [
        textAt(theme, 'name') ?? String(index + 1),
        [...treesOf(theme, 'source').filter((tree) => !elsewhere.includes(tree)), ...treesOf(theme, 'enabled')],
      ]);
      return new Map(contexts);
    });
}
