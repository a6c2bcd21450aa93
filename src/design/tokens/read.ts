import { basename, dirname, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Location } from '../../model/location.js';
import { parseColor } from '../../values/color.js';
import type { DesignFile } from '../file.js';
import { acrossModes } from '../read/modes.js';
import { readPlain } from '../read/script/plain.js';
import { readTree } from '../read/tree.js';
import { merged, placeOf, type Values } from '../read/values.js';
import { keyOf, type Reading, type Statement, type Warning } from '../statement.js';
import { slug } from '../words/pattern.js';
import { Documents } from './document.js';
import { besideVariables, stepsOfVariables } from './figma.js';
import { expand, withOtherFiles } from './pointers.js';
import { isResolver, stepsOfResolver } from './resolver.js';
import { statementsOf } from './statements.js';
import { always, type Step, schemeIn, stepsOfSets, type TokenSet } from './steps.js';
import { isManifest, stepsOfFolder, stepsOfSingleFile } from './studio.js';
import { flatten, holdsTokens, isToken, mapTokens, textAt } from './token.js';
import { isDimension, warnOfUnplaced } from './unplaced.js';

const MOST_MODES = 24;

/** JSON and YAML files, which may refer to one another. */
export async function readTokenFiles(given: DesignFile[]): Promise<Reading> {
  const documents = new Documents();
  const steps: Step[] = [];
  // A manifest says how to read the files that it names, so they are not read again as part of a list.
  const folders = new Map(given.filter(isManifest).map((file) => [dirname(file.path ?? ''), file]));
  for (const manifest of folders.values()) steps.push(...stepsOfFolder(manifest, documents));
  const resolvers = given.filter(
    (file) => file.text.includes('resolutionOrder') && isResolver(documents.valuesOf(file)),
  );
  for (const resolver of resolvers) steps.push(...(await stepsOfResolver(resolver, documents)));
  const named = documents.files;
  const files = given
    .filter((file) => !resolvers.includes(file) && !named.includes(file.path ?? ''))
    .flatMap((file) => sourcesOf(file, documents));

  const sets: TokenSet[] = [];
  const plain: Statement[] = [];
  for (const file of files) {
    const start = { file: file.name, line: 1 };
    const values = withOtherFiles(documents.valuesOf(file), file, documents) as Values;
    const variables = stepsOfVariables(values);
    const own = variables ?? stepsOfSingleFile(values);
    if (variables) plain.push(...plainIn(besideVariables(values), start));
    if (own) steps.push(...own);
    else if (holdsTokens(values)) {
      const mode = textAt(values, '$extensions', 'com.figma.modeName');
      sets.push({ name: mode ?? nameOf(file), tree: values, isMode: mode !== undefined });
      plain.push(...plainIn(values, start));
    } else {
      const { statements } = readTree(file.text, 'token-file', start);
      const isUsed = ({ path, label }: Statement): boolean => file.text.includes(`{${[...path, label].join('.')}}`);
      documents.warnings.push(...warnOfUnplaced(statements.filter((one) => isDimension(one) && !isUsed(one))));
      plain.push(...statements);
    }
  }
  const { warnings } = documents;
  const statements = await readSteps(
    [...stepsOfSets(sets), ...steps],
    { file: given[0]?.name ?? '', line: 1 },
    warnings,
  );
  return { statements: [...statements, ...plain], warnings, files: documents.files };
}

/** Tokens that a script exports, as Style Dictionary lets them be written. */
export async function readTokenValues(values: Values, start: Location): Promise<Reading> {
  const warnings: Warning[] = [];
  const statements = await readSteps([always(values)], start, warnings);
  return { statements: [...statements, ...plainIn(values, start)], warnings };
}

/** The keys beside a file's tokens that have a bare value. */
function plainIn(values: Values, start: Location): Statement[] {
  return readPlain(
    mapTokens(values, () => undefined, true),
    start,
  ).statements.filter(({ label }) => !/^(type|name|version)$/.test(label));
}

