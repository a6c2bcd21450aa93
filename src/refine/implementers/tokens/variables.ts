import type { StyleLibrary } from '../../../locate/styles/library.js';
import { STYLESHEET, type StyleFile } from '../../../locate/styles/style-file.js';
import { type Kind, kindOf, sameValue } from './kinds.js';
import type { Aim, Vocabulary } from './site.js';
import { definitionsIn, isGlobal, ThemedValues, variablesIn } from './themes.js';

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

/** Another sheet counts if this one already uses a property of its own, which shows that the page loads both. */
export function sheetsSeenBy(source: StyleFile, library: StyleLibrary): StyleFile[] {
  const used = new Set(variablesIn(source.text));
  for (const { prop } of definitionsIn(source)) used.delete(prop);
  const others = used.size > 0 ? library.all().filter(({ file }) => STYLESHEET.test(file)) : [];
  return [source, ...others.filter((sheet) => definitionsIn(sheet).some(({ prop }) => used.has(prop)))];
}

/** The custom properties of some stylesheets. */
export class Variables implements Vocabulary {
  readonly values: ThemedValues;

  constructor(
    sheets: StyleFile[],
    readonly changing: ReadonlySet<string>,
  ) {
    this.values = new ThemedValues(sheets.flatMap(definitionsIn));
  }

  resolve(css: string): string {
    return this.values.resolve(css);
  }

  /** A custom property that holds the aim's target everywhere on the page. */
  referenceTo(aim: Aim): string | undefined {
    const usable = [...this.values.definitions].flatMap(([name, all]) => {
      const value = all.findLast(isGlobal)?.value.trim();
      const isChanging = [name, ...variablesIn(value ?? '')].some((one) => this.changing.has(one));
      if (value === undefined || isChanging) return [];
      if (aim.themes) return this.values.serves(`var(${name})`, aim) ? name : [];
      // One that themes or breakpoints redefine is safe only if it is the token itself.
      const varies = all.some((other) => other.value.trim() !== value) || this.values.varies(value);
      return !varies || (isNamedAfter(name, aim) && kindOf(aim) === 'color') ? name : [];
    });
    const name = aim.themes ? mostFitting(aim, usable) : bestFor(aim, usable, (one) => this.resolve(`var(${one})`));
    return name && `var(${name})`;
  }
}

/** Of the names whose value is the aim's target, the one that fits best. */
export function bestFor(aim: Aim, names: string[], valueFor: (name: string) => string): string | undefined {
  const kind = kindOf(aim);
  const holdsIt = (name: string): boolean => suits(name, kind, aim.property) && sameValue(kind, valueFor(name), aim.to);
  return mostFitting(aim, names.filter(holdsIt));
}

/** The name that is called after the aim's token, else the first. */
export function mostFitting(aim: Aim, names: string[]): string | undefined {
  return names.filter((name) => isNamedAfter(name, aim)).sort((a, b) => a.length - b.length)[0] ?? names[0];
}

export function isNamedAfter(name: string, { token }: Aim): boolean {
  const dashed = (text: string): string =>
    `-${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}`.replace(/^-+/, '-');
  return !!token && dashed(name).endsWith(dashed(token));
}

function suits(name: string, kind: Kind, property: string): boolean {
  if (kind === 'weight') return /weight|fw|font|bold|medium|regular/i.test(name);
  if (kind !== 'length') return true;
  const purpose = PURPOSES.find((one) => one.name.test(name.toLowerCase()));
  return purpose?.property.test(property) ?? true;
}
