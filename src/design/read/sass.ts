import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ChildNode } from 'postcss';
import { parse } from 'postcss-scss';
import type * as Sass from 'sass';
import { firstLine } from '../../model/errors.js';
import type { Location } from '../../model/location.js';
import { foldersUpFrom } from '../../model/paths.js';
import { formatColor, parseColor } from '../../values/color.js';
import { type DesignFile, openFileSync } from '../file.js';
import { type Reading, type Statement, variableOf, type Warning } from '../statement.js';
import { scalesLeftPartial } from '../tokens/lost.js';
import { isDimension, warnOfUnplaced } from '../tokens/unplaced.js';
import { readStylesheet } from './stylesheet.js';

type Compiler = Pick<typeof Sass, 'compileString' | 'Logger' | 'sassNull'>;

const ENTRY = `@use 'sass:meta';
@use 'design-gate:file' as design;
$all: collect(meta.module-variables('design'));`;
const MOST_FAULTS = 30;
const CSS_FUNCTION =
  /^(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color(-mix)?|light-dark|calc|clamp|min|max|var|env|url|cubic-bezier|steps|linear|[a-z-]+-gradient|(translate|scale|rotate|skew)\w*|blur|invert|grayscale|brightness|saturate|contrast|sepia|hue-rotate|drop-shadow|minmax|repeat|format|local)$/i;

/** The variables of a Sass file and of those that it forwards or imports, as the project's own Sass works them out. */
export function readSass(file: DesignFile): Reading {
  const path = file.path ?? join(file.root ?? '.', file.name);
  const sass = findSass([path, join(file.root ?? '.', 'package.json'), import.meta.url]);
  if (!sass) return readLiterals(file, 'Install "sass" in the project to have it worked out.');
  const warnings: Warning[] = [];
  const lost: Statement[] = [];
  let { text } = file;
  for (;;) {
    try {
      const reading = compile(sass, { ...file, path, text });
      const statements = [...reading.statements, ...scalesLeftPartial(lost, [])];
      return { ...reading, statements, warnings: [...warnings, ...reading.warnings] };
    } catch (error) {
      const { span, sassMessage = firstLine(error) } = error as Partial<Sass.Exception>;
      const line = (span?.start.line ?? 0) + 1;
      const isOwn = span?.url?.href === pathToFileURL(path).href;
      const at =
        span?.url?.protocol === 'file:' && !isOwn ? openFileSync(fileURLToPath(span.url), file.root ?? '.') : file;
      warnings.push({ message: `Sass can't work this out: ${sassMessage}`, source: { file: at.name, line } });
      const rest = isOwn && warnings.length <= MOST_FAULTS ? withoutStatementAt(text, line) : text;
      if (rest === text) {
        const literals = readLiterals(file, 'Sass could not compile the file.');
        return { ...literals, warnings: [...warnings.slice(0, 1), ...literals.warnings] };
      }
      lost.push(...declaredAt(file.name, text, line));
      text = rest;
    }
  }
}

function findSass(starts: string[]): Compiler | undefined {
  for (const require of starts.map((start) => createRequire(start))) {
    for (const name of ['sass', 'sass-embedded']) {
      try {
        return require(name);
      } catch {
        // The next place may have it.
      }
    }
  }
  return undefined;
}

function compile(sass: Compiler, file: DesignFile & { path: string }): Reading {
  const url = pathToFileURL(file.path);
  let variables: Sass.Value | undefined;
  const { css, loadedUrls } = sass.compileString(ENTRY, {
    logger: sass.Logger.silent,
    importers: [
      {
        canonicalize: (name: string) => (name === 'design-gate:file' ? url : null),
        load: () => ({ contents: file.text, syntax: file.path.endsWith('.sass') ? 'indented' : 'scss' }),
      },
      { findFileUrl: (name: string) => (name.includes(':') ? null : new URL(name, url)) },
    ],
    loadPaths: foldersUpFrom(dirname(file.path)).map((folder) => join(folder, 'node_modules')),
    functions: {
      'collect($variables)': ([all]) => {
        variables = all;
        return sass.sassNull;
      },
    },
  });
  const imported = loadedUrls
    .filter(({ protocol, href }) => protocol === 'file:' && href !== url.href)
    .map((one) => fileURLToPath(one));
  const sources = [file, ...imported.map((path) => openFileSync(path, file.root ?? '.'))];
  const places = placesIn(sources);
  const lost: Statement[] = [];
  const start = { file: file.name, line: 1 };
  const reading: Reading = { statements: [], warnings: [], files: imported };
  const add = (value: Sass.Value, keys: string[], source: Location): void => {
    const map = value.asList.size > 0 ? value.tryMap() : undefined;
    for (const [key, inner] of map?.contents ?? []) {
      const name = cssOf(key).replace(/^"|"$/g, '');
      add(inner, [...keys, name], keys.length === 0 ? (places.get(`$${name.replaceAll('_', '-')}`) ?? source) : source);
    }
    if (map || value.realNull === null || value.asList.size === 0 || keys.length === 0) return;
    const text = cssOf(value);
    // Sass passes a function that it doesn't know on to the CSS.
    const unknown = [...text.replace(/"[^"]*"/g, '').matchAll(/([\w-]+)\(/g)].find(
      ([, name = '']) => !CSS_FUNCTION.test(name),
    );
    (unknown ? lost : reading.statements).push(statementOf(keys, text, source));
    if (unknown)
      reading.warnings.push({
        message: `$${keys[0]} can't be worked out: the function ${unknown[1]}() is not defined. Name the file that loads both.`,
        source,
      });
  };
  if (variables) add(variables, [], start);
  const properties = readStylesheet(css, file.name).statements.map((one) => ({
    ...one,
    source: places.get(one.label) ?? start,
  }));
  return withOmissions({ ...reading, statements: [...reading.statements, ...properties] }, lost, sources);
}

