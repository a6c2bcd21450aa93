import { PALETTE, SCALES, SHADES } from '../../../../design/words/tailwind-theme.js';
import { isAtRule, type StyleFile } from '../../../../locate/styles/style-file.js';
import { toPixels } from '../../../../values/length.js';
import type { Aim } from '../site.js';
import { definitionsIn, isGlobal, ThemedValues } from '../themes.js';
import { bestFor, isNamedAfter, mostFitting } from '../variables.js';

/** The line height that comes with each default size. */
const LEADING = { xs: 1.333, sm: 1.429, base: 1.5, lg: 1.556, xl: 1.4, '2xl': 1.333, '3xl': 1.2, '4xl': 1.111 };

const DEFAULTS: [string, string][] = [
  ...Object.entries(SCALES),
  ...Object.entries(LEADING).map(([size, ratio]): [string, string] => [`text-${size}--line-height`, String(ratio)]),
  ...[5, 6, 7, 8, 9].map((size): [string, string] => [`text-${size}xl--line-height`, '1']),
  ['ease-linear', 'linear'],
  ['ease-in', 'cubic-bezier(0.4, 0, 1, 1)'],
  ['ease-out', 'cubic-bezier(0, 0, 0.2, 1)'],
  ['ease-in-out', 'cubic-bezier(0.4, 0, 0.2, 1)'],
  ...Object.entries(PALETTE).flatMap(([hue, shades]) =>
    shades
      .split(',')
      .map((shade, at): [string, string] => [`color-${hue}-${SHADES[at]}`, `oklch(${shade.replace(' ', '% ')})`]),
  ),
];

/** The theme of Tailwind 4. That of Tailwind 3 is a script, which isn't run, so it counts as empty. */
export class Theme {
  #values = new Map<string, string>();
  #onRoot = new Map<string, string>();
  #themed: ThemedValues;

  constructor(
    files: StyleFile[],
    private readonly changing: ReadonlySet<string>,
  ) {
    this.#themed = new ThemedValues(files.flatMap(definitionsIn));
    const hasDefaults = files.some(({ text }) => /@import\s+["']tailwindcss(\/theme(\.css)?)?["']/.test(text));
    const isScripted = files.some(({ text }) => /@config\s/.test(text));
    const defaults = new Map(hasDefaults && !isScripted ? DEFAULTS : []);
    for (const { tree } of files) {
      tree.walkDecls(/^--/, (declaration) => {
        const { prop, value, parent } = declaration;
        if (isGlobal(declaration)) this.#onRoot.set(prop, value);
        if (!isAtRule(parent, /^theme$/)) return;
        const name = prop.slice(2);
        const isDropped = (other: string): boolean =>
          name.endsWith('*') ? other.startsWith(name.slice(0, -1)) : other === name;
        for (const other of defaults.keys()) if (isDropped(other)) defaults.delete(other);
        if (value !== 'initial') this.#values.set(name, value);
      });
    }
    // The project's own names come first, and so are preferred.
    for (const [name, value] of defaults) this.#values.set(name, value);
  }

  get hasThemes(): boolean {
    return this.#themed.themes.length > 0;
  }

  /** The value of `radius-lg`, say. Undefined for one that this round changes. */
  get(name: string): string | undefined {
    let [key, value] = [`--${name}`, this.#values.get(name)];
    for (let step = 0; step < 8 && !this.changing.has(key); step++) {
      const next = value?.match(/^var\((--[\w-]+)\)$/)?.[1];
      if (!next) return value?.includes('calc(') ? this.#themed.resolve(value) : value;
      [key, value] = [next, this.#values.get(next.slice(2)) ?? this.#onRoot.get(next)];
    }
    return undefined;
  }

  /** `lg` for the namespace `radius`, if `--radius-lg` holds the aim's target. */
  nameFor(namespace: string, aim: Aim): string | undefined {
    const isOfNamespace = (name: string): boolean =>
      name.startsWith(`${namespace}-`) &&
      !/--|^text-shadow/.test(name) &&
      (namespace !== 'font' || !name.startsWith('font-weight'));
    const names = [...this.#values.keys()].filter(isOfNamespace);
    const isSafe = (name: string): boolean => isNamedAfter(name, aim) || !this.varies(name);
    const serves = (name: string): boolean =>
      this.get(name) !== undefined && this.#themed.serves(`var(--${name})`, aim);
    const name = aim.themes
      ? mostFitting(aim, names.filter(serves))
      : bestFor(aim, names.filter(isSafe), (one) => this.get(one) ?? '');
    return name?.slice(namespace.length + 1);
  }

  /** Whether `color-card`, say, differs from theme to theme. */
  varies(name: string): boolean {
    return this.#themed.varies(`var(--${name})`);
  }

  /** `6` for 24px, if a step is 4px. */
  stepsFor(length: string): string | undefined {
    const steps = (toPixels(length) ?? Number.NaN) / (toPixels(this.get('spacing') ?? '') ?? Number.NaN);
    return Number.isInteger(steps * 2) ? String(steps) : undefined;
  }
}
