import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { parse } from 'postcss';
import { type DesignFile, isFile } from './file.js';
import { CLASS_GROUP, MEANINGS, NAMESPACES } from './interpret/tailwind.js';
import { isData, type Statement } from './statement.js';

/** What the editors' plugins and Prettier's use of Tailwind 4. */
interface Tailwind {
  __unstable__loadDesignSystem?(css: string, options: object): Promise<DesignSystem>;
}

interface DesignSystem {
  candidatesToCss(classes: string[]): (string | null)[];
  theme: { get(names: string[]): string | null };
}

const TAILWIND_ENTRY = /@import\s+["']tailwindcss[/"']/;
const CODE = /`([^`]+)`/g;
const MOST_CLASSES = 2000;

/**
 * Definitions for the classes that the documents name, by the project's own Tailwind 4 or else by its Tailwind 3 config.
 * `themes` has what the project's stylesheets and that config state.
 */
export async function defineClasses(
  documents: Statement[],
  sheets: DesignFile[],
  themes: Statement[],
): Promise<Statement[]> {
  const words = documents
    .flatMap((one) => (isData(one) ? [] : [...one.text.matchAll(CODE)]))
    .flatMap(([, code = '']) => code.split(/\s+/));
  const classes = [...new Set(words.map((word) => word.replace(/^.*:(?![^[]*\])|\/\d+$/g, '')))].slice(0, MOST_CLASSES);
  const entry = sheets.find(({ text }) => TAILWIND_ENTRY.test(text));
  const system = entry && classes.length > 0 ? await designSystemOf(entry) : undefined;
  if (!entry || !system) return themes.flatMap(asVariable);

  const defining = (label: string, text: string, path: string[] = [], column?: string): Statement => ({
    path,
    label,
    column,
    text,
    origin: 'code',
    source: { file: entry.name, line: 1 },
  });
  const settings = system
    .candidatesToCss(classes)
    .flatMap((css, index) =>
      declarationsIn(css ?? '').map(([property, value], order) =>
        defining(`${classes[index]} ${order}`, value, [CLASS_GROUP], property),
      ),
    );
  const variables = new Map<string, Statement>();
  const users = [...settings];
  for (const { text } of users) {
    for (const [name] of text.matchAll(/--[\w-]+/g)) {
      const value = !variables.has(name) && system.theme.get([name]);
      if (!value) continue;
      variables.set(name, defining(name, value, [], CLASS_GROUP));
      users.push(defining(name, value));
    }
  }
  return [...settings, ...variables.values()];
}

/** `borderRadius.md` of a config is Tailwind 4's `--radius-md`. */
function asVariable(statement: Statement): Statement[] {
  const { declared } = statement;
  const namespace = declared && NAMESPACES[declared.property];
  return namespace && declared.name && !declared.subject
    ? [{ ...statement, path: [], label: `--${namespace}-${declared.name}` }]
    : [];
}

/** Undefined without Tailwind 4, or where it can't read the stylesheet. The default theme then stands in. */
async function designSystemOf({ path, text }: DesignFile): Promise<DesignSystem | undefined> {
  if (!path) return undefined;
  try {
    const tailwind: Tailwind = createRequire(path)('tailwindcss');
    // A plugin or a config is a script of the project, which reading a design never runs.
    const loadModule = async (id: string, base: string, kind: string) => ({
      path: id,
      base,
      module: kind === 'plugin' ? () => {} : {},
    });
    return await tailwind.__unstable__loadDesignSystem?.(text, { base: dirname(path), loadStylesheet, loadModule });
  } catch {
    return undefined;
  }
}

async function loadStylesheet(id: string, base: string): Promise<{ path: string; base: string; content: string }> {
  const folders = createRequire(resolve(base, 'index.css')).resolve.paths(id) ?? [];
  const stems = [base, ...folders].map((folder) => resolve(folder, id));
  for (const path of stems.flatMap((stem) => [stem, `${stem}.css`, `${stem}/index.css`])) {
    if (path.endsWith('.css') && (await isFile(path)))
      return { path, base: dirname(path), content: await readFile(path, 'utf8') };
  }
  return { path: id, base, content: '' };
}

/** Those that a design can state. A size of text brings a line height that another class may replace, so that is left out. */
function declarationsIn(css: string): [property: string, value: string][] {
  const found = new Map<string, string>();
  parse(css, { map: false }).walkDecls(({ prop, value, parent }) => {
    const property = { '--tw-shadow': 'box-shadow', '--tw-ring-color': 'outline-color' }[prop] ?? prop;
    const isOwn = parent?.type === 'rule' && parent.parent?.type === 'root' && !value.startsWith('var(--tw-');
    if (isOwn && MEANINGS.has(property)) found.set(property, value.replace('calc(infinity * 1px)', '9999px'));
  });
  return [...found];
}