/** Adds what follows from the variables that can't be worked out, and from those whose purpose isn't known. */
function withOmissions(reading: Reading, lost: Statement[], sources: Pick<DesignFile, 'text'>[]): Reading {
  const uses = sources.flatMap(({ text }) => text.match(/\$[\w-]+(?![\w-]|\s*:)/g) ?? []);
  const used = new Set(uses.map((name) => name.slice(1).replaceAll('_', '-')));
  const dimensions = reading.statements.filter((one) => {
    const [name = one.label] = one.path;
    return isDimension(one) && !variableOf(one) && !used.has(name.replaceAll('_', '-'));
  });
  return {
    ...reading,
    statements: [...reading.statements, ...scalesLeftPartial(lost, reading.statements)],
    warnings: [...reading.warnings, ...warnOfUnplaced(dimensions, '$')],
  };
}

function cssOf(value: Sass.Value): string {
  if (value.asList.size === 1 && value.asList.first() === value) return rounded(String(value));
  return value.asList.map(cssOf).join(value.separator === ',' ? ', ' : value.separator === '/' ? ' / ' : ' ');
}

/** Sass prints a colour that it has worked out with ten decimals. */
function rounded(css: string): string {
  const color = /^(rgb|hsl)a?\(/.test(css) ? parseColor(css) : undefined;
  return color ? formatColor(color) : css;
}

function statementOf(keys: string[], written: string, source: Location): Statement {
  const text = written.replace(/\s+/g, ' ').slice(0, 3000);
  const declared = /^spacers?(-|$)/.test(keys[0] ?? '') ? ({ property: 'spacing' } as const) : undefined;
  return { path: keys.slice(0, -1), label: keys.at(-1) ?? '', text, origin: 'token-file', declared, source };
}

/** The first line that sets each variable and each custom property. */
function placesIn(files: DesignFile[]): Map<string, Location> {
  const places = new Map<string, Location>();
  for (const { name: file, text } of files) {
    for (const [index, line] of text.split('\n').entries()) {
      const name = /^(\$[\w-]+)\s*:|^\s*(--[\w-]+)\s*:/.exec(line)?.slice(1).find(Boolean);
      const key = name?.startsWith('$') ? name.replaceAll('_', '-') : name;
      if (key && !places.has(key)) places.set(key, { file, line: index + 1 });
    }
  }
  return places;
}

function topLevelOf(text: string): ChildNode[] {
  try {
    return parse(text, { map: false }).nodes;
  } catch {
    return [];
  }
}

function statementAt(text: string, line: number): ChildNode | undefined {
  return topLevelOf(text).find(({ source }) => (source?.end?.line ?? 0) >= line);
}

/** The variables and custom properties that are set by the statement at this line. */
function declaredAt(file: string, text: string, line: number): Statement[] {
  const node = statementAt(text, line);
  return [node, ...(node?.type === 'rule' ? node.nodes : [])].flatMap((one) =>
    one?.type === 'decl' && /^(\$|--)/.test(one.prop)
      ? [statementOf([one.prop.replace(/^\$/, '')], one.value, { file, line })]
      : [],
  );
}

function withoutStatementAt(text: string, line: number): string {
  const node = statementAt(text, line);
  const [first = line, last = line] = [node?.source?.start?.line, node?.source?.end?.line];
  return text
    .split('\n')
    .map((one, index) => (index + 1 >= first && index < last ? '' : one))
    .join('\n');
}

/** Without Sass, only values that need no working out are read. */
function readLiterals({ name, text }: DesignFile, advice: string): Reading {
  const reading: Reading = { statements: [], warnings: [] };
  const known = new Map<string, string>();
  const lost: Statement[] = [];
  for (const node of topLevelOf(text)) {
    if (node.type !== 'decl' || !node.prop.startsWith('$')) continue;
    const written = node.value.replace(/\s*!(default|global)/g, '');
    const value = known.get(written) ?? written;
    const source = { file: name, line: node.source?.start?.line ?? 1 };
    const isPlain =
      !/\$|#\{|^\(|[*/]|\s[+-]\s/.test(value.replace(/\([\d\s.,%/]*\)/g, '')) &&
      !/(?<!rgba?|hsla?|oklch|bezier)\(/.test(value);
    (isPlain ? reading.statements : lost).push(statementOf([node.prop.slice(1)], value, source));
    if (isPlain) known.set(node.prop, value);
    else reading.warnings.push({ message: `${node.prop} can't be worked out. ${advice}`, source });
  }
  return withOmissions(reading, lost, [{ text }]);
}
