import type { AtRule, Declaration, Node, Rule } from 'postcss';
import { ancestorsOf, isAtRule, type StyleFile } from '../../../locate/styles/style-file.js';
import { groupBy } from '../../../model/collections.js';
import { sameValue } from './kinds.js';
import type { Aim } from './site.js';

const USE = /var\(\s*(--[^\s,)]+)\s*(?:,(?:[^()]|\([^()]*\))*)?\)/g;
const LIGHT_DARK = /^light-dark\(\s*((?:[^(),]|\([^()]*\))+),\s*(.+)\)$/;
const SCOPE =
  /prefers-color-scheme:\s*(\w+)|\.theme-([\w-]+)|\.(dark|light)(?:-?(?:mode|theme))?(?![\w-])|\[[\w-]*(?:theme|mode|scheme)[\w-]*=["']?([\w-]+)|^(dark)$/i;
const ROOT = /^(:root|html)$/i;
const MAX_DEPTH = 8;
const MAX_LENGTH = 10_000;

/** The one theme in which a node of a stylesheet applies, if there is one. */
export function themeOf(node: Node): string | undefined {
  const conditions = [node, ...ancestorsOf(node)].flatMap((block) => {
    if (block.type === 'atrule') return (block as AtRule).params;
    const selectors = block.type === 'rule' ? (block as Rule).selectors : [];
    return selectors.some((one) => ROOT.test(one)) ? [] : selectors.map((one) => one.replace(/:not\([^)]*\)/g, ''));
  });
  return conditions
    .flatMap((text) => text.match(SCOPE)?.slice(1) ?? [])
    .find(Boolean)
    ?.toLowerCase();
}

export function isGlobal({ parent }: Declaration): boolean {
  if (parent?.type !== 'rule' || !(parent as Rule).selectors.some((one) => ROOT.test(one))) return false;
  const outer = parent.parent;
  return outer?.type === 'root' || (outer?.type === 'atrule' && outer.name === 'layer');
}

export function definitionsIn({ tree }: StyleFile): Declaration[] {
  const definitions: Declaration[] = [];
  tree.walkDecls(/^--/, (declaration) => void definitions.push(declaration));
  return definitions;
}

export function variablesIn(css: string): string[] {
  return [...css.matchAll(USE)].map(([, name = '']) => name);
}

/** What some custom properties come to in each theme that their stylesheets have. */
export class ThemedValues {
  readonly definitions: Map<string, Declaration[]>;
  readonly themes: string[];

  constructor(definitions: Declaration[]) {
    this.definitions = groupBy(definitions, ({ prop }) => prop);
    const themesOf = (one: Declaration): string | string[] =>
      LIGHT_DARK.test(one.value) ? 'dark' : (themeOf(one) ?? []);
    this.themes = [...new Set(definitions.flatMap(themesOf))];
  }

  /** Without a theme, the value where none is switched on. */
  resolve(css: string, theme?: string, depth = 0): string {
    if (depth > MAX_DEPTH || css.length > MAX_LENGTH) return css;
    const once = css.replace(USE, (use, name: string) => {
      const all = this.definitions.get(name) ?? [];
      const own = theme === undefined ? undefined : all.findLast((one) => themeOf(one) === theme.toLowerCase());
      const value = (
        own ??
        all.findLast((one) => isGlobal(one) || isAtRule(one.parent, /^theme$/)) ??
        all[0]
      )?.value.trim();
      return value?.match(LIGHT_DARK)?.[theme === 'dark' ? 2 : 1] ?? value ?? use;
    });
    return once === css ? css : this.resolve(once, theme, depth + 1);
  }

  varies(css: string): boolean {
    return this.themes.some((theme) => this.resolve(css, theme) !== this.resolve(css));
  }

  /** Whether it follows the theme, gives the target where the gap shows, and keeps the colour where it doesn't. */
  serves(css: string, { from, to, themes }: Aim): boolean {
    const gives = (theme: string | undefined, color: string): boolean =>
      sameValue('color', this.resolve(css, theme), color);
    const atFault = themes?.atFault ? [themes.atFault] : [undefined, ...this.themes];
    const keepsSound = themes?.sound.every((theme) => gives(theme, from)) ?? true;
    return this.varies(css) && atFault.some((theme) => gives(theme, to)) && keepsSound;
  }
}
