import type { Component, Part, PartName, State, Stated, Style, TextStyle, Token } from '../../model/design.js';
import type { Fact } from '../interpret/fact.js';
import { isData } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { GRADIENT, stateOf } from '../words/names.js';
import { partsNamed, TITLE_PARTS } from '../words/parts.js';
import { allow, joinSides, STYLE_PROPERTY, sideOf } from './components.js';
import { ownerOf } from './owner.js';
import { bearerOf, typeParts } from './subjects.js';

const TYPE_PROPERTY = /^(font-|line-height|letter-spacing)/;
const FILLED_PARTS: PartName[] = ['card', 'code-block', 'inline-code', 'footer'];

/** What the design gives to named parts, apart from what its components and its heading styles already hold. */
export function collectParts(facts: Fact[], textStyles: TextStyle[], components: Component[], tokens: Token[]): Part[] {
  const parts = new Map<string, Part>();
  const give = (name: string, property: keyof Style, stated: Stated, state?: State, selector?: string): void => {
    const isOwned = components.some(
      (one) =>
        (selector ? one.selector === selector : one.kind === name) &&
        (state ? one.states[state] : one.resting)?.[property],
    );
    if (isOwned || (TYPE_PROPERTY.test(property) && TITLE_PARTS.includes(name as PartName))) return;
    const part = parts.get(name) ?? {
      name,
      ...(selector && { selector }),
      resting: {},
      states: {},
      source: stated.source,
    };
    parts.set(name, part);
    if (state) part.states[state] ??= {};
    const style = (state && part.states[state]) || part.resting;
    style[property] = allow(style[property], stated);
  };

  for (const fact of joinSides(facts)) {
    const { parts: names = [], selector } = bearerOf(fact) ?? {};
    const { path, label, column = '' } = fact.statement;
    const state = fact.state ?? [column, label, path.at(-1) ?? ''].map(stateOf).find(Boolean);
    for (const name of selector ? [selector] : names) {
      const property = propertyOf(fact, name);
      if (property) give(name, property, fact.stated, state, selector);
    }
  }
  // A list of uses gives examples, so a part that only stands in one is a guess.
  for (const { name: own, parts: names = [], style } of textStyles) {
    const values = Object.entries(style).flatMap(([property, all]) =>
      all.map((one) => [property as keyof Style, one] as const),
    );
    for (const name of names)
      for (const [property, stated] of values)
        give(name, property, { ...stated, certain: stated.certain && typeParts(own).includes(name) });
  }
  for (const token of tokens.filter(isSurfaceColor)) {
    const names = partsNamed(token.description ?? '').filter((name) => FILLED_PARTS.includes(name));
    for (const name of names) give(name, 'background-color', { ...token, certain: false });
  }
  return [...parts.values()];
}

/** "Surface: #fafafa, for cards and code blocks" */
function isSurfaceColor({ group, name, state, medium }: Token): boolean {
  return (
    group === 'color' &&
    !state &&
    !medium &&
    /^(?!.*(on-|hover|border|text))(surface|bg|background|panel|card)/.test(name)
  );
}

/** The brackets of "12px 20px (steps 3 and 5, or 0.75rem vertical)" only explain what stands before them. */
function isRemarkOnPadding({ statement, stated }: Fact): boolean {
  const remark = /^\W*[\d.]+[a-z]+ [\d.]+[a-z]+\W*\((.*)\)\W*$/.exec(statement.text);
  return remark !== null && stated.widths === undefined;
}

function propertyOf(fact: Fact, part: string): keyof Style | undefined {
  const { property, statement, explicit, stated, clause } = fact;
  if (GRADIENT.test(statement.text) && /color|palette/.test(property)) return undefined;
  if (property === 'palette') {
    const isText = cuesOf(statement.label)[0] === 'color' && (isData(statement) || /title|link|lead/.test(part));
    return isText ? 'color' : undefined;
  }
  const side = sideOf(fact);
  const isPadding =
    property === 'padding' || (property === 'spacing' && side && ownerOf(statement) && !/gap|margin/.test(clause));
  if (isPadding) {
    const isOneValue = !stated.value.replace(/\(.*\)/, '').includes(' ');
    if (side && isRemarkOnPadding(fact)) return undefined;
    if (side) return isOneValue && side !== 'other' ? `padding-${side}` : undefined;
    // One number for a section is the room above and below it, and for a container the room at its sides.
    if (isOneValue && /^(section|container)$/.test(part))
      return part === 'section' ? 'padding-block' : 'padding-inline';
  }
  const isSure = explicit || (TYPE_PROPERTY.test(property) && statement.origin !== 'prose');
  return isSure && !side && STYLE_PROPERTY.test(property) && property !== 'outline-color'
    ? (property as keyof Style)
    : undefined;
}
