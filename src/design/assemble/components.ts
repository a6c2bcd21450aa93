import type { Allowed, Component, Stated, Style } from '../../model/design.js';
import type { Fact } from '../interpret/fact.js';
import { isData, type Statement } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { GRADIENT, subjectOf } from '../words/names.js';
import { slug } from '../words/pattern.js';
import { valueKey } from './groups.js';
import { type Owner, ownerOf } from './owner.js';
import { selectorOf } from './subjects.js';

export const STYLE_PROPERTY =
  /^(font-|line-height|letter-spacing|background-color|color$|border-|outline-color|padding|box-shadow|height)/;
const ONE_SIDE = /(?<![a-z])(top|right|bottom|left|x|y|inline|block|vertical|horizontal|min|max)(?![a-z])/i;

export function allow(allowed: Allowed | undefined, stated: Stated): Allowed {
  const isKnown = allowed?.some(
    ({ value, theme, range, widths }) =>
      valueKey(value) === valueKey(stated.value) &&
      `${theme} ${range} ${widths}` === `${stated.theme} ${stated.range} ${stated.widths}`,
  );
  return isKnown || (allowed?.length ?? 0) >= 40 ? (allowed ?? []) : [...(allowed ?? []), stated];
}

/** Front matter is normative: prose only adds what it leaves out, and nothing that blocks. */
export function collectComponents(facts: Fact[], statements: Statement[]): Component[] {
  const components = new Map<string, Component>();
  const settled = new Set<string>();
  const settledKinds = new Set<string>();

  for (const fact of joinSides(facts)) {
    const owner = ownerOf(fact.statement);
    const property = owner && !owner.isAside && propertyOf(fact, owner);
    if (!owner || !property) continue;
    const { name, kind } = owner;
    const state = fact.state ?? owner.state;
    const key = `${name} ${state} ${property}`;
    const isNormative = fact.statement.origin === 'front-matter';
    if (isNormative) {
      settled.add(key).add(name);
      settledKinds.add(kind);
    } else if (settled.has(key) || (settledKinds.has(kind) && !settled.has(name))) continue;

    const component = components.get(name) ?? { name, kind, resting: {}, states: {}, source: fact.stated.source };
    const selector = component.selector ?? selectorOf(fact.statement);
    if (selector) component.selector = selector;
    components.set(name, component);
    if (state) component.states[state] ??= {};
    const style = (state && component.states[state]) || component.resting;
    const certain =
      fact.stated.certain &&
      (isData(fact.statement) || (fact.explicit && !(settled.has(name) && subjectOf(fact.statement.label))));
    style[property] = allow(style[property], { ...fact.stated, certain });
  }
  for (const { path, label, text, origin } of statements) {
    const component = origin === 'front-matter' && label === 'selector' && components.get(slug(path.at(-1) ?? ''));
    if (component) component.selector = text;
  }
  return [...components.values()].filter(({ resting }) => Object.keys(resting).length > 0);
}

function propertyOf(fact: Fact, { name, kind, state }: Owner): keyof Style | undefined {
  const { property, statement, leads, before } = fact;
  if (statement.origin === 'prose' && !fact.explicit) return undefined;
  if (fact.sets === 'padding-inline' || fact.sets === 'padding-block') return fact.sets;
  if (
    ONE_SIDE.test(statement.label.replace(/([a-z])([A-Z])/g, '$1 $2')) &&
    !subjectOf(statement.label.replace(ONE_SIDE, ''))
  )
    return undefined;
  if (GRADIENT.test(statement.text) && /^(background-color|palette)$/.test(property)) return undefined;
  const isSided = /^(padding|height|border-[cw])/.test(property) && !isData(statement) && ONE_SIDE.test(statement.text);
  if (isSided || (property === 'outline-color' && !state && !fact.state && /outline/.test(name))) return undefined;
  if (/\b(with|and|for) \w+ \w+\W*$/.test(before) && !fact.explicit) return undefined;
  if (property !== 'palette') return STYLE_PROPERTY.test(property) ? (property as keyof Style) : undefined;
  if (cuesOf(statement.column ?? statement.label)[0] === 'color')
    return isData(statement) || kind === 'link' ? 'color' : undefined;
  // A colour with no word beside it is most likely the fill.
  const isFill =
    kind === 'button' &&
    statement.origin === 'labelled' &&
    (leads || fact.state) &&
    !/shadow|focus/i.test(`${statement.label} ${state}`);
  return isFill ? 'background-color' : undefined;
}

/** The side that a value is stated for, if it is for less than all four. */
export function sideOf({ statement, clause }: Fact): 'block' | 'inline' | 'top' | 'bottom' | 'other' | undefined {
  const said = slug(`${statement.label} ${statement.column ?? ''} ${clause}`);
  const has = (names: string): boolean => new RegExp(`(?<![a-z])(${names})(?![a-z])`).test(said);
  const isBlock = has('vertical(ly)?|y|padding-block') || (has('top') && has('bottom'));
  const isInline = has('horizontal(ly)?|x|sides?|padding-inline') || (has('left') && has('right'));
  if (isBlock || isInline) return isBlock && isInline ? 'other' : isBlock ? 'block' : 'inline';
  if (has('top(?!-(bar|nav))|bottom')) return has('bottom') ? 'bottom' : 'top';
  return has('left|right|min|max') ? 'other' : undefined;
}

/** `8px 16px` is two values of the scale, and one value of `padding`. */
export function joinSides(facts: Fact[]): Fact[] {
  const joined: Fact[] = [];
  for (const fact of facts) {
    const last = joined.at(-1);
    const continues =
      last?.statement === fact.statement && last.property === fact.property && /^\s*[×x]?\s*$/.test(fact.before);
    if (
      last &&
      continues &&
      /^(padding|border-radius)$/.test(fact.property) &&
      last.stated.value.split(' ').length < 4
    ) {
      const { name: _name, ...rest } = last.stated;
      const ends = ({ value, range }: Stated): string[] => range ?? [value, value];
      const range = ends(rest).map((end, index) => `${end} ${ends(fact.stated)[index]}`) as [string, string];
      const value = `${rest.value} ${fact.stated.value}`;
      joined[joined.length - 1] = { ...last, stated: { ...rest, value, ...(range[0] !== range[1] && { range }) } };
    } else if (
      !(
        last?.statement === fact.statement &&
        fact.stated.range?.[1] === fact.stated.value &&
        /^(padding|border-radius)$/.test(fact.property) &&
        last.stated.range
      )
    )
      joined.push(fact);
  }
  return joined;
}
