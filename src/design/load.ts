import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { memoizeWeakly } from '../model/collections.js';
import type { Design, Token } from '../model/design.js';
import { InputError } from '../model/errors.js';
import { projectRoot } from '../model/root.js';
import { assembleDesign } from './assemble/design.js';
import { type Companion, openCompanions } from './companions.js';
import type { DesignFile } from './file.js';
import { batchesOf, formatOf, readStatements } from './formats.js';
import { openSources, type Sources } from './open.js';
import type { ConfiguredSource, DesignSource } from './source.js';
import { withDoubt } from './stale.js';
import type { Reading, Statement } from './statement.js';

/** The files that are read with the documents of a design. */
type Companions = Awaited<ReturnType<typeof openCompanions>>;

const MOST_CACHED = 20;
const cache = new Map<string, { design: Design; stamps: string }>();
const objectIds = memoizeWeakly((_theme: object) => randomUUID());

/** `source` is a file path, the text of a DESIGN.md, a design system's name, a theme object, or a list of these. */
export function loadDesign(source: DesignSource): Promise<Design> {
  return loadDesignFrom(source, projectRoot());
}

/** Relative paths start at `root`, and so do the file names in the design's locations. */
export async function loadDesignFrom(source: ConfiguredSource, root: string): Promise<Design> {
  const sources = await openSources(source, root);
  const companions = await companionsOf(sources.files, root);
  const key = JSON.stringify([root, sources.files, sources.objects.map(({ theme }) => objectIds(theme)), companions]);
  const known = cache.get(key);
  if (known && known.stamps === stampsOf(known.design)) return structuredClone(known.design);
  const design = await readDesign(sources, companions, root);
  if (cache.size >= MOST_CACHED) cache.clear();
  // A missing import may be there the next time.
  if (design.warnings.length === 0 || sources.files.every((file) => formatOf(file) === 'markdown'))
    cache.set(key, { design, stamps: stampsOf(design) });
  return structuredClone(design);
}

/** The key of the cache has the text of the files that were given, but not of those that they import. */
function stampsOf({ files }: Design): string {
  return JSON.stringify(files.map((path) => existsSync(path) && readFileSync(path, 'utf8')));
}

async function companionsOf(files: DesignFile[], root: string): Promise<Companions> {
  const found = await Promise.all(files.map((file) => openCompanions(file, root)));
  const seen = new Set(files.map(({ path }) => path));
  const unseen = (kind: keyof Companions): Companion[] =>
    found.flatMap((one) => one[kind]).filter(({ path }) => !seen.has(path) && seen.add(path));
  return { tokenFiles: unseen('tokenFiles'), stylesheets: unseen('stylesheets'), themes: unseen('themes') };
}

async function readDesign({ files, objects }: Sources, companions: Companions, root: string): Promise<Design> {
  const { tokenFiles, stylesheets, themes } = companions;
  const [main = { name: 'The theme object', text: '' }] = files;
  const own = await Promise.all(batchesOf(files).map((batch) => readStatements(...batch)));
  if (objects.length > 0) own.push(await (await import('./themes/read.js')).readThemeObjects(objects, root));
  const [ofTokenFiles = [], sheets = [], background = []] = await Promise.all(
    [tokenFiles, stylesheets, themes].map((kind) => Promise.all(batchesOf(kind).map(readCompanion))),
  );
  const statements = own.flatMap((one) => one.statements);
  const others = ofTokenFiles.map((reading) => withDoubt(reading, statements));
  const library = own.find((one) => one.library)?.library;
  const paths = [
    ...[...files, ...tokenFiles, ...stylesheets, ...themes].flatMap(({ path }) => path ?? []),
    ...[...own, ...others, ...sheets].flatMap((one) => one.files ?? []),
  ];
  const lent = background.flatMap((one) => one.statements);
  const ofProject = [...stylesheets, ...tokenFiles, ...themes];
  if (ofProject.some(({ name, text }) => /tailwind/.test(name + text)))
    lent.push(...(await (await import('./project-tailwind.js')).defineClasses(statements, ofProject, lent)));
  const assemble = (readings: Reading[], isRead: (path: string) => boolean, lenders = lent): Design => ({
    name: own[0]?.title || fallbackName(main),
    files: [...new Set(paths)].filter(isRead),
    ...(library && { library }),
    ...assembleDesign([...own, ...readings], lenders),
  });
  const isNoneOf =
    (left: DesignFile[]) =>
    (path: string): boolean =>
      left.every((one) => one.path !== path);
  const supplied = sheets.map(({ statements }) => ({
    statements: statements.map((statement) => ({ ...statement, isSupplied: true })),
    warnings: [],
  }));
  const design = assemble([...others, ...supplied], isNoneOf([...stylesheets, ...themes]));
  // Tailwind's theme is part of the design where it gives a meaning to names that the document uses.
  const unaided = themes.length > 0 && assemble([...others, ...supplied], isNoneOf([...stylesheets, ...themes]), []);
  if (unaided && !isDeepStrictEqual(unaided, design)) design.files.push(...themes.flatMap(({ path }) => path ?? []));
  const isOwn = ({ source }: Token): boolean => !stylesheets.some(({ name }) => name === source.file);
  if (statesEnough({ ...design, tokens: design.tokens.filter(isOwn) }, statements)) return design;

  // A document that only points to a stylesheet has its design there.
  const pointedTo = stylesheets.length > 0 ? assemble([...others, ...sheets], isNoneOf(themes)) : design;
  if (!statesEnough(pointedTo, statements)) throw new InputError(nothingToCheck(main, pointedTo));
  return pointedTo;
}

/** A broken file beside the design is worth a warning, not the loss of the design. */
async function readCompanion([file, ...others]: [Companion, ...Companion[]]): Promise<Reading> {
  if (file.fault) return { statements: [], warnings: [{ message: file.fault }] };
  try {
    return await readStatements(file, ...others);
  } catch (error) {
    if (error instanceof InputError) return { statements: [], warnings: [{ message: error.message }] };
    throw error;
  }
}

/** A long document with a stray colour or duration in it is about something else. */
function statesEnough({ tokens, layout }: Design, statements: Statement[]): boolean {
  const looks = tokens.filter(({ group }) => !/^(duration|easing|breakpoint|fontWeight|lineHeight)$/.test(group));
  const weight = looks.reduce((sum, { certain }) => sum + (certain ? 1 : 0.5), 0);
  const written = statements.filter(({ origin }) => origin === 'prose' || origin === 'labelled').length;
  const isDeclared = statements.some(({ origin }) => origin === 'front-matter' || origin === 'token-file');
  if (written <= 12 || (isDeclared && tokens.some(({ certain }) => certain)))
    return tokens.length > 0 || layout.containerWidth !== undefined;
  return weight >= (written > 60 ? 3 : 1.5);
}

function nothingToCheck({ name }: DesignFile, { warnings }: Design): string {
  const causes = warnings
    .slice(0, 3)
    .map(({ message, source }) => `\n  ${source ? `${source.file}:${source.line}: ` : ''}${message}`);
  return `${name} has nothing to check: it states no palette, type, spacing or other design values.${causes.join('')}`;
}

function fallbackName({ path }: DesignFile): string {
  if (!path) return 'Design';
  return /^design\.md$/i.test(basename(path)) ? basename(dirname(path)) : basename(path);
}