/** Style Dictionary's config stands for the files that it lists. */
function sourcesOf(file: DesignFile, documents: Documents): DesignFile[] {
  const values = documents.valuesOf(file);
  if (!values.platforms || !Array.isArray(values.source) || !file.path) return [file];
  const cwd = dirname(file.path);
  return [values.include ?? [], values.source].flat().flatMap((pattern) => {
    const paths = globSync(String(pattern), { cwd, followSymbolicLinks: false }).filter((path) =>
      /\.(json[c5]?|ya?ml|tokens)$/.test(path),
    );
    if (paths.length === 0)
      documents.warnings.push({
        message: `No JSON or YAML file matches ${pattern}.`,
        source: placeOf(values, ['source']),
      });
    return paths.sort().map((path) => documents.open(resolve(cwd, path), file).file);
  });
}

/** `dark.json` and `dark/colors.json` are both of the dark theme. */
function nameOf({ name }: DesignFile): string {
  return `${basename(dirname(name))} ${basename(name)}`;
}

/** The default of every step, then each other context by itself. One that changes a colour is a theme. */
async function readSteps(steps: Step[], start: Location, warnings: Warning[]): Promise<Statement[]> {
  const settings: Statement[] = [];
  const dimensions: Statement[][] = [];
  const readWith = async (changed?: Step, context = ''): Promise<Statement[]> => {
    const trees = steps.flatMap((step) => (step === changed ? step.get(context) : step.values().next().value) ?? []);
    const { tokens, extensions } = flatten(merged(trees, isToken), start);
    const read = statementsOf(await expand(tokens, extensions, warnings), warnings);
    settings.push(...read.settings);
    dimensions.push(read.dimensions);
    return read.statements;
  };
  const contentOf = ({ path, label, text }: Statement): string => `${path} ${label} ${text}`;
  const base = await readWith();
  const inBase = new Set(base.map(contentOf));
  const others = steps.flatMap((step) => [...step.keys()].slice(1).map((context) => ({ step, context })));
  const isScheme = ({ context }: { context: string }): number => Number(schemeIn(context) !== undefined);
  others.sort((a, b) => isScheme(b) - isScheme(a));
  if (others.length > MOST_MODES) {
    const left = others.splice(MOST_MODES).map(({ context }) => context);
    warnings.push({
      message: `Only ${MOST_MODES} modes are read beside the default. Left out: ${left.join(', ')}.`,
      source: start,
    });
  }

  const themes = new Map<string, Statement[]>();
  const alternatives: Statement[] = [];
  for (const { step, context } of others) {
    const statements = await readWith(step, context);
    const changed = statements.filter((statement) => !inBase.has(contentOf(statement)));
    if (!changed.some(({ text }) => /^(#|[a-z]+\()/i.test(text) && parseColor(text))) {
      alternatives.push(...changed.map((one) => ({ ...one, path: [...one.path, context] })));
      continue;
    }
    if (themes.size === 0) themes.set(themeName([...step.keys()][0] ?? '', step), base);
    const name = themeName(context, step);
    // Two collections may each have a dark mode, which make one theme.
    themes.set(name, themes.has(name) ? withChanges(themes.get(name) ?? [], changed) : statements);
  }
  const themed = acrossModes(themes).map((statement) => ({ ...statement, isShade: true }));
  // A token that any mode refers to is read through that reference.
  const inEachMode = dimensions.map((all) => new Set(all.map(keyOf)));
  const unused = dimensions[0]?.filter((one) => inEachMode.every((keys) => keys.has(keyOf(one))));
  warnings.push(...warnOfUnplaced(unused ?? []));
  return [...(themes.size > 0 ? themed : base), ...alternatives, ...settings];
}

function withChanges(statements: Statement[], changed: Statement[]): Statement[] {
  return [...new Map([...statements, ...changed].map((one) => [`${one.path} ${one.label}`, one])).values()];
}

/** "Acme Dark" is the theme `dark`, if it is the first of its kind among the step's contexts. */
function themeName(context: string, step: Step): string {
  const scheme = schemeIn(context);
  const names = [...step.keys()];
  const first = names.find((name) => slug(name) === scheme) ?? names.find((name) => schemeIn(name) === scheme);
  if (scheme) return first === context ? scheme : slug(context);
  const isUnnamedLight =
    context === names[0] &&
    names.some((name) => schemeIn(name) === 'dark') &&
    !names.some((name) => schemeIn(name) === 'light');
  return isUnnamedLight ? 'light' : slug(context) || 'default';
}
