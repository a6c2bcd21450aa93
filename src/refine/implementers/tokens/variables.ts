import type { Declaration, Rule } from 'postcss';
import type { Change } from '../../../model/result.js';
import { type Kind, kindOf, sameValue } from './kinds.js';
import type { Sheet } from './sheet.js';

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
  { property: /^(max-|min-)?(width|height)/, name: /width|height|container|measure/ },
  { property: /^(padding|margin)|gap$/, name: /spac|gap|pad|gutter|margin|\bsp?\b/ },
];

/** The custom properties that one sheet can use. */
export class Variables {
  private readonly definitions = new Map<string, Declaration[]>();
  private readonly changing: ReadonlySet<string>;

  /** Another sheet counts if this one already uses a property of its own, which shows that the page loads both. */
  constructor(sheet: Sheet, others: Sheet[], changing: ReadonlySet<string>) {
    this.changing = changing;
    const used = new Set([...sheet.text.matchAll(USE)].map(([, name]) => name));
    for (const { prop } of sheet.declarations) used.delete(prop);
    const linked = others.filter(({ declarations }) => declarations.some(({ prop }) => used.has(prop)));
    for (const declaration of [sheet, ...linked].flatMap(({ declarations }) => declarations)) {
      const { prop } = declaration;
      if (prop.startsWith('--')) this.definitions.set(prop, [...(this.definitions.get(prop) ?? []), declaration]);
    }
  }

  resolve(css: string, depth = 0): string {
    if (depth > MAX_DEPTH || css.length > MAX_LENGTH) return css;
    const once = css.replace(USE, (use, name: string) => {
      const all = this.definitions.get(name) ?? [];
      return (all.findLast(isGlobal) ?? all[0])?.value.trim() ?? use;
    });
    return once === css ? css : this.resolve(once, depth + 1);
  }

  /** The name of a custom property that holds the change's target everywhere on the page. */
  holding(change: Change, token = ''): string | undefined {
    const kind = kindOf(change);
    const suffix = `-${token.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}`;
    const isNamed = (name: string): boolean => token !== '' && name.toLowerCase().endsWith(suffix);
    const fitting = [...this.definitions].filter(([name, all]) => {
      const value = all.findLast(isGlobal)?.value.trim();
      if (value === undefined || this.changing.has(name) || !suits(name, kind, change.property)) return false;
      if ([...value.matchAll(USE)].some(([, other = '']) => this.changing.has(other))) return false;
      // One that themes or breakpoints redefine is safe only if it is the token itself.
      const varies = all.some((other) => other.value.trim() !== value);
      return (!varies || (isNamed(name) && kind === 'color')) && sameValue(kind, this.resolve(value), change.to);
    });
    const names = fitting.map(([name]) => name);
    return names.filter(isNamed).sort((a, b) => a.length - b.length)[0] ?? names[0];
  }
}

function isGlobal({ parent }: Declaration): boolean {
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
