import type { Stated, Token, TokenGroup } from '../../model/design.js';
import { alphaOf, formatColor, parseColor } from '../../values/color.js';
import { familyKey, parseFamilies } from '../../values/font.js';
import { toPixels } from '../../values/length.js';
import { parseShadow } from '../../values/shadow.js';
import { toMilliseconds } from '../../values/time.js';
import type { Fact } from '../interpret/fact.js';
import { nameOf } from '../interpret/naming.js';
import type { Property } from '../interpret/property.js';
import { isData } from '../statement.js';
import { stateOf } from '../words/names.js';
import { remembering, slug } from '../words/pattern.js';
import { ownerOf } from './owner.js';

export const GROUPS: Partial<Record<Property, TokenGroup>> = {
  palette: 'color',
  color: 'color',
  'background-color': 'color',
  'border-color': 'color',
  'outline-color': 'color',
  'font-family': 'fontFamily',
  'font-size': 'fontSize',
  'font-weight': 'fontWeight',
  'line-height': 'lineHeight',
  'letter-spacing': 'letterSpacing',
  spacing: 'spacing',
  padding: 'spacing',
  unit: 'spacing',
  'border-radius': 'radius',
  'box-shadow': 'shadow',
  duration: 'duration',
  easing: 'easing',
  breakpoint: 'breakpoint',
};

/** One key for all the spellings of a value. */
export const valueKey = remembering((value): string => {
  const color = parseColor(value);
  if (color) return formatColor(color);
  if (/^[\d.-]/.test(value)) return String(toPixels(value) ?? toMilliseconds(value) ?? value);
  return value.includes('(') ? value : familyKey(parseFamilies(value)[0] ?? value);
});

/** Every named value is a token. A value that is only used is one too, unless a named one has it. */
export function collectTokens(facts: Fact[], isBanned: (color: string) => boolean): Token[] {
  const candidates = facts.flatMap((fact) => {
    const token = toToken(fact);
    return token ? [{ token, isNamed: isNamed(fact) }] : [];
  });
  const tints = candidates
    .flatMap(({ token }) => (token.group === 'shadow' ? shadowColors(token) : []))
    .filter(({ value }) => !isBanned(value));

  const tokens: Token[] = [];
  const seen = new Set<string>();
  const keyOf = ({ group, value, theme = '', range }: Token): string => `${group} ${valueKey(value)} ${range} ${theme}`;
  const add = (token: Token, identity: string): void => {
    if (seen.has(identity)) return;
    seen.add(identity).add(keyOf(token)).add(token.value);
    tokens.push(token);
  };
  for (const { token } of candidates.filter((one) => one.isNamed))
    add(token, `${keyOf(token)} ${token.name} ${token.group === 'fontFamily' && token.value}`);
  const used = [...candidates.filter((one) => !one.isNamed).map(({ token }) => token), ...tints];
  for (const token of used.sort((a, b) => Number(b.certain) - Number(a.certain))) {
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

function toToken(fact: Fact): Token | undefined {
  const { property, stated, statement, leads } = fact;
  const group = GROUPS[property];
  if (
    !group ||
    stated.value === 'none' ||
    isClear(stated) ||
    (group === 'spacing' && !isData(statement) && (toPixels(stated.value) ?? 0) < 0)
  )
    return undefined;
  const state = fact.state ?? stateOf(statement.label);
  const description = leads && statement.note?.slice(0, 200);
  return {
    group,
    ...stated,
    name: withoutGroup(tokenName(fact), group) || slug(group),
    ...(description && { description }),
    ...(state && { state }),
  };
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
          },
        ]
      : [],
  );
}
