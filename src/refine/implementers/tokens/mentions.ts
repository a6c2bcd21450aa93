import { locationIn } from '../../../locate/lines.js';
import { kebabCase } from '../../../locate/markup/style-keys.js';
import type { Template } from '../../../locate/markup/templates.js';
import { offsetOf, type StyleFile } from '../../../locate/styles/style-file.js';
import { LONGHANDS, parseUtility } from '../../../locate/utilities.js';
import type { Location } from '../../../model/location.js';

/** A place that takes its value from a variable, directly or through other variables. */
export interface Mention {
  location: Location;
  /** Empty where the source doesn't tell. */
  property: string;
  isInArithmetic: boolean;
}

const ARITHMETIC = /\b(calc|min|max|clamp)\(|\bmath\.|\*|\s[+-]\s|-\$/;
/** Tailwind makes classes of these: `bg-brand` of `--color-brand`. */
const THEME_VARIABLE = /^--(?:color|spacing|radius|text|font-weight|font|leading|tracking|container)-(.+)/;

const literal = (name: string): string => name.replace(/[^\w-]/g, '\\$&');

/** All that the project's styles and markup say of a variable, on the page that was checked or not. */
export function mentionsOf(variable: string, styles: StyleFile[], templates: Template[]): Mention[] {
  const mentions: Mention[] = [];
  const names = new Map([[variable, false]]);
  for (const [name, isFactor] of names) {
    const pattern = new RegExp(`(?<![\\w-])-?${literal(name)}(?![\\w-])`);
    for (const source of styles.filter(({ text }) => text.includes(name))) {
      source.tree.walk((node) => {
        const [property, value] =
          node.type === 'decl' ? [node.prop, node.value] : ['', node.type === 'atrule' ? node.params : ''];
        if (!pattern.test(value) || (node.type === 'atrule' && node.name === 'use')) return;
        const isInArithmetic = isFactor || ARITHMETIC.test(value);
        if (!/^(--|\$)/.test(property))
          mentions.push({ location: locationIn(source, offsetOf(node)), property, isInArithmetic });
        else if (!names.has(property)) names.set(property, isInArithmetic);
      });
    }
    if (!name.startsWith('--')) continue;
    const isInTheme = styles.some(({ text }) => text.includes('@theme') && text.includes(name));
    const inClasses = isInTheme ? [...templates, ...styles.filter(({ text }) => text.includes('@apply'))] : [];
    mentions.push(...inMarkup(name, templates, inClasses).map((one) => ({ ...one, isInArithmetic: isFactor })));
  }
  return mentions;
}

function inMarkup(name: string, templates: Template[], withClasses: Template[]): Omit<Mention, 'isInArithmetic'>[] {
  const find = (files: Template[], pattern: string): Omit<Mention, 'isInArithmetic'>[] =>
    files.flatMap((file) =>
      [...file.text.matchAll(new RegExp(pattern, 'g'))].flatMap(({ 0: found, 1: key, index }) => {
        const property = key
          ? kebabCase(key)
          : name.startsWith('--text-')
            ? 'font-size'
            : LONGHANDS[parseUtility(found).prefix]?.[0];
        return { location: locationIn(file, index), property: property ?? '' };
      }),
    );
  const startOfClass = '(?<=[\\s"\'`])(?!--)[^\\s"\'`]{1,80}-';
  const themeName = name.match(THEME_VARIABLE)?.[1];
  const naming = templates.filter(({ text }) => text.includes(name));
  return [
    ...find(naming, `${startOfClass}(?:\\[var)?\\((?:\\w+:)?${literal(name)}\\)`),
    ...find(naming, `(?<![\\w-])([\\w-]+)["']?\\s*:[^:;{}\\n]{0,80}(?<!\\[)var\\(\\s*${literal(name)}(?![\\w-])`),
    ...(themeName
      ? find(withClasses, `${startOfClass}${literal(themeName)}(?![\\w-])`).filter((one) => one.property)
      : []),
  ];
}
