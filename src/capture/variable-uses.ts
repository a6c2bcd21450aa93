import type { Declaration, Root } from 'postcss';
import type { VoidDeclaration } from '../model/capture.js';
import { groupBy, memoize } from '../model/collections.js';
import type { State } from '../model/design.js';
import { nearNames } from '../model/suggest.js';
import type { Remote } from './remote.js';
import { ANY_STATE, atRulesAround, PSEUDO_ELEMENT, positionOf, ruleAround, selectorsOf } from './sheet-selectors.js';

const OF_THE_DESIGN =
  /^(color|background(-color)?|border(-(top|right|bottom|left))?(-color)?|border-radius|box-shadow|padding|margin|gap|font(-(family|size|weight))?|line-height|max-width)$|^(padding|margin)-/;
const WITHOUT_FALLBACK = /var\(\s*(--[\w-]+)\s*\)/g;
/** A variable that feeds one of these is mostly set by a script, such as the pointer's position in a glow. */
const SCRIPTED = /gradient\(|calc\(/i;
/** These libraries leave variables undefined on purpose, as hooks for their users. */
const HOOK = /^--(tw|bs|radix|mantine|mui|chakra|ant|pico|el|mat|mdc|ion|sl|vp|ifm|wp|bulma)-/i;
const PAGE_WIDE = /^(:root|html|body|\.(dark|light)\b|\[data-[\w-]*(theme|mode))[^\s>]*$/;
const MOST_USES = 500;

/** A declaration whose variable may be missing. Only the page can tell. */
export interface VariableUse extends Omit<VoidDeclaration, 'ids'> {
  selector: string;
  /** The variable as the declaration names it, which may only pass the missing one on. */
  used: string;
}

/** The uses of variables that nothing defines, or that only one theme or width does. */
export function doubtfulUses(sheets: { id: string; root: Root }[]): VariableUse[] {
  const definitions: Declaration[] = [];
  const uses: { sheet: string; declaration: Declaration }[] = [];
  for (const { id, root } of sheets) {
    root.walkDecls((declaration) => {
      if (declaration.prop.startsWith('--')) definitions.push(declaration);
      else if (declaration.value.includes('var(') && OF_THE_DESIGN.test(declaration.prop))
        uses.push({ sheet: id, declaration });
    });
  }
  const byName = groupBy(definitions, ({ prop }) => prop);
  const missingBehind = (name: string, depth = 0): string | undefined => {
    const own = byName.get(name);
    if (HOOK.test(name) || depth > 4 || own?.some((one) => !isPageWide(one))) return undefined;
    const always = own?.findLast(isUnconditional);
    if (!always) return name;
    return variablesIn(always).flatMap((inner) => missingBehind(inner, depth + 1) ?? [])[0];
  };
  const missingFor = memoize((name: string) => missingBehind(name));
  const meantBy = memoize((name: string) => (byName.has(name) ? undefined : nearestName(name, [...byName.keys()])));

  return uses
    .flatMap(({ sheet, declaration }) => {
      const used = SCRIPTED.test(declaration.value) ? undefined : variablesIn(declaration).find(missingFor);
      const [variable, rule] = [used && missingFor(used), ruleAround(declaration)];
      const isForScreens = (): boolean => !atRulesAround(declaration).some(({ params }) => /^print\b/i.test(params));
      if (!used || !variable || !rule || !isForScreens()) return [];
      return selectorsOf(rule).map((written) => ({
        property: declaration.prop,
        used,
        variable,
        meant: meantBy(variable),
        state: [...written.matchAll(ANY_STATE)][0]?.[1]?.replace(/-.*/, '') as State | undefined,
        pseudo: written.match(PSEUDO_ELEMENT)?.[0].replace(/^:+/, '::'),
        selector: written.replace(PSEUDO_ELEMENT, '').replace(ANY_STATE, ':is(*)'),
        position: positionOf(declaration, sheet),
      }));
    })
    .slice(0, MOST_USES);
}

export async function findVoidDeclarations(remote: Remote, uses: VariableUse[]): Promise<VoidDeclaration[]> {
  if (uses.length === 0) return [];
  const question = JSON.stringify(uses.map(({ selector, used }) => ({ selector, variable: used })));
  const ids: number[][] = JSON.parse(await remote.ask((probe, json: string) => probe.lackingVariables(json), question));
  return uses.flatMap(({ selector, used, ...use }, index) => (ids[index]?.length ? { ...use, ids: ids[index] } : []));
}

function variablesIn({ value }: Declaration): string[] {
  // One that is itself the fallback of another is read only if that is missing.
  return /var\([^()]*,/.test(value) ? [] : [...value.matchAll(WITHOUT_FALLBACK)].map(([, name = '']) => name);
}

/** `--surface-2` and `--radius-medium` are further from what was meant than a slip of the finger. */
function nearestName(name: string, defined: string[]): string | undefined {
  return nearNames(name, defined)[0] ?? defined.find((other) => name.startsWith(`${other}-`));
}

function isPageWide(definition: Declaration): boolean {
  return ruleAround(definition)?.selectors.some((selector) => PAGE_WIDE.test(selector)) ?? false;
}

function isUnconditional(definition: Declaration): boolean {
  const isForAll = ruleAround(definition)?.selectors.some((selector) => /^(:root|html|body)$/.test(selector));
  const isOfTheme = atRulesAround(definition).some(({ params }) => params.includes('prefers-color-scheme'));
  return isForAll === true && !isOfTheme;
}
