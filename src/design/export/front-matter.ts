import { Document, isMap, visit } from 'yaml';
import { groupBy } from '../../model/collections.js';
import type { Allowed, Component, Design, Part, Stated, Style, Token, TokenGroup } from '../../model/design.js';
import { roleOfName } from '../words/roles.js';
import { uniquelyNamed } from './names.js';

type Tree = { [key: string]: string | Tree };

const GROUP_KEYS: Partial<Record<TokenGroup, string>> = {
  color: 'colors',
  fontFamily: 'fontFamily',
  fontSize: 'fontSize',
  fontWeight: 'fontWeight',
  lineHeight: 'lineHeight',
  letterSpacing: 'letterSpacing',
  radius: 'rounded',
  spacing: 'spacing',
  shadow: 'shadows',
  duration: 'duration',
  easing: 'easing',
  breakpoint: 'breakpoint',
};
const PROPERTY_KEYS: Partial<Record<keyof Style, string>> = {
  color: 'textColor',
  'border-radius': 'rounded',
  'box-shadow': 'shadow',
};
const STATE_ENDINGS = { hover: 'hover', focus: 'focus', active: 'pressed' };

/** What was read, in the spelling that leaves no doubt. Guesses are listed in a comment, so that pasting it promotes none. */
export function toFrontMatter(design: Design): string {
  const tokens = design.tokens.filter(({ medium, supplied }) => !medium && !supplied);
  const styled = new Set(
    [...design.textStyles.map(({ style }) => style), ...[...design.components, ...design.parts].flatMap(stylesOf)]
      .flatMap((style) => Object.values(style).flat())
      .map(({ source, value }) => `${source.line} ${value}`),
  );
  const isListed = (token: Token): boolean =>
    (!token.subject && !/^(font|line|letter)/.test(token.group)) || !styled.has(`${token.source.line} ${token.value}`);
  const listed = groupBy(
    tokens.filter((token) => (token.certain || !token.subject) && isListed(token)),
    ({ group }) => group,
  );
  const groups = Object.entries(GROUP_KEYS).map(([group, key]) => [
    key,
    groupTree(listed.get(group as TokenGroup) ?? []),
  ]);

  const tree: Record<string, Tree> = {
    ...Object.fromEntries(groups),
    typography: typographyTree(design),
    components: looksTree(design.components),
    parts: looksTree(
      design.parts.filter(({ name }) => !design.components.some((one) => one.name === name && one.kind === 'other')),
    ),
    scales: design.scales,
  };
  tree.colors = { ...tree.colors, ...roleTree(design, tree.colors ?? {}) };
  const filled = Object.entries(tree).filter(([, group]) => Object.keys(group).length > 0);
  const document = new Document(
    { name: design.name, ...Object.fromEntries(filled) },
    { aliasDuplicateObjects: false, schema: 'failsafe' },
  );
  visit(document, {
    Pair: (_, { value }, path) => void (isMap(value) && path.length > 2 && Object.assign(value, { flow: true })),
  });

  const guesses = tokens.filter(({ certain, subject }) => !certain && subject);
  const lines = guesses.map(
    ({ group, value, source }) => ` ${group} ${value.replace(/\s+/g, ' ')} (line ${source.line})`,
  );
  if (lines.length > 0) document.comment = [' Guessed from prose, and left out:', ...lines].join('\n');
  return `---\n${document.toString({ lineWidth: 0 })}---`;
}

function stylesOf({ resting, states }: Component | Part): Style[] {
  return [resting, ...Object.values(states)];
}

/** A token that differs by theme is written once, with a value for each. */
function groupTree(tokens: Token[]): Tree {
  const once = tokens.filter(
    ({ range, value }) => !range || range[0] === value || !tokens.some((other) => other.value === range[0]),
  );
  const byName = groupBy(uniquelyNamed(once), ({ name }) => name);
  return Object.fromEntries([...byName].map(([name, values]) => [name, spelled(values)]));
}

/** A colour whose role came from its description gets the role's name as well. */
function roleTree({ roles }: Design, colors: Tree): Tree {
  const entries = Object.entries(roles).flatMap(([role, allowed]) => {
    const unnamed = allowed.filter(
      ({ certain, name = '' }) => certain && !(name in colors && roleOfName(name) === role),
    );
    return unnamed.length > 0 ? [[role in colors ? `${role}-default` : role, spelled(unnamed)]] : [];
  });
  return Object.fromEntries(entries);
}

function typographyTree({ textStyles }: Design): Tree {
  const rows = textStyles.flatMap(({ name, parts, style }, index) => {
    const key = textStyles.findIndex((other) => other.name === name) === index ? name : `${name}-${index}`;
    const row = styleTree(style);
    return Object.keys(row).length > 0 ? [[key, { ...row, ...(parts && { use: parts.join(', ') }) }]] : [];
  });
  return Object.fromEntries(rows);
}

function looksTree(looks: (Component | Part)[]): Tree {
  const entries = looks.flatMap((look) => {
    const { name, selector, resting, states } = look;
    const isSelector = selector === name;
    const inStates = Object.entries(states).map(([state, style]): [string, Tree] => [
      isSelector ? `${name}:${state}` : `${name}-${STATE_ENDINGS[state as keyof typeof STATE_ENDINGS]}`,
      styleTree(style),
    ]);
    const own: [string, Tree] = [name, { ...(selector && !isSelector && { selector }), ...styleTree(resting) }];
    return [own, ...inStates].filter(([, tree]) => Object.keys(tree).length > 0);
  });
  return Object.fromEntries(entries);
}

function styleTree(style: Style): Tree {
  const entries = Object.entries(style).flatMap(([property, allowed]) => {
    // A range for each side, or a value for one theme alone, has no spelling. The prose goes on stating it.
    const isForOneTheme = new Set(allowed.map(({ theme }) => theme)).size === 1 && allowed[0]?.theme !== undefined;
    const certain =
      isForOneTheme || allowed.some(({ range }) => range?.[0].includes(' '))
        ? []
        : allowed.filter((one) => one.certain);
    const key =
      PROPERTY_KEYS[property as keyof Style] ?? property.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return certain.length > 0 ? [[key, spelled(certain)]] : [];
  });
  return Object.fromEntries(entries);
}

function spelled(allowed: Allowed): string | Tree {
  const one = ({ value, range, widths }: Stated): string =>
    `${range ? range.join(' to ') : value}${widths ? ` ${widths[0] > 0 ? `above ${widths[0] - 1}` : `below ${widths[1] + 1}`}px` : ''}`;
  const any = (values: Allowed): string => [...new Set(values.map(one))].join(' or ');
  if (allowed.every(({ theme }) => !theme)) return any(allowed);
  return Object.fromEntries(
    [...groupBy(allowed, ({ theme }) => theme ?? 'light')].map(([theme, values]) => [theme, any(values)]),
  );
}
