import type { Design, Purpose, Stated, Token, TokenGroup } from '../../model/design.js';
import { alphaOf, formatColor } from '../../values/color.js';
import { toPixels } from '../../values/length.js';
import { parseShadow } from '../../values/shadow.js';
import type { Fact } from '../interpret/fact.js';
import { nameOf } from '../interpret/naming.js';
import { isData, unmarked, variableOf } from '../statement.js';
import { stateOf, subjectOf } from '../words/names.js';
import { colorPurposes, ENTRANCE, INTERACTION } from '../words/parts.js';
import { slug } from '../words/pattern.js';
import { GROUPS, valueKey } from './groups.js';
import { ownerOf } from './owner.js';
import { stepsIn } from './scales.js';
import { bearerOf } from './subjects.js';

/** Every named value is a token. A value that is only used is one too, unless a named one has it. */
export function collectTokens(facts: Fact[], scales: Design['scales'], isBanned: (color: string) => boolean): Token[] {
  const candidates = facts.flatMap((fact) => {
    const group = GROUPS[fact.property] ?? 'color';
    const isRowOfScale = /^(font|line|letter)/.test(group) && scales[group] === 'whole' && isNamed(fact);
    const token = toToken(fact, isRowOfScale || stepsIn(facts).has(fact));
    return token ? [{ token, isNamed: isNamed(fact) }] : [];
  });
  const tints = candidates
    .flatMap(({ token }) => (token.group === 'shadow' ? shadowColors(token) : []))
    .filter(({ value }) => !isBanned(value));

  const tokens: Token[] = [];
  const seen = new Set<string>();
  const keyOf = ({ group, value, theme = '', range, medium = '' }: Token): string =>
    `${group} ${valueKey(value)} ${range} ${theme}${medium}`;
  const add = (token: Token, identity: string): void => {
    if (seen.has(identity)) return;
    seen.add(identity).add(keyOf(token)).add(token.value);
    tokens.push(token);
  };
  for (const { token } of candidates.filter((one) => one.isNamed))
    add(token, `${keyOf(token)} ${token.name} ${token.group === 'fontFamily' && token.value}`);
  const used = [...candidates.filter((one) => !one.isNamed).map(({ token }) => token), ...tints];
  for (const token of used.sort(
    (a, b) => Number(b.certain) - Number(a.certain) || Number(!b.subject) - Number(!a.subject),
  )) {
    // A stack may name fallbacks that no other token does.
    add(token, token.group === 'fontFamily' && token.value.includes(',') ? token.value : keyOf(token));
  }
  return tokens;
}

function isNamed(fact: Fact): boolean {
  const { statement, leads, isReference } = fact;
  if (statement.origin === 'prose' || ownerOf(statement)) return false;
  return isData(statement) || (leads && !isReference && statement.label !== '');
}

function toToken(fact: Fact, isStep: boolean): Token | undefined {
  const { property, stated, statement, leads, medium } = fact;
  const group = GROUPS[property];
  if (
    !group ||
    stated.value === 'none' ||
    isClear(stated) ||
    (group === 'spacing' && !isData(statement) && (toPixels(stated.value) ?? 0) < 0)
  )
    return undefined;
  const state = fact.state ?? stateOf(statement.label);
  const description = leads && descriptionOf(fact).slice(0, 200);
  const subject = statement.declared?.subject ?? (!isStep && subjectName(fact));
  const purposes = purposesOf(fact, group);
  const variable = leads && !fact.isReference && variableOf(statement);
  return {
    group,
    ...stated,
    name: withoutGroup(tokenName(fact), group) || slug(group),
    ...(description && { description }),
    ...(state && { state }),
    ...(subject && { subject }),
    ...(purposes.length > 0 && { purposes }),
    ...(medium && { medium }),
    ...(variable && { variable }),
    ...(statement.declared?.key && { key: statement.declared.key }),
    ...(statement.isSupplied && { supplied: true }),
  };
}

/** The other cells of its row, or the words that follow it in a list item. */
function descriptionOf({ statement }: Fact): string {
  if (statement.note !== undefined || statement.origin !== 'labelled') return statement.note ?? '';
  return /(?:\)\s*:|\s[—–-])\s*(\p{L}.*)/su.exec(unmarked(statement.written))?.[1]?.replace(/\s+/g, ' ').trim() ?? '';
}

function subjectName(fact: Fact): string {
  const { parts = [], selector } = bearerOf(fact) ?? {};
  const named = selector ?? (parts.join(', ') || ownerOf(fact.statement)?.name);
  return named || subjectOf(nameOf(fact.statement)) || 'something that it does not name';
}

function purposesOf(fact: Fact, group: TokenGroup): Purpose[] {
  const { property, statement, clause, leads } = fact;
  const name = slug(`${statement.label} ${variableOf(statement) ?? ''}`);
  if (group === 'duration' || group === 'easing') {
    const said = `${name} ${clause} ${statement.note ?? ''} ${descriptionOf(fact)}`;
    return [
      ...(INTERACTION.test(said) ? ['interaction' as const] : []),
      ...(ENTRANCE.test(said) ? ['entrance' as const] : []),
    ];
  }
  if (group !== 'color') return [];
  const painted = ({ color: 'text', 'background-color': 'surface', 'border-color': 'border' } as const)[
    property as string
  ];
  if (painted && (ownerOf(statement) || !leads)) return [painted];
  const title = isData(statement) ? statement.path.slice(1).join(' ') : (statement.path.at(-1) ?? '');
  const own = colorPurposes(statement.label ? `${name} ${leads ? descriptionOf(fact) : ''}` : clause);
  return own.length > 0 ? own : colorPurposes(title);
}

export function tokenName(fact: Fact): string {
  const { statement, stated, state, before, leads } = fact;
  if (stated.name && !(isData(statement) && isNamed(fact))) return stated.name.replace(/^--/, '');
  const owner = ownerOf(statement);
  if (owner)
    return slug(
      `${owner.name} ${state ?? owner.state ?? ''} ${fact.property.replace(/^(border|font|box)-(?!color)|-color$/, '')}`,
    );
  const own = leads ? '' : (state ?? /([\p{L}-]{2,20})\s*[:=]\s*$/u.exec(before)?.[1] ?? '');
  return slug(`${nameOf(statement)} ${own}`);
}

/** "Card shadow" is the shadow `card`. */
function withoutGroup(name: string, group: TokenGroup): string {
  return group === 'shadow' ? name.replace(/-shadow$/, '') : name;
}

function isClear({ value }: Stated): boolean {
  return valueKey(value) === 'transparent';
}

function shadowColors(shadow: Token): Token[] {
  return (parseShadow(shadow.value) ?? []).flatMap(({ color }) =>
    color && alphaOf(color) > 0
      ? [
          {
            ...shadow,
            group: 'color' as const,
            name: slug(`${shadow.name.replace(/-?shadow$/, '')} shadow`),
            value: formatColor(color),
            subject: 'shadows',
            variable: undefined,
          },
        ]
      : [],
  );
}
