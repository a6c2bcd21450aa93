import type { Declaration } from '../cascade.js';
import { compareValues } from '../styles/agreement.js';
import type { ElementFacts } from './facts.js';
import { byContext, type Mention, narrow, type Template, tagAround } from './templates.js';

/** The key and the literal value of one entry of a style object, such as `fontSize: 18` or `'--gap': '4px'`. */
export const STYLE_ENTRY = /(["']?)([\w-]+)\1(\s*:\s*)(?:(["'`])((?:(?!\4)[^\\\n$])*)\4|(-?[\d.]+))(?=\s*[,}])/y;
const UNITLESS = /^(--|line-height|font-weight)/;

const camelCase = (name: string): string =>
  name.startsWith('--') ? name : name.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** React adds `px` to most numbers. */
export const cssOfNumber = (property: string, number: string): string =>
  UNITLESS.test(property) ? number : `${number}px`;

/** Where the sources give this declaration of a `style` or presentation attribute as a literal. */
export function mentionsOfStyle({ name, value, origin }: Declaration, templates: Template[]): Mention[] {
  const key = `(?:${[...new Set([name, camelCase(name)])].map((one) => one.replace(/[^\w-]/g, '.')).join('|')})`;
  const pattern = new RegExp(
    origin === 'attribute' ? `(?<=\\s${key}=["'])[^"']` : `["']?(?<![\\w-])${key}["']?\\s*:`,
    'g',
  );
  const isIt = (written: string | undefined): boolean =>
    written !== undefined &&
    compareValues(written, value, true) === 'same' &&
    compareValues(value, written, true) === 'same';

  return templates.flatMap((template) =>
    [...template.text.matchAll(pattern)].flatMap(({ 0: found, index }): Mention[] => {
      const { text } = template;
      if (origin === 'attribute')
        return isIt(text.slice(index, index + 200).match(/^[^"']*/)?.[0]) ? [{ template, offset: index }] : [];
      const offset = index + (/^["']/.test(found) && !/["']\s*:$/.test(found) ? 1 : 0);
      const quote = text.slice(Math.max(0, offset - 500), offset).match(/\sstyle=(["'])(?:(?!\1).)*$/s)?.[1];
      const rest = text.slice(index + found.length, index + found.length + 500);
      if (quote) return isIt(rest.split(quote)[0]?.split(';')[0]?.trim()) ? [{ template, offset }] : [];
      STYLE_ENTRY.lastIndex = offset;
      const [, , , , , string, number] = STYLE_ENTRY.exec(text) ?? [];
      return isIt(number ? cssOfNumber(name, number) : string) ? [{ template, offset }] : [];
    }),
  );
}

export function styleMentionsFor(all: Mention[], facts: ElementFacts): Mention[] {
  const properties = facts.style.split(';').flatMap((one) => one.split(':')[0]?.trim() || []);
  const hasAllProperties = ({ template: { text }, offset }: Mention): boolean => {
    const object = text.slice(text.lastIndexOf('{', offset) + 1, text.indexOf('}', offset));
    return properties.every((name) => object.includes(name) || object.includes(camelCase(name)));
  };
  const possible = all.filter((mention) => (tagAround(mention) ?? facts.tag) === facts.tag);
  return byContext(narrow(possible, hasAllProperties), facts);
}
