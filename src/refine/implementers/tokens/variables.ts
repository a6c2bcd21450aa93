import type { Declaration, Rule } from 'postcss';
import type { StyleLibrary } from '../../../locate/styles/library.js';
import { STYLESHEET, type StyleFile } from '../../../locate/styles/style-file.js';
import { groupBy } from '../../../model/collections.js';
import { type Kind, kindOf, sameValue } from './kinds.js';
import type { Aim } from './site.js';

const USE = /var\(\s*(--[^\s,)]+)\s*(?:,(?:[^()]|\([^()]*\))*)?\)/g;
const MAX_DEPTH = 8;
const MAX_LENGTH = 10_000;

/** 16px may be a gap, a radius or a font size. A name that says which is used for that alone. */
const PURPOSES = [
  { property: /radius/, name: /radi|round|corner/ },
  { property: /^line-height/, name: /lead|line|\blh\b/ },
  { property: /^letter-spacing/, name: /track|letter/ },
  { property: /^font-size/, name: /font|text|type|\bfs\b/ },
  { property: /^border.*width/, name: /border|stroke/ },
  { property: /^(max-|min-)?(width|height)/, name: /width|height|container|measure|breakpoint/ },
  { property: /^(padding|margin)|gap$/, name: /spac|gap|pad|gutter|margin|\bsp?\b/ },
];

/** The custom properties that one file can use. */
export class Variables {
  private readonly definitions: Map<string, Declaration[]>;

  /** Another sheet counts if this one already uses a property of its own, which shows that the page loads both. */
  constructor(
    source: StyleFile,
    library: StyleLibrary,
    readonly changing: ReadonlySet<string>,
  ) {
    const own = definitionsIn(source);
    const used = new Set([...source.text.matchAll(USE)].map(([, name]) => name));
    for (const { prop } of own) used.delete(prop);
    const others = used.size > 0 ? library.all().filter(({ file }) => STYLESHEET.test(file)) : [];
    const linked = others.map(definitionsIn).filter((all) => all.some(({ prop }) => used.has(prop)));
    this.definitions = groupBy([own, ...linked].flat(), ({ prop }) => prop);
  }

  resolve(css: string, depth = 0): string {
    if (depth > MAX_DEPTH || css.length > MAX_LENGTH) return css;
    const once = css.replace(USE, (use, name: string) => {
      const all = this.definitions.get(name) ?? [];
      return (all.findLast(isGlobal) ?? all[0])?.value.trim() ?? use;
    });
    return once === css ? css : this.resolve(once, depth + 1);
  }

  /** The name of a custom property that holds the aim's target everywhere on the page. */
  holding(aim: Aim): string | undefined {
    const steady = [...this.definitions].filter(([name, all]) => {
      const value = all.findLast(isGlobal)?.value.trim();
      if (value === undefined || this.changing.has(name)) return false;
      if ([...value.matchAll(USE)].some(([, other = '']) => this.changing.has(other))) return false;
      // One that themes or breakpoints redefine is safe only if it is the token itself.
      const varies = all.some((other) => other.value.trim() !== value);
      return !varies || (isNamedAfter(name, aim) && kindOf(aim) === 'color');
    });
    return bestFor(
      aim,
      steady.map(([name]) => name),
      (name) => this.resolve(`var(${name})`),
    );
  }
}

/** Of the names whose value is the aim's target, the one that is called after its token, else the first. */
export function bestFor(aim: Aim, names: string[], valueFor: (name: string) => string): string | undefined {
  const kind = kindOf(aim);
  const fitting = names.filter((name) => suits(name, kind, aim.property) && sameValue(kind, valueFor(name), aim.to));
  return fitting.filter((name) => isNamedAfter(name, aim)).sort((a, b) => a.length - b.length)[0] ?? fitting[0];
}

export function isNamedAfter(name: string, { token }: Aim): boolean {
  const dashed = (text: string): string => `-${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}`;
  return !!token && dashed(name).endsWith(dashed(token));
}

function definitionsIn({ tree }: StyleFile): Declaration[] {
  const definitions: Declaration[] = [];
  tree.walkDecls(/^--/, (declaration) => void definitions.push(declaration));
  return definitions;
}

export function isGlobal({ parent }: Declaration): boolean {
  if (parent?.type !== 'rule' || !(parent as Rule).selectors.some((one) => /^(:root|html)$/i.test(one))) return false;
  const outer = parent.parent;
  return outer?.type === 'root' || (outer?.type === 'atrule' && outer.name === 'layer');
}

function suits(name: string, kind: Kind, property: string): boolean {
  if (kind === 'weight') return /weight|fw|font|bold|medium|regular/i.test(name);
  if (kind !== 'length') return true;
  const purpose = PURPOSES.find((one) => one.name.test(name.toLowerCase()));
  return purpose?.property.test(property) ?? true;
}
