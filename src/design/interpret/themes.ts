import { parseColor } from '../../values/color.js';
import { oklab } from '../../values/culori.js';
import { isData, keyOf, type Statement, unmarked } from '../statement.js';
import { DEFAULT, MODE, SAYS_MODE, THEME_WORDS, themeOf } from '../words/names.js';
import { anyWord, slug } from '../words/pattern.js';
import { roleOfName } from '../words/roles.js';

const AFFIX = /^((?:colors?-)?)(?:(light|dark)-(.+)|(.+)-(light|dark))$/;

/** Gives each statement the theme that its column, title, key or name puts it in. */
export function assignThemes(statements: Statement[]): Statement[] {
  const titles = new Set(statements.flatMap(({ path }) => path));
  const bothTitled = new Set([...titles].map(themeOf)).size > 2;
  const placed = byAffix(statements.map((statement) => byPlace(statement, bothTitled)));

  const themed = new Map<string, Set<string>>();
  for (const statement of placed) {
    if (statement.theme)
      themed.set(twinKey(statement), (themed.get(twinKey(statement)) ?? new Set()).add(statement.theme));
  }
  for (const [statement, theme] of frontMatterTwins(placed))
    if (!themed.has(twinKey(statement))) themed.set(twinKey(statement), new Set([theme]));
  // Beside `.dark`, what `:root` says of the same name is the light theme.
  return placed.map((statement) => {
    const others = !statement.theme && statement.label ? themed.get(twinKey(statement)) : undefined;
    const theme = others && ['light', 'dark'].find((name) => !others.has(name));
    return theme ? { ...statement, theme, isBase: true } : statement;
  });
}

/** The front matter's colours that the document gives again for a theme, where that theme inverts the front matter's. */
function frontMatterTwins(statements: Statement[]): [Statement, string][] {
  const inText = statements.filter((one) => one.theme && one.origin !== 'front-matter' && !one.isSupplied);
  if (new Set(inText.map(({ theme }) => theme)).size !== 1) return [];
  const byName = new Map(inText.map((one) => [slug(one.label), one]));
  const pairs = statements.flatMap((own) => {
    const twin = own.origin === 'front-matter' && !own.theme && parseColor(own.text) && byName.get(slug(own.label));
    return twin ? { own, twin } : [];
  });
  const inverts = pairs.some(
    ({ own, twin }) => invertsPage(twin, twin.label) && !invertsPage({ ...own, theme: twin.theme }, own.label),
  );
  return inverts ? pairs.map(({ own, twin }) => [own, twin.theme ?? '']) : [];
}

function twinKey(statement: Statement): string {
  return `${statement.origin} ${keyOf(statement)}`;
}

function byPlace(statement: Statement, bothTitled: boolean): Statement {
  if (statement.theme || statement.isShade) return statement;
  const { path, label, column = '' } = statement;
  if (themeOf(column)) return { ...statement, theme: themeOf(column) };

  // "Dark" alone over some colours, or under `primary`, is a shade and no theme.
  const isTitle = (name: string): boolean => Boolean(themeOf(name)) && (bothTitled || SAYS_MODE.test(slug(name)));
  const title = path.findLast((name) => isTitle(name) || (isData(statement) && /^dark$/i.test(name)));
  if (title) return { ...statement, theme: themeOf(title), path: path.filter((name) => name !== title) };
  const suffix = /^(.+?)\s*\(([^)]+)\)?$/.exec(label);
  if (suffix?.[1] && themeOf(suffix[2] ?? ''))
    return { ...statement, label: suffix[1], theme: themeOf(suffix[2] ?? '') };
  return statement;
}

/** `light-ink` or `ink: {dark: …}` name themes if the page's own colours are among those so named. */
function byAffix(statements: Statement[]): Statement[] {
  const split = statements.map((statement) =>
    statement.theme || statement.isShade ? undefined : splitAffix(statement),
  );
  const spellings = new Map<string, Set<string>>();
  statements.forEach((statement, index) => {
    const key = keyOf(split[index] ?? statement);
    spellings.set(key, (spellings.get(key) ?? new Set()).add(split[index]?.theme ?? ''));
  });
  const hasTwin = (statement: Statement): boolean => (spellings.get(keyOf(statement))?.size ?? 0) > 1;
  const shadeGroups = new Set(
    statements.filter(({ label }) => /^(main|base|default)$/i.test(label)).map(({ path }) => slug(path.join(' '))),
  );
  const isPair = (statement: Statement): boolean => {
    const found = spellings.get(keyOf(statement));
    return Boolean(found?.has('light') && found.has('dark')) && !shadeGroups.has(keyOf(statement));
  };

  // A colour that has a light and a dark form beside its own has shades, and so have the others then.
  const hasShades = statements.some(
    (statement, index) => split[index] && !isData(statement) && spellings.get(keyOf(split[index]))?.size === 3,
  );
  const namesThemes =
    !hasShades && split.some((one, index) => one && hasTwin(one) && invertsPage(one, statements[index]?.label ?? ''));
  return statements.map((statement, index) => {
    const one = split[index];
    const isKey = one && isData(statement) && themeOf(statement.label) && isPair(one);
    return one && (isKey || (namesThemes && hasTwin(one))) ? one : statement;
  });
}

function splitAffix(statement: Statement): Statement | undefined {
  const { path, label } = statement;
  if (/^(light|dark)$/i.test(label) && path.length > 0) {
    return { ...statement, path: path.slice(0, -1), label: path.at(-1) ?? '', theme: label.toLowerCase() };
  }
  const [, group = '', prefix, after, before, suffix] = AFFIX.exec(slug(label)) ?? [];
  const theme = prefix ?? suffix;
  return theme
    ? { ...statement, label: (label.startsWith('--') ? '--' : '') + group + (after ?? before), theme }
    : undefined;
}

/** Many designs have a `canvas-dark` for dark bands of a light page. Pale "dark ink" only makes sense as a theme. */
function invertsPage({ label, text, theme }: Statement, written: string): boolean {
  const color = parseColor(/#\w+|\w+\([^)]*\)/.exec(text)?.[0] ?? '');
  const role = roleOfName(label);
  if (!color) return false;
  const isPale = oklab(color).l > 0.6;
  if (role === 'text') return isPale === (theme === 'dark');
  return role === 'canvas' && !/-(light|dark)$/.test(slug(written)) && isPale === (theme === 'light');
}

/** The theme that the document calls its default, else the one that it states without a name. */
export function defaultTheme(statements: Statement[]): string | undefined {
  const texts = new Set(
    statements.flatMap(({ path, label, column = '', text }) => [...path, column, `${label}: ${text}`]),
  );
  const all = unmarked([...texts].join('\n'));
  const called = Object.entries(THEME_WORDS).find(([, list]) => {
    const [theme, mode, standard] = [anyWord(list), anyWord(MODE), anyWord(DEFAULT)];
    const before = `${theme}[ -]*(${mode})?[ (:,]*((is|by|the|as|por) ){0,2}${standard}|${theme}-first`;
    return new RegExp(`${before}|${standard}[ _-]*(${mode})?[ :]*(is )?${theme}`, 'i').test(all);
  });
  return called?.[0] ?? statements.find(({ isBase }) => isBase)?.theme;
}
