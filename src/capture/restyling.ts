import type { AtRule, Declaration, Node, Root, Rule } from 'postcss';
import { groupBy, memoize } from '../model/collections.js';
import { atRulesAround, PSEUDO_ELEMENT, ruleAround, selectorsOf } from './sheet-selectors.js';
import type { Restyling } from './wire.js';

const EVERY_RESIZE = '';
const FLUID = /\d([sld]?v([whib]|min|max)|cq[a-z]+)\b|media\(/i;
const VARIABLE = /var\(\s*(--[^\s,)]+)/g;
/** These are inherited through elements on which they are not read. */
const PASSES_UNSEEN = /^(fill|stroke|direction|writing-mode|color-scheme)$/i;
/** So are these, which can move a line within a box that keeps its size. */
const MOVES_LINES = /^(text-(align|indent|transform|wrap)|word-|overflow-wrap|font(-(style|stretch|var|feature)|$))/i;
const ESCAPED = /\\./g;
/** An id, an attribute, a sibling, or a pseudo-class other than those that only combine selectors. */
const BEYOND_ANCESTRY = /[#[+~]|:(?!is\(|where\(|not\(|root\b)/i;
/** Values that differ between elements that one rule applies to. */
const OF_ITS_OWN = /\dcq[a-z]+\b|\b(attr|sibling-index|sibling-count|random|anchor-size|if)\(/i;

/** Works out from the stylesheets which elements a new width can restyle, and which can differ from their twins. */
export function restylingIn(sheets: Root[]): Restyling {
  const declarations: Declaration[] = [];
  const selectors = new Map<string, Set<string>>();
  const add = (query: string, selector: string): void =>
    void selectors.set(query, (selectors.get(query) ?? new Set<string>()).add(selector));
  for (const sheet of sheets) {
    sheet.walk((node) => {
      if (node.type === 'decl') declarations.push(node);
      else if (isConditionalImport(node)) add(EVERY_RESIZE, '*');
    });
  }

  const definitions = groupBy(declarations, ({ prop }) => prop);
  const ofVariable = memoize((name: string) => queriesBehind(definitions.get(name) ?? [], definitions));
  const subjectsOf = memoize((rule: Rule | undefined) => subjects(rule));
  for (const declaration of declarations) {
    const rule = ruleAround(declaration);
    if (rule && declaration.prop.startsWith('--')) continue;
    for (const query of [...ownQueries(declaration), ...variablesIn(declaration).flatMap(ofVariable)]) {
      add(query, subjectsOf(rule));
      if (PASSES_UNSEEN.test(declaration.prop) || MOVES_LINES.test(declaration.prop))
        add(query, `${subjectsOf(rule)} *`);
    }
  }
  const byQuery = Object.fromEntries([...selectors].map(([query, all]) => [query, [...all]]));
  return { byQuery, singling: singlingIn(declarations, subjectsOf) };
}

function singlingIn(declarations: Declaration[], subjectsOf: (rule: Rule | undefined) => string): string[] {
  const singling = new Set<string>();
  const isPlain = memoize(
    (subjects: string) => subjects !== '*' && !BEYOND_ANCESTRY.test(subjects.replace(ESCAPED, '')),
  );
  for (const declaration of declarations) {
    const rule = ruleAround(declaration);
    const around = atRulesAround(declaration).map(({ name }) => name.toLowerCase());
    if (!rule || around.some((name) => name.endsWith('keyframes'))) continue;
    const subjects = subjectsOf(rule);
    if (isPlain(subjects) && !around.includes('container') && !OF_ITS_OWN.test(declaration.value)) continue;
    singling.add(subjects);
    if (declaration.prop.startsWith('--') || PASSES_UNSEEN.test(declaration.prop)) singling.add(`${subjects} *`);
  }
  return [...singling];
}

function isConditionalImport(node: Node): boolean {
  return node.type === 'atrule' && /^import$/i.test((node as AtRule).name) && /[\s"')]\(/.test((node as AtRule).params);
}

function variablesIn({ value }: Declaration): string[] {
  return value.includes('var(') ? [...value.matchAll(VARIABLE)].map(([, name = '']) => name) : [];
}

/** The queries of these definitions, and of all that they refer to in turn. */
function queriesBehind(first: Declaration[], definitions: Map<string, Declaration[]>): string[] {
  const reached = new Set(first);
  const names = new Set<string>();
  for (const definition of reached) {
    for (const name of variablesIn(definition).filter((known) => !names.has(known))) {
      names.add(name);
      for (const next of definitions.get(name) ?? []) reached.add(next);
    }
  }
  return [...new Set([...reached].flatMap(ownQueries))];
}

function ownQueries(declaration: Declaration): string[] {
  const queries = atRulesAround(declaration).flatMap(({ name, params }) =>
    /^media$/i.test(name) ? params : /^container$/i.test(name) ? EVERY_RESIZE : [],
  );
  return FLUID.test(declaration.value) ? [...queries, EVERY_RESIZE] : queries;
}

function subjects(rule: Rule | undefined): string {
  if (!rule || atRulesAround(rule).some(({ name }) => /^scope$/i.test(name))) return '*';
  return `:is(${selectorsOf(rule).join(', ').replace(PSEUDO_ELEMENT, ':is(*)')})`;
}
