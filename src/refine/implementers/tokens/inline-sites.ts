import { cssOfNumber, kebabCase } from '../../../locate/markup/style-keys.js';
import { rewriteValue } from './rewrite.js';
import { type EditSite, NO_VARIABLES, type Spot } from './site.js';

/** The key and the literal value of one entry of a style object, such as `fontSize: 18` or `'--gap': '4px'`. */
const STYLE_ENTRY = /(["']?)([\w-]+)\1(\s*:\s*)(?:(["'`])((?:(?!\4)[^\\\n$])*)\4|(-?[\d.]+))(?=\s*[,}])/y;
const REACH = 500;
const TEMPLATE_CODE = /[{}<>$\\]/;

/** A literal in markup: in a style object, in a template's `style` attribute, or an attribute such as `fill`. */
export function inlineSite({ file, text, offset }: Spot): EditSite | undefined {
  const site = (
    name: string,
    css: string,
    start: number,
    length: number,
    write: (value: string) => string,
  ): EditSite => ({
    file,
    offset,
    mend(aims) {
      const value = TEMPLATE_CODE.test(css) ? css : rewriteValue(name, css, aims, NO_VARIABLES);
      return value === css || /[\\`$]/.test(value) ? [] : [{ start, end: start + length, text: write(value) }];
    },
  });
  const [before, after] = [text.slice(Math.max(0, offset - REACH), offset), text.slice(offset, offset + REACH)];

  const [, attribute, opening] = before.match(/\s(fill|stroke|stop-?color|color)=(["'])$/i) ?? [];
  if (attribute && opening) {
    const css = after.slice(0, after.indexOf(opening));
    return site(kebabCase(attribute), css, offset, css.length, (value) => requote(value, opening));
  }

  const around = before.match(/\sstyle=(["'])(?:(?!\1).)*$/s)?.[1];
  if (around) {
    const [, label, name, css] = after.split(around)[0]?.match(/^(([\w-]+)\s*:\s*)([^;!]*[^;!\s])/) ?? [];
    return label && name && css
      ? site(name, css, offset + label.length, css.length, (value) => requote(value, around))
      : undefined;
  }

  STYLE_ENTRY.lastIndex = offset;
  const [entry, , key, , quote, string = '', number] = STYLE_ENTRY.exec(text) ?? [];
  if (!entry || !key) return undefined;
  const name = kebabCase(key);
  // In Vue's `:style="{…}"`, neither the string nor a font's name may use the attribute's own quote.
  const outer = before.match(/:style=(["'])(?:(?!\1).)*$/s)?.[1];
  const mark = quote ?? (outer === "'" ? '"' : "'");
  const quoted = (value: string): string => mark + (outer ? value.replace(/["']/g, '') : requote(value, mark)) + mark;
  if (!number) return site(name, string, offset + entry.length - string.length - 2, string.length + 2, quoted);
  return site(name, cssOfNumber(name, number), offset + entry.length - number.length, number.length, (value) => {
    const amount = String(Number.parseFloat(value));
    return cssOfNumber(name, amount) === value ? amount : quoted(value);
  });
}

/** A font's name must not close the attribute or the string that it stands in. */
export function requote(value: string, opening: string | undefined): string {
  if (opening === "'") return value.replaceAll("'", '"');
  return opening === '"' ? value.replaceAll('"', "'") : value;
}
