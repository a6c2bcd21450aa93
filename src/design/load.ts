import { basename, dirname, resolve } from 'node:path';
import type { Design, Token } from '../model/design.js';
import { InputError } from '../model/errors.js';
import { projectRoot } from '../model/root.js';
import { assembleDesign } from './assemble/design.js';
import { type Companion, openCompanions } from './companions.js';
import { type DesignFile, fromText, isFile, openFile, readStatements } from './file.js';
import type { Reading } from './statement.js';

const SYSTEM_NAME = /^(?!.*\.(md|markdown|txt|css|json|ya?ml)$)[\p{L}\d][\p{L}\d ._-]{0,60}$/iu;
const MOST_CACHED = 20;
const cache = new Map<string, Design>();

/** `source` is a file path, the text of a DESIGN.md, or a design system's name. */
export function loadDesign(source: string): Promise<Design> {
  return loadDesignFrom(source, projectRoot());
}

/** Relative paths start at `root`, and so do the file names in the design's locations. */
export async function loadDesignFrom(source: string, root: string): Promise<Design> {
  const main = await openSource(source, root);
  const { tokenFiles, stylesheets, themes } = await openCompanions(main, root);
  return designOf(main, tokenFiles, stylesheets, themes);
}

async function openSource(source: string, root: string): Promise<DesignFile> {
  if (typeof source !== 'string') throw new InputError(`A design is a path, a text or a name, not ${typeof source}.`);
  if (!source.trim() || /[\n\r]|:\s*#[0-9a-f]{3}|\{/i.test(source)) return fromText(source, 'The design text');
  const path = resolve(root, source);
  if (!SYSTEM_NAME.test(source) || (await isFile(path))) return openFile(path, root);
  return (await import('./systems/open.js')).openSystem(source, root, process.env.OD_DAEMON_URL);
}

async function designOf(main: DesignFile, ...companions: [Companion[], Companion[], Companion[]]): Promise<Design> {
  const key = JSON.stringify([main, companions]);
  const design = cache.get(key) ?? (await readDesign(main, ...companions));
  if (cache.size >= MOST_CACHED) cache.clear();
  cache.set(key, design);
  return structuredClone(design);
}

async function readDesign(
  main: DesignFile,
  tokenFiles: Companion[],
  stylesheets: Companion[],
  themes: Companion[],
): Promise<Design> {
  const reading = await readStatements(main);
  const [others = [], sheets = [], background = []] = await Promise.all(
    [tokenFiles, stylesheets, themes].map((files) => Promise.all(files.map(readCompanion))),
  );
  const assemble = (readings: Reading[], files: DesignFile[]): Design => ({
    name: reading.title || fallbackName(main),
    files: [main, ...files].flatMap(({ path }) => path ?? []),
    ...assembleDesign(
      [reading, ...readings],
      background.flatMap(({ statements }) => statements),
    ),
  });
  const supplied = sheets.map(({ statements }) => ({
    statements: statements.map((statement) => ({ ...statement, isSupplied: true })),
    warnings: [],
  }));
  const design = assemble([...others, ...supplied], tokenFiles);
  const isOwn = ({ source }: Token): boolean => !stylesheets.some(({ name }) => name === source.file);
  if (statesEnough({ ...design, tokens: design.tokens.filter(isOwn) }, reading)) return design;

  // A document that only points to a stylesheet has its design there.
  const pointedTo = stylesheets.length > 0 ? assemble([...others, ...sheets], [...tokenFiles, ...stylesheets]) : design;
  if (!statesEnough(pointedTo, reading)) throw new InputError(nothingToCheck(main, pointedTo));
  return pointedTo;
}

/** A broken file beside the design is worth a warning, not the loss of the design. */
async function readCompanion(file: Companion): Promise<Reading> {
  if (file.fault) return { statements: [], warnings: [{ message: file.fault }] };
  try {
    return await readStatements(file);
  } catch (error) {
    if (error instanceof InputError) return { statements: [], warnings: [{ message: error.message }] };
    throw error;
  }
}

/** A long document with a stray colour or duration in it is about something else. */
function statesEnough({ tokens, layout }: Design, { statements }: Reading): boolean {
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
