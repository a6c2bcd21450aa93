import { isData, keyOf, type Statement, unmarked, type Warning } from '../statement.js';
import { slug } from '../words/pattern.js';
import { leadingChannels } from './colors.js';
import { scanLiterals } from './literals.js';
import { type Mention, type Substituted, substitute } from './substitute.js';
import { defaultValue } from './tailwind.js';

/** A statement with values in place of the names that it refers to. */
export type Resolved = Statement & Substituted & { written: string };

const LONGEST_CHAIN = 40;
const SECOND_NAME = /`(--[\w-]+|\{[\w.-]+\})`/;
/** As next/font does, with a class on the page. */
const SET_BY_FONT_LOADER = /^--font-(?!size|weight)/;
const GROUP = /^(colou?rs?|palette|tokens?)-/;

/** Resolves `{colors.ink}`, `var(--ink)`, `ink/70` and Tailwind's names. `background` only lends its definitions. */
export function resolveReferences(statements: Statement[], background: Statement[], warnings: Warning[]): Resolved[] {
  const resolver = new Resolver([...statements, ...background], warnings);
  const named = new Set([...statements, ...background].flatMap(({ theme }) => theme ?? []));
  const themes = [...new Set(['light', 'dark', ...named])].slice(0, 12);

  return statements
    .flatMap((statement) => resolver.expandGroup(statement))
    .flatMap((statement): Resolved[] => {
      const inTheme = (theme?: string): Resolved => resolved(statement, theme, resolver.resolve(statement, theme));
      const first = inTheme(statement.theme);
      const mayVary = first.names.length > 0 && named.size > 0;
      if (statement.theme || !(mayVary || statement.text.includes('light-dark('))) return [first];
      const each = themes.filter((theme) => named.has(theme) || named.size < 2).map(inTheme);
      return each.every(({ text }) => text === each[0]?.text) ? [first] : each;
    });
}

/** Field by field, so that all statements share one shape, which makes the rest of the reading much faster. */
function resolved(statement: Statement, theme: string | undefined, { text, names, unresolved }: Substituted): Resolved {
  const { path, label, column, note, origin, mark, query, variable, quote, isSupplied, source } = statement;
  const written = statement.text;
  return {
    path,
    label,
    column,
    text,
    note,
    origin,
    theme,
    mark,
    query,
    variable,
    quote,
    isSupplied,
    declared: statement.declared,
    source,
    names,
    unresolved,
    written,
  };
}

class Resolver {
  private readonly definitions = new Map<string, Statement[]>();
  private readonly groups = new Map<string, Statement[]>();
  private readonly values = new Map<string | undefined, Map<Statement, string | undefined>>();
  private readonly chain: Statement[] = [];

  constructor(
    statements: Statement[],
    private readonly warnings: Warning[],
  ) {
    const add = (map: Map<string, Statement[]>, key: string, statement: Statement): void => {
      const known = map.get(key) ?? [];
      if (key && known.length < 30) map.set(key, [...known, statement]);
    };
    const named = statements.filter(({ label, origin }) => label && origin !== 'prose');
    for (const statement of [...named.filter(isData), ...named.filter((one) => !isData(one))]) {
      add(this.definitions, keyOf(statement), statement);
      if (isData(statement)) add(this.groups, slug(statement.path.join(' ')), statement);
    }
    // "**Ink** (#111): `--ink`" also gives the value a second name.
    for (const statement of named.filter((one) => !isData(one))) {
      const alias = statement.variable ?? SECOND_NAME.exec(`${statement.text} ${statement.note ?? ''}`)?.[1] ?? '';
      const isStated = /#\w{3}|\d/.test(statement.text.replace(alias, ''));
      const isDefined = this.definitions.get(slug(alias))?.some(({ theme }) => theme === statement.theme);
      if (isStated && !isDefined)
        add(this.definitions, slug(alias), {
          ...statement,
          label: alias.replace(/^\{\w+\.|\}$/g, ''),
          text: statement.text.replace(alias, ''),
        });
    }
  }

