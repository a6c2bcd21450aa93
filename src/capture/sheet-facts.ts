import type { AtRule, Rule } from 'postcss';
import parseTolerantly from 'postcss-safe-parser';
import type { QueryEdge, SheetPosition } from '../model/capture.js';
import type { State } from '../model/design.js';
import { parseFamilies } from '../values/font.js';
import { toPixels } from '../values/length.js';
import { restylingIn } from './restyling.js';
import { ANY_STATE, PSEUDO_ELEMENT, positionOf, selectorsOf } from './sheet-selectors.js';
import { doubtfulUses, type VariableUse } from './variable-uses.js';
import type { Restyling } from './wire.js';

export interface FontFaceRule {
  family: string;
  weight: string;
  style: string;
  /** Absent where the face is only `local()`. */
  url?: string;
  position: SheetPosition;
}

/** What stylesheets say that no computed style shows. */
export interface SheetFacts {
  /** Selectors for the elements that take part in each state, with the state taken out. */
  stateful: Record<State, string[]>;
  /** Selectors for the elements that a state fades in or out. */
  shownByState: string[];
  /** The classes and attributes that selectors look for on `body`. */
  onBody: string[];
  doubtfulUses: VariableUse[];
  edges: QueryEdge[];
  /** Whether a width can change which rules apply other than through a media query in a stylesheet. */
  hasUnseenConditions: boolean;
  followsColorScheme: boolean;
  fontFaces: FontFaceRule[];
  keyframes: Map<string, string[]>;
  /** The custom properties that some declaration reads. */
  variables: string[];
  restyling: Restyling;
}

const ON_BODY = /(?<=(?<![\w.#-])body(?:\.|\[))[\w-]+/g;
const NEGATED_STATE = /:not\(:(hover|active|focus(-visible|-within)?)\)/g;
const USED_VARIABLE = /(?<=var\(\s{0,4})--(?!tw-)[\w-]+/g;
const WIDTH_FEATURE = /\(([^()]*(?:width|inline-size)[^()]*)\)/g;

export function readSheetFacts(sheets: { id: string; text: string }[]): SheetFacts {
  const parsed = sheets.map(({ id, text }) => ({ id, root: parseTolerantly(text, { map: false }) }));
  const facts: SheetFacts = {
    stateful: { hover: [], focus: [], active: [] },
    shownByState: [],
    onBody: [...new Set(sheets.flatMap(({ text }) => text.match(ON_BODY) ?? []))],
    doubtfulUses: doubtfulUses(parsed),
    edges: [],
    hasUnseenConditions: false,
    followsColorScheme: sheets.some(({ text }) => text.includes('prefers-color-scheme')),
    fontFaces: [],
    keyframes: new Map(),
    variables: [...new Set(sheets.flatMap(({ text }) => text.match(USED_VARIABLE) ?? []))],
    restyling: restylingIn(parsed.map(({ root }) => root)),
  };
  for (const { id, root } of parsed) {
    root.walk((node) => {
      if (node.type === 'rule') addStateful(node, facts);
      else if (node.type === 'atrule') addAtRule(node, id, facts);
    });
  }
  return facts;
}

function addStateful(rule: Rule, facts: SheetFacts): void {
  if (!rule.selector.includes(':') && rule.parent?.type === 'root') return;
  for (const written of selectorsOf(rule)) {
    const selector = written.replace(PSEUDO_ELEMENT, '').replace(NEGATED_STATE, ':is(*)');
    for (const { 1: pseudoClass = '', index } of selector.matchAll(ANY_STATE)) {
      const state = pseudoClass.replace(/-.*/, '') as State;
      const inState = closeBrackets(`${selector.slice(0, index)}:is(*)`);
      facts.stateful[state].push(...[selector, inState].map((text) => text.replace(ANY_STATE, ':is(*)')));
      if (fades(rule) && !written.match(PSEUDO_ELEMENT)) facts.shownByState.push(selector.replace(ANY_STATE, ':is(*)'));
    }
  }
}

function fades(rule: Rule): boolean {
  let isFading = false;
  rule.walkDecls(/^(opacity|visibility)$/i, () => {
    isFading = true;
  });
  return isFading;
}

function closeBrackets(selector: string): string {
  const count = (bracket: RegExp): number => selector.match(bracket)?.length ?? 0;
  return selector + ')'.repeat(Math.max(0, count(/(?<!\\)\(/g) - count(/(?<!\\)\)/g)));
}

function addAtRule(rule: AtRule, sheet: string, facts: SheetFacts): void {
  const name = rule.name.toLowerCase();
  facts.hasUnseenConditions ||= name === 'container' || (name === 'import' && /[\s"')]\(/.test(rule.params));
  if (name === 'media' || name === 'container') {
    for (const pixels of widthsIn(rule.params))
      facts.edges.push({ kind: name, pixels, position: positionOf(rule, sheet) });
  } else if (name === 'keyframes') {
    const properties = new Set<string>();
    rule.walkDecls(({ prop }) => void (prop.startsWith('animation-') || properties.add(prop)));
    facts.keyframes.set(rule.params, [...properties]);
  } else if (name === 'font-face') {
    const declarations = (rule.nodes ?? []).filter((node) => node.type === 'decl');
    const declared = (property: string): string | undefined =>
      declarations.findLast(({ prop }) => prop === property)?.value;
    facts.fontFaces.push({
      family: parseFamilies(declared('font-family') ?? '')[0] ?? '',
      weight: declared('font-weight') ?? 'normal',
      style: declared('font-style') ?? 'normal',
      url: /url\(\s*["']?([^"')]+)/.exec(declared('src') ?? '')?.[1],
      position: positionOf(declarations.findLast(({ prop }) => prop === 'src') ?? rule, sheet),
    });
  }
}

function widthsIn(query: string): number[] {
  return [...query.matchAll(WIDTH_FEATURE)]
    .flatMap(([feature]) => feature.match(/[\d.]+(px|r?em)/g) ?? [])
    .flatMap((length) => toPixels(length) ?? []);
}
