import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, normalize, relative, resolve, sep } from 'node:path';
import { GENERATED } from './export/marks.js';
import { type DesignFile, isFile, openFile } from './file.js';
import { formatOf } from './formats.js';
import { unmarked } from './statement.js';

const TOKEN_FILE = /^((design[-_.]?)?tokens\.(css|json)|.+\.tokens(\.json)?)$/i;
const MENTIONED_FILE = /(?<![\w./@:-])[\w./@-]{1,200}\.(?:css|json)(?!\w)/g;
const TAILWIND_NAME =
  /\b(?:text|bg|border|rounded|shadow)-(?:[a-z]+-\d{2,3}|\d?x[sl]|sm|md|lg|base)\b|`(?:bg|text)-[a-z]|var\(--/;
const APP_STYLESHEET = /(^|\/)(globals?|app|index|main|theme|tailwind|[\w.-]*tokens)\.css$/;
const LOCAL_IMPORT = /^@import\s+(?:url\()?["'](\.{1,2}\/[^"']+\.css)["']/gm;
const TAILWIND_CONFIGS = ['ts', 'js', 'cjs', 'mjs'].map((extension) => `tailwind.config.${extension}`);
const CALLED_OLD = /\b(?:legacy|old|deprecated|obsolete|retired|stale|unused|supersedes|ignore) +[\w./-]*$/i;
const SAID_UNUSED =
  /^ *(?:is (?:now )?|\()(?:legacy|deprecated|obsolete|retired|stale|unused|outdated|out of date|superseded|no longer (?:used|loaded))/i;
const MOST_FILES = 20;

/** A file that is read with a design. One that can't be opened has a `fault` in place of a text. */
export type Companion = DesignFile & { fault?: string };

interface Companions {
  /** Part of the design. */
  tokenFiles: Companion[];
  /** Named by the design, and read for the variables that it leaves out. */
  stylesheets: Companion[];
  themes: Companion[];
}

export async function openCompanions(main: DesignFile, root: string): Promise<Companions> {
  if (formatOf(main) !== 'markdown') return { tokenFiles: [], stylesheets: [], themes: [] };
  const found = [...(main.path ? await filesBeside(main.path) : []), ...(await filesNamedIn(main, root))];
  const paths = new Set(found.filter((path) => !isRetired(basename(path), main.text)));
  const files = await Promise.all(
    [...paths].map(async (path): Promise<Companion[]> => {
      // `design-gate tokens > tokens.css` empties the file before it reads the design.
      if ((await stat(path)).size === 0) return [];
      return [
        await openFile(path, root).catch(({ message }: Error) => ({ path, name: path, text: '', fault: message })),
      ];
    }),
  );
  // Our own export only repeats the design, and may be out of date.
  const others = files.flat().filter(({ text }) => !text.slice(0, 300).includes(GENERATED));
  return {
    tokenFiles: others.filter(({ name }) => holdsTokens(name)),
    stylesheets: others.filter(({ name }) => !holdsTokens(name)),
    themes: (await themeFiles(main, root)).filter(({ path = '' }) => !paths.has(path)),
  };
}

/** Whether the document names a file only to say that it is out of use: "`tokens.css` is deprecated". */
function isRetired(name: string, text: string): boolean {
  const pieces = unmarked(text).split(name);
  const isDisowned = (after: string, index: number): boolean =>
    CALLED_OLD.test(pieces[index]?.slice(-120) ?? '') || SAID_UNUSED.test(after.slice(0, 60));
  return pieces.length > 1 && pieces.slice(1).every(isDisowned);
}

/** The token files beside a DESIGN.md. */
export async function filesBeside(path: string): Promise<string[]> {
  if (!/^design\.md$/i.test(basename(path))) return [];
  const names = await readdir(dirname(path)).catch(() => []);
  return existing(
    names
      .filter((name) => TOKEN_FILE.test(name))
      .sort()
      .map((name) => join(dirname(path), name)),
  );
}

/** The stylesheets and token files that a document names, as in "see tokens.css". None is outside the project. */
async function filesNamedIn({ path, text }: DesignFile, root: string): Promise<string[]> {
  const folders = path ? [dirname(path), root] : [root];
  const names = [...new Set(text.match(MENTIONED_FILE))].filter((name) => name.endsWith('.css') || holdsTokens(name));
  const isOurs = (one: string): boolean => folders.some((folder) => isInside(one, folder));
  const found = await Promise.all(
    names.slice(0, MOST_FILES).map(async (name) => {
      const direct = await existing(folders.map((folder) => resolve(folder, name)).filter(isOurs));
      return direct.length > 0 || !path || !APP_STYLESHEET.test(name) ? direct : onlyFileNamed(name, dirname(path));
    }),
  );
  const paths = new Set(found.flat());
  for (const one of paths) {
    const imported = paths.size < MOST_FILES ? await importsOf(one) : [];
    for (const other of await existing(imported.filter(isOurs))) paths.add(other);
  }
  return [...paths].slice(0, MOST_FILES);
}

/** A document says `globals.css` for `src/app/globals.css`. */
async function onlyFileNamed(name: string, folder: string): Promise<string[]> {
  const found = (await stylesheetsIn(folder)).filter((path) => path.endsWith(sep + normalize(name)));
  return found.length === 1 ? found : [];
}

async function importsOf(path: string): Promise<string[]> {
  const text = path.endsWith('.css') ? await readFile(path, 'utf8').catch(() => '') : '';
  return [...text.matchAll(LOCAL_IMPORT)].map(([, name = '']) => resolve(dirname(path), name));
}

async function stylesheetsIn(folder: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const patterns = ['*.css', '{src,app,styles,css,assets,resources}/**/*.css'];
  const found = await glob(patterns, { cwd: folder, deep: 4, ignore: ['**/node_modules/**'] });
  return found
    .sort()
    .slice(0, 200)
    .map((one) => resolve(folder, one));
}

function holdsTokens(path: string): boolean {
  return /token/i.test(basename(path));
}

/** The project's Tailwind theme, if the document uses names that it may define. */
async function themeFiles({ path, text }: DesignFile, root: string): Promise<DesignFile[]> {
  if (!path || !isInside(path, root) || path.includes('node_modules') || !TAILWIND_NAME.test(text)) return [];
  const configs = await existing(TAILWIND_CONFIGS.map((name) => join(dirname(path), name)));
  const paths = [...(await stylesheetsIn(dirname(path))), ...configs.slice(0, 1)];
  const files = await Promise.all(paths.map((one) => openFile(one, root).catch(() => undefined)));
  const isTheme = (file: DesignFile): boolean =>
    configs.includes(file.path ?? '') || /^@(theme\b|tailwind base|import\s+["']tailwindcss)/m.test(file.text);
  return files.filter((file): file is DesignFile => file !== undefined && isTheme(file));
}

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !way.startsWith('..') && !isAbsolute(way);
}

async function existing(paths: string[]): Promise<string[]> {
  const found = await Promise.all(paths.map(isFile));
  return paths.filter((_, index) => found[index]).slice(0, MOST_FILES);
}