  /** `typography: "{typography.button}"` stands for each property of that style. */
  expandGroup(statement: Statement): Statement[] {
    const key = slug(/^\{([^{}]+)\}$/.exec(statement.text)?.[1] ?? '');
    const members = isData(statement) && !this.definitions.has(key) ? this.groups.get(key) : undefined;
    const quote = `${[...statement.path, statement.label].join('.')}: ${statement.text}`;
    const path = /^(typography|font|text-?style)$/i.test(statement.label)
      ? statement.path
      : [...statement.path, statement.label];
    return (
      members?.map((member) => ({ ...statement, path, label: member.label, quote, text: `{${keyOf(member)}}` })) ?? [
        statement,
      ]
    );
  }

  resolve(statement: Statement, theme: string | undefined): Substituted {
    return substitute(statement, theme, (mention) => this.lookUp(mention, statement, theme));
  }

  private lookUp(
    { name, required }: Mention,
    user: Statement,
    theme?: string,
  ): { value: string; definition?: Statement } | undefined {
    const key = slug(name);
    const bare = key.replace(GROUP, '');
    const keys = [key, `colors-${bare}`, `color-${bare}`, bare];
    const named = keys.flatMap((one) => this.definitions.get(one) ?? []);
    // Tailwind's `--color-card: var(--card)` and `--shadow-sm: var(--shadow-sm)` pass on a value that is set elsewhere.
    const isAlias = name.startsWith('--') && (name !== user.label || named.length > 1 || SET_BY_FONT_LOADER.test(name));
    const others = named.filter((one) => (isData(one) && !isAlias) || one !== user);
    const exact = isAlias ? others.filter(({ label }) => label === name) : [];
    const found = exact.length > 0 ? exact : others;
    const fit = (one: Statement): number => (one.theme === theme ? 0 : !one.theme || one.isBase ? 1 : 2);
    for (const definition of found.sort((a, b) => fit(a) - fit(b))) {
      if (!required && this.chain.includes(definition)) continue;
      const value = this.valueOf(definition, theme);
      if (value) return { value, definition };
    }
    const standard = required && name.startsWith('--') ? defaultValue(key) : undefined;
    if (standard) return { value: standard };
    // Text refers to a component by name, not for a value.
    const wantsValue = required && (isData(user) || (user.origin !== 'prose' && !/^components?-/.test(key)));
    const isMissing = wantsValue && found.length === 0 && !this.groups.has(key) && !SET_BY_FONT_LOADER.test(name);
    if (isMissing && (isData(user) || !/\d/.test(user.text.replace(name, '')))) {
      this.warnings.push({ message: `"${name}" is referred to, but not defined.`, source: user.source });
    }
    return undefined;
  }

  private valueOf(definition: Statement, theme: string | undefined): string | undefined {
    const known = this.values.get(theme) ?? new Map<Statement, string | undefined>();
    this.values.set(theme, known);
    if (known.has(definition)) return known.get(definition);
    if (this.chain.includes(definition) || this.chain.length > LONGEST_CHAIN) {
      this.warnOfCycle(definition);
      return undefined;
    }
    this.chain.push(definition);
    const { text, unresolved } = this.resolve(definition, theme);
    this.chain.pop();
    const value = isData(definition) ? (unresolved ? undefined : text) : leadingValue(unmarked(text));
    known.set(definition, value);
    return value;
  }

  private warnOfCycle(definition: Statement): void {
    const start = this.chain.indexOf(definition);
    const cycle = this.chain.slice(Math.max(0, start));
    if (!cycle.every((one) => isData(one) || /^\W*(var\(|\{)[^\s]*\s*$/.test(one.text))) return;
    const first = cycle.reduce((a, b) => (b.source.line < a.source.line ? b : a));
    const from = cycle.indexOf(first);
    const names = [...cycle.slice(from), ...cycle.slice(0, from), first].map(({ label }) => label).join(' → ');
    const message =
      start < 0 ? `References are chained more than ${LONGEST_CHAIN} deep.` : `References form a cycle: ${names}.`;
    this.warnings.push({ message, source: first.source });
  }
}

/** The value that a line gives to its label, if it starts with one. */
function leadingValue(text: string): string | undefined {
  const literal = scanLiterals(text).find(({ kind }) => !['keyword', 'weight', 'invalid'].includes(kind));
  const leads =
    literal && (literal.kind === 'color' ? literal.start <= 24 : /^\W*$/.test(text.slice(0, literal.start)));
  return leadingChannels(text) ?? (leads ? literal.value : undefined);
}
