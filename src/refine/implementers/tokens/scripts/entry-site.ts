import { isComputed, type StyleEntry } from '../../../../locate/markup/outline.js';
import { cssOfNumber, propertiesOfKey } from '../../../../locate/markup/style-keys.js';
import { outlineOf, type Template } from '../../../../locate/markup/templates.js';
import type { Token } from '../../../../model/design.js';
import { requote } from '../inline-sites.js';
import { isWhollyAtFault, removeWithSpace } from '../removal.js';
import { rewriteValue } from '../rewrite.js';
import { type Aim, type EditSite, NO_VARIABLES, type Vocabulary } from '../site.js';
import type { Splice } from '../words.js';
import { statementBefore } from './statements.js';
import { isInSystemOf, type ThemeName, themeNameFor } from './theme-names.js';

export interface ScriptContext {
  /** The component library that the project imports. */
  library?: string;
  tokens: Token[];
  variables: Vocabulary;
}

/** A value that a script gives to a key: in `style`, `sx`, a style prop, a styled component or a constant. */
export function entrySite(template: Template, offset: number, context: () => ScriptContext): EditSite | undefined {
  const entry = outlineOf(template).entries.find((one) => one.offset === offset);
  if (!entry || entry.holder === 'theme') return undefined;
  const { file, text } = template;
  const { start, end, key, value, holder } = entry;
  const isOnComponent = /^[A-Z]/.test(entry.tag?.name ?? '');
  const properties = propertiesOfKey(key, holder === 'prop' && isOnComponent);
  const place = { entry, before: statementBefore(text, offset) };
  const nameFor = (aim: Aim): ThemeName | undefined => themeNameFor(context().library, aim, place, context().tokens);
  // A library's own prop, such as `color="red"` on a button, takes the library's words and no CSS.
  const takesCss = !(
    holder === 'prop' &&
    isOnComponent &&
    /^(color|size|radius|shadow)/.test(key) &&
    !/[#(\d]/.test(String(value))
  );
  // Elsewhere, as on a canvas or in a chart's options, a custom property would not be resolved.
  const variables = (): Vocabulary => (/^(style|sx|styled)$/.test(holder) ? context().variables : NO_VARIABLES);

  const mend = (aims: Aim[]): Splice[] => {
    const [first] = aims;
    if (!first || isComputed(entry) || !takesCss) return [];
    const isWhole = aims.every(({ to }) => to === first.to) && setsOnly(properties, aims, value);
    const name = isWhole ? nameFor(first) : undefined;
    const css = name ? undefined : rewritten(entry, properties, aims, isWhole, variables());
    const written = name ?? (css === undefined ? undefined : asWritten(css, entry, first));
    return written ? [{ start, end, text: spell(written, entry, text) }] : [];
  };
  return {
    file,
    offset,
    isOnComponent,
    isForOneTheme: entry.path.some((step) => /dark|light/i.test(step)),
    hasNameFor: (aim) => (nameFor(aim) ?? variables().referenceTo(aim)) !== undefined,
    remove: (aims) => (setsOnly(properties, aims, value) ? removeEntry(entry, text) : []),
    mend,
  };
}

/** Whether the aims are about all that the entry sets. A key such as `color` or `size` sets one of several. */
function setsOnly(properties: string[], aims: Aim[], value: string | number): boolean {
  const isAtFault = (property: string): boolean => isWhollyAtFault(property, String(value), aims);
  const areSides = properties.every((one) => /^(padding|margin)-/.test(one));
  return areSides ? properties.every(isAtFault) : properties.some(isAtFault);
}

function rewritten(
  entry: StyleEntry,
  properties: string[],
  aims: Aim[],
  isWhole: boolean,
  variables: Vocabulary,
): string | undefined {
  const [first] = aims as [Aim];
  const { value, holder } = entry;
  const isCounted = isInSystemOf(entry) && (typeof value === 'number' || !/[#(]|\d[a-z%]/.test(value));
  if (isCounted) return isWhole ? (variables.referenceTo(first) ?? first.to) : undefined;
  const name = holder === 'constant' ? '--' : properties.length === 1 ? (properties[0] ?? '') : first.property;
  if (properties.length > 1 && !isWhole) return undefined;
  const old = typeof value === 'number' ? cssOfNumber(holder === 'constant' ? first.property : name, value) : value;
  const css = rewriteValue(name, old, aims, variables);
  return css === old || /[\\`$]/.test(css) ? undefined : css;
}

/** A number stays one, unless a library would multiply it. */
function asWritten(css: string, entry: StyleEntry, aim: Aim): ThemeName {
  const number = Number.parseFloat(css);
  const isMultiplied = isInSystemOf(entry) && !/^(font|line)/.test(aim.property);
  return typeof entry.value === 'number' && !isMultiplied && cssOfNumber(aim.property, number) === css
    ? { number }
    : { string: css };
}

function spell(name: ThemeName, { form, start, end }: StyleEntry, text: string): string {
  if (form === 'text')
    return 'string' in name ? name.string : 'code' in name ? `\${${name.code}}` : String(name.number);
  if (!('string' in name)) {
    const code = 'code' in name ? name.code : String(name.number);
    return form === 'attribute' ? `{${code}}` : code;
  }
  const quote = text.slice(start, end).match(/^["'`]/)?.[0] ?? text.match(/from (["'])/)?.[1] ?? "'";
  return quote + requote(name.string, quote) + quote;
}

/** With its `style` or `sx`, if it was all that this held. */
function removeEntry({ form, holder, offset, start, end }: StyleEntry, text: string): Splice[] {
  if (form !== 'script' || offset === start || !/^(style|sx|styled)$/.test(holder)) return [];
  const opening = text.slice(Math.max(0, offset - 200), offset).match(/\s+(style|sx)=\{\{\s*$/)?.[0];
  const closing = text.slice(end, end + 200).match(/^\s*,?\s*\}\}/)?.[0];
  if (opening && closing) return [{ start: offset - opening.length, end: end + closing.length, text: '' }];
  const comma = text.slice(end, end + 200).match(/^\s*,/)?.[0];
  if (comma) return [removeWithSpace(text, offset, end + comma.length)];
  const earlier = text.slice(Math.max(0, offset - 200), offset).match(/,\s*$/)?.[0] ?? '';
  return /^\s*\}/.test(text.slice(end, end + 200)) ? [{ start: offset - earlier.length, end, text: '' }] : [];
}
