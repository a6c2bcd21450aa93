import { join } from 'node:path';
import { InputError } from '../../model/errors.js';
import type { Location } from '../../model/location.js';
import { pathFrom } from '../../model/paths.js';
import { type DesignFile, openFile } from '../file.js';
import { acrossModes } from '../read/modes.js';
import { Formula } from '../read/script/evaluate.js';
import { Modules } from '../read/script/modules.js';
import { readPlain, unwrapped } from '../read/script/plain.js';
import { at, isGroup, keysOf, leavesOf, placeOf, Unknown, type Values } from '../read/values.js';
import type { ImportedTheme } from '../source.js';
import type { Reading, Statement } from '../statement.js';
import { scalesLeftPartial } from '../tokens/lost.js';
import { readTokenValues } from '../tokens/read.js';
import { holdsTokens } from '../tokens/token.js';
import { slug } from '../words/pattern.js';
import type { Installed, Library } from './library.js';
import { installedAt, LIBRARIES, packageImports } from './packages.js';
import { readTheme, type Theme } from './statements.js';

type Named = Theme & { name: string };

interface Script {
  exported: Values;
  themes: Named[];
  files: string[];
}

const SCHEMES = ['light', 'dark'];

/** The themes or the plain values that a script exports. It is parsed, and never run. */
export async function readScript(file: DesignFile): Promise<Reading> {
  const installed = installedAt(file.path ?? join(process.cwd(), file.name));
  const { exported, themes, files } = openScript(file, installed);
  if (themes.length > 0) return { ...readThemes(themes, installed), files };
  const [values, start] = [unwrapped(exported), { file: file.name, line: 1 }];
  if (holdsTokens(values)) return { ...(await readTokenValues(values, start)), files };
  const { statements, warnings } = readPlain(values, start);
  return { statements: [...statements, ...scalesLeftPartial(unknownsIn(values), statements)], warnings, files };
}

/** The values that only running the script would give. */
function unknownsIn(values: Values): Statement[] {
  return leavesOf(values, []).flatMap(({ keys, value }): Statement[] => {
    if (!(value instanceof Unknown) || value instanceof Formula) return [];
    const { code: text, source } = value;
    return [{ path: keys.slice(0, -1), label: keys.at(-1) ?? '', text, origin: 'token-file', source }];
  });
}

/** Theme objects that were given as they are. Their lines come from the scripts that the config imports. */
export async function readThemeObjects(objects: ImportedTheme[], root: string): Promise<Reading> {
  const files = [...new Set(objects.flatMap((one) => one.files))];
  const installed = installedAt(files[0] ?? join(root, 'package.json'));
  const scripts = await Promise.all(files.toReversed().map((path) => scriptAt(path, root, installed)));
  const written = scripts.flatMap((script) => script?.themes ?? []);
  const fallback = { file: files[0] ? pathFrom(root, files[0]) : 'The theme object', line: 1 };

  const themes = objects.map(({ theme }, index) => {
    const values = theme as Values;
    const fitting = LIBRARIES.find((library) => library.fits(values));
    const [twin] = written
      .filter(({ library }) => library === (fitting ?? library))
      .map((one) => ({ ...one, likeness: likeness(one, values) }))
      .filter((one) => one.likeness > 0)
      .sort((a, b) => b.likeness - a.likeness);
    const name = twin?.name ?? (index === 0 ? '' : `theme-${index + 1}`);
    return { library: fitting ?? twin?.library, values, written: twin?.values, source: twin?.source ?? fallback, name };
  });
  const ofLibraries = themes.flatMap(({ library, ...theme }) => (library ? [{ ...theme, library }] : []));
  const exported = scripts.flatMap((script) => (script ? [script.exported, ...Object.values(script.exported)] : []));
  const readings = [
    readThemes(ofLibraries, installed),
    ...themes.filter(({ library }) => !library).map(({ values }) => readPlain(values, fallback, exported)),
  ];
  return {
    statements: readings.flatMap(({ statements }) => statements),
    warnings: readings.flatMap(({ warnings }) => warnings),
    library: readings[0]?.library,
    files,
  };
}

/** The config has run this script already, so one that can't be parsed only goes without lines. */
async function scriptAt(path: string, root: string, installed: Installed): Promise<Script | undefined> {
  try {
    return openScript(await openFile(path, root), installed);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function openScript(file: DesignFile, installed: Installed): Script {
  const made = new WeakSet<object>();
  const modules = new Modules(packageImports(installed, made));
  const exported = modules.exportsOf(file);
  const imported = LIBRARIES.find(({ packages }) => [...modules.packages].some((name) => packages.test(name)));
  const libraryOf = (values: Values): Library | undefined => {
    if (/(^|\/)tailwind\.config\./.test(file.name) && isGroup(values.theme))
      return LIBRARIES.find(({ name }) => name === 'tailwind');
    if (imported && (made.has(values) || imported.fits(values))) return imported;
    const fitting = LIBRARIES.find((library) => library.fits(values));
    return fitting ?? (imported && imported.entries(values).length > 0 ? imported : undefined);
  };
  const candidates = keysOf(exported).flatMap((name) => {
    const source: Location = placeOf(exported, [name]) ?? { file: file.name, line: 1 };
    return candidatesIn(name, exported[name]).map((one) => ({ ...one, source }));
  });
  const themes = candidates.flatMap(({ name, values, source }, index): Named[] => {
    const library = libraryOf(values);
    const isRepeat = candidates.findIndex((one) => one.values === values) < index;
    return library && !isRepeat ? [{ name, library, values, written: values, source }] : [];
  });
  // The options that a theme is made of are often exported beside it.
  const finished = themes.filter(({ values }) => made.has(values));
  return { exported, themes: finished.length > 0 ? finished : themes, files: [...modules.opened.keys()] };
}

/** An export may be a theme, a function of the colour scheme, `{ light, dark }`, or a config with its `design`. */
function candidatesIn(name: string, value: unknown): { name: string; values: Values }[] {
  if (value instanceof Formula) {
    const [parameter, other] = value.parameters;
    if (parameter === undefined) return /theme|default/i.test(name) ? candidatesIn(name, value.apply([])) : [];
    const isFlag = /dark/i.test(parameter);
    if (other || !(isFlag || /mode|scheme/i.test(parameter))) return [];
    return SCHEMES.flatMap((scheme) => candidatesIn(scheme, value.apply([isFlag ? scheme === 'dark' : scheme])));
  }
  if (!isGroup(value)) return [];
  const inner = [...SCHEMES, 'design'].filter((key) => isGroup(at(value, key)));
  if (Array.isArray(value)) return value.flatMap((one) => candidatesIn(name, one));
  const named = inner.flatMap((key) => candidatesIn(key === 'design' ? name : key, value[key]));
  return [{ name, values: value }, ...named];
}

/** Several themes of one script or list are the themes of one design. */
function readThemes(themes: Named[], installed: Installed): Reading {
  const readings = themes.map((theme) => ({ ...readTheme(theme, installed), name: theme.name }));
  const modes = new Map<string, Reading['statements']>();
  const settings = readings.flatMap(({ statements }) => statements.filter(({ declared }) => !declared));
  for (const { name, scheme, statements } of readings) {
    const usual = scheme ?? (/dark/i.test(name) ? 'dark' : 'light');
    const own = statements.filter(({ declared }) => declared);
    modes.set(modes.has(usual) ? slug(name) || `theme-${modes.size + 1}` : usual, own);
  }
  return {
    statements: [...acrossModes(modes), ...settings],
    warnings: readings.flatMap(({ warnings }) => warnings),
    library: readings[0]?.library,
  };
}

/** How many of a script's values the object has too, less those in which the two differ. */
function likeness({ library, values: written }: Theme, values: Values): number {
  const given = new Set(library.entries(values).map(({ name, value }) => `${name} ${value}`));
  const known = library.entries(written).filter(({ value }) => typeof value !== 'object');
  return known.reduce((sum, { name, value }) => sum + (given.has(`${name} ${value}`) ? 1 : -1), 0);
}
